"""Stands in for Mojang's download service, on loopback."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha1
from http.server import BaseHTTPRequestHandler, HTTPServer

JAR = b"a server" * 20_000


class DownloadService:
    """Change `files` to serve something other than what was published."""

    def __init__(self, port: int) -> None:
        self.base = f"http://127.0.0.1:{port}"
        self.manifest = f"{self.base}/manifest.json"
        self.files: dict[str, bytes] = {}
        self.asked: list[str] = []
        self.publish(JAR)

    def publish(self, jar: bytes) -> None:
        server = {"url": f"{self.base}/server.jar", "sha1": sha1(jar).hexdigest(), "size": len(jar)}
        record = json.dumps({"downloads": {"server": server}, "javaVersion": {"majorVersion": 21}}).encode()
        entry = {"id": "1.21.11", "url": f"{self.base}/record.json", "sha1": sha1(record).hexdigest()}
        manifest = json.dumps({"versions": [entry]}).encode()
        self.files = {"/manifest.json": manifest, "/record.json": record, "/server.jar": jar}


@contextmanager
def download_service() -> Iterator[DownloadService]:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            service.asked.append(self.path)
            self.send_response(200 if self.path in service.files else 503)
            self.end_headers()
            self.wfile.write(service.files.get(self.path, b""))

        def log_message(self, *_: object) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as http:
        service = DownloadService(http.server_port)
        threading.Thread(target=http.serve_forever, args=(0.01,)).start()
        try:
            yield service
        finally:
            http.shutdown()
