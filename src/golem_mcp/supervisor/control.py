"""The signed client of the body's control API."""

import json
import ssl
from collections.abc import Mapping
from contextlib import nullcontext
from itertools import count

import anyio
import httpx

from golem_mcp.replies import Reply, compact
from golem_mcp.signing import SignedRequest
from golem_mcp.tools.catalogue import CATALOGUE

# Below the 5 s after which Node closes an idle connection.
_KEEP_ALIVE_SECONDS = 3
# Further senses wait their turn here, so that a `stop` sent after many of them does not wait behind them all.
_SENSES_AT_ONCE = 2


class NoAnswer(Exception):
    """The call failed, or its answer cannot be trusted."""


class ControlClient:
    def __init__(self, port: int, token: str) -> None:
        self._url = httpx.URL(f"http://127.0.0.1:{port}/rpc")
        self._token = token
        self._ids = count(1)
        self._senses = anyio.Semaphore(_SENSES_AT_ONCE, fast_acquire=True)
        # Plain HTTP never uses it, and an empty one loads no certificates.
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        # One for each call under way: httpx's own pool takes time quadratic in its connections for every request.
        self._transports: list[httpx.AsyncHTTPTransport] = []
        self._idle: list[httpx.AsyncHTTPTransport] = []

    async def call(self, method: str, params: Mapping[str, object]) -> Reply:
        """Cancelling it closes the connection, which stops the job that the call was waiting for."""
        is_sense = method in CATALOGUE and CATALOGUE[method].read_only and not params.get("wait")
        async with self._senses if is_sense else nullcontext():
            transport = self._idle.pop() if self._idle else self._new_transport()
            try:
                return await self._exchange(transport, method, params)
            finally:
                self._idle.append(transport)

    def _new_transport(self) -> httpx.AsyncHTTPTransport:
        # A bare transport follows no proxy setting.
        limits = httpx.Limits(keepalive_expiry=_KEEP_ALIVE_SECONDS)
        self._transports.append(httpx.AsyncHTTPTransport(verify=self._tls, trust_env=False, limits=limits))
        return self._transports[-1]

    async def _exchange(self, transport: httpx.AsyncHTTPTransport, method: str, params: Mapping[str, object]) -> Reply:
        body = compact({"jsonrpc": "2.0", "id": next(self._ids), "method": method, "params": params}).encode()
        signed = SignedRequest(self._token, "POST", "/rpc", body)
        headers = {"Content-Type": "application/json", **signed.headers}
        request = httpx.Request("POST", self._url, content=body, headers=headers)
        try:
            response = await transport.handle_async_request(request)
            content = await response.aread()
        except httpx.TransportError as error:
            raise NoAnswer(str(error) or type(error).__name__) from error
        if not signed.is_proved(content, response.headers.get("X-Golem-Proof")):
            raise NoAnswer(f"HTTP {response.status_code} without a valid proof")
        return _reply(json.loads(content))

    async def aclose(self) -> None:
        for transport in self._transports:
            await transport.aclose()


def _reply(answer: Reply) -> Reply:
    error = answer.get("error", {})
    reply: Reply = answer.get("result") or error.get("data") or {}
    return reply or {"ok": False, "reason": "internal", "error": f"The body refused the call: {error.get('message')}"}
