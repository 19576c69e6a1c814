"""Mojang's download service. Its manifest gives the hash of each release's record, which gives that of the server."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx

from golem_mcp.replies import Refusal
from golem_mcp.storage import refusing_disk_errors
from golem_mcp.tools.nearest import did_you_mean, nearest

MANIFEST = "https://piston-meta.mojang.com/mc/game/version_manifest_v2.json"
_LOOPBACK = ("127.0.0.1", "::1", "localhost")


@dataclass(frozen=True)
class Release:
    version: str
    java: int
    """The oldest Java that runs it."""
    url: str
    sha1: str
    size: int

    def is_at(self, jar: Path) -> bool:
        if not jar.is_file():
            return False
        with refusing_disk_errors(jar), jar.open("rb") as file:
            return hashlib.file_digest(file, "sha1").hexdigest() == self.sha1


def look_up(version: str, manifest: str) -> Release:
    try:
        entries = {entry["id"]: entry for entry in _read_json(manifest)["versions"]}
        if version not in entries:
            guess = did_you_mean(nearest(version, list(entries), limit=1))
            raise Refusal("no-such-version", f"Mojang lists no version {version}.{guess}")
        record = _read_json(entries[version]["url"], entries[version]["sha1"])
        if not (server := record["downloads"].get("server")):
            raise Refusal("no-such-version", f"Mojang offers no server for {version}.")
        java = int(record.get("javaVersion", {}).get("majorVersion", 8))
        return Release(version, java, str(server["url"]), str(server["sha1"]), int(server["size"]))
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Refusal("download-failed", f"{manifest} did not answer as Mojang's version manifest does.") from None


def download(release: Release, jar: Path, on_progress: Callable[[int], None]) -> None:
    """`jar` appears only once it is whole and verified. What an earlier attempt left behind is never built on."""
    draft = jar.with_suffix(".part")
    with refusing_disk_errors(draft):
        try:
            with _get(release.url) as response, draft.open("wb") as file:
                for chunk in response.iter_bytes():
                    file.write(chunk)
                    on_progress(len(chunk))
                    if file.tell() > release.size:
                        break
            if not release.is_at(draft):
                raise _mismatch(release.url)
            draft.replace(jar)
        finally:
            draft.unlink(missing_ok=True)


def _read_json(url: str, sha1: str | None = None) -> Any:
    with _get(url) as response:
        content = response.read()
    if sha1 is not None and hashlib.sha1(content).hexdigest() != sha1:
        raise _mismatch(url)
    return response.json()


def _mismatch(url: str) -> Refusal:
    return Refusal("bad-hash", f"{url} does not have the SHA-1 that Mojang lists, and was discarded. Try again.")


@contextmanager
def _get(url: str) -> Iterator[httpx.Response]:
    try:
        address = httpx.URL(url)
        local = address.host in _LOOPBACK
        if address.scheme != "https" and not local:
            raise Refusal("download-failed", f"{url} is not an https address, so nothing from it can be trusted.")
        with httpx.stream("GET", address, timeout=30, trust_env=not local) as response:
            if response.status_code != httpx.codes.OK:
                raise Refusal("download-failed", f"{url} answered HTTP {response.status_code}. Try again later.")
            yield response
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise Refusal("download-failed", f"Could not download {url}: {str(error) or type(error).__name__}") from None
