"""The signed client of the body's control API."""

import json
from collections.abc import Mapping
from itertools import count

import httpx

from golem_mcp.replies import Reply, compact
from golem_mcp.signing import SignedRequest

# Below the 5 s after which Node closes an idle connection.
_KEEP_ALIVE_SECONDS = 3


class NoAnswer(Exception):
    """The call failed, or its answer cannot be trusted."""


class ControlClient:
    def __init__(self, port: int, token: str) -> None:
        self._url = httpx.URL(f"http://127.0.0.1:{port}/rpc")
        self._token = token
        self._ids = count(1)
        # A bare transport follows no proxy setting, and without `verify` it loads no certificates for plain HTTP.
        limits = httpx.Limits(max_connections=None, keepalive_expiry=_KEEP_ALIVE_SECONDS)
        self._transport = httpx.AsyncHTTPTransport(verify=False, trust_env=False, limits=limits)

    async def call(self, method: str, params: Mapping[str, object]) -> Reply:
        """Cancelling it closes the connection, which stops the job that the call was waiting for."""
        body = compact({"jsonrpc": "2.0", "id": next(self._ids), "method": method, "params": params}).encode()
        signed = SignedRequest(self._token, "POST", "/rpc", body)
        headers = {"Content-Type": "application/json", **signed.headers}
        request = httpx.Request("POST", self._url, content=body, headers=headers)
        try:
            response = await self._transport.handle_async_request(request)
            content = await response.aread()
        except httpx.TransportError as error:
            raise NoAnswer(str(error) or type(error).__name__) from error
        if not signed.is_proved(content, response.headers.get("X-Golem-Proof")):
            raise NoAnswer(f"HTTP {response.status_code} without a valid proof")
        return _reply(json.loads(content))

    async def aclose(self) -> None:
        await self._transport.aclose()


def _reply(answer: Reply) -> Reply:
    error = answer.get("error", {})
    reply: Reply = answer.get("result") or error.get("data") or {}
    return reply or {"ok": False, "reason": "internal", "error": f"The body refused the call: {error.get('message')}"}
