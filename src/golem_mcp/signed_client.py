"""Signed requests to a server of ours on loopback."""

import json
from collections.abc import Mapping

import httpx

from golem_mcp.replies import Reply
from golem_mcp.signing import SignedRequest

# Below the 5 s after which Node closes an idle connection.
_KEEP_ALIVE_SECONDS = 3


class NoAnswer(Exception):
    """The call failed, or its answer cannot be trusted."""


class SignedClient:
    def __init__(self) -> None:
        # A bare transport follows no proxy setting, and without `verify` it loads no certificates for plain HTTP.
        limits = httpx.Limits(max_connections=None, keepalive_expiry=_KEEP_ALIVE_SECONDS)
        self._transport = httpx.AsyncHTTPTransport(verify=False, trust_env=False, limits=limits)

    async def post(self, port: int, token: str, target: str, message: Mapping[str, object]) -> Reply:
        """Cancelling it closes the connection, which the server takes as a cancellation."""
        body = json.dumps(message, separators=(",", ":")).encode()
        signed = SignedRequest(token, "POST", target, body)
        headers = {"Content-Type": "application/json", **signed.headers}
        request = httpx.Request("POST", f"http://127.0.0.1:{port}{target}", content=body, headers=headers)
        try:
            response = await self._transport.handle_async_request(request)
            content = await response.aread()
        except httpx.TransportError as error:
            raise NoAnswer(str(error) or type(error).__name__) from error
        if not signed.is_proved(content, response.headers.get("X-Golem-Proof")):
            raise NoAnswer(f"HTTP {response.status_code} without a valid proof")
        answer: Reply = json.loads(content)
        return answer

    async def aclose(self) -> None:
        await self._transport.aclose()
