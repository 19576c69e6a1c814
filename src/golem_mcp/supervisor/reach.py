"""A server's address, and the checks on it that need no body."""

import ipaddress
import socket
from contextlib import suppress
from dataclasses import dataclass

import anyio

from golem_mcp.replies import Refusal
from golem_mcp.settings import Settings

DEFAULT_PORT = 25565
CONNECT_SECONDS = 2.5


@dataclass(frozen=True)
class Address:
    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


def usual_address(settings: Settings) -> Address:
    return Address(settings.host, DEFAULT_PORT if settings.port is None else settings.port)


async def check_listening(address: Address) -> None:
    # On the default port, a domain's SRV record can send the game elsewhere. The body follows those.
    if address.port == DEFAULT_PORT and _is_domain(address.host):
        return
    try:
        with anyio.fail_after(CONNECT_SECONDS):
            await (await anyio.connect_tcp(address.host, address.port)).aclose()
    except (socket.gaierror, UnicodeError):
        raise Refusal("unknown-host", f"The host {address.host} was not found. The operator sets MC_HOST.") from None
    except OSError:
        raise Refusal(
            "no-server",
            f"No Minecraft server is listening at {address}. Ask the user to open their world to LAN (Esc, Open to "
            "LAN, Start LAN World) and tell you the port that the chat shows, then call boot with that port. Or they "
            "can set MC_HOST and MC_PORT, or start golem-mcp with --practice for a built-in world.",
        ) from None


async def is_this_machine(host: str) -> bool:
    """Only an address of this machine can be bound."""
    with suppress(OSError, UnicodeError), anyio.move_on_after(CONNECT_SECONDS):
        for family, kind, _, _, address in await anyio.getaddrinfo(host, 0, type=socket.SOCK_STREAM):
            with suppress(OSError), socket.socket(family, kind) as probe:
                probe.bind(address)
                return True
    return False


def _is_domain(host: str) -> bool:
    with suppress(ValueError):
        ipaddress.ip_address(host)
        return False
    return "." in host
