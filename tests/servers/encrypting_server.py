"""A front for a practice world that asks for encryption at login, as LAN worlds and online-mode servers both do."""

import struct
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

import anyio
from anyio.abc import ByteReceiveStream, ByteSendStream, SocketAttribute, SocketStream
from anyio.streams.buffered import BufferedByteReceiveStream
from cryptography.hazmat.decrepit.ciphers.modes import CFB8
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from golem_mcp.tasks import background_tasks

LOGIN_STATE = 2
UNVERIFIED = b'{"translate":"multiplayer.disconnect.unverified_username"}'


@asynccontextmanager
async def encrypting_server(world_port: int, *, admits_offline_players: bool) -> AsyncIterator[int]:
    """Gives its port."""
    async with await anyio.create_tcp_listener(local_host="127.0.0.1") as listener, background_tasks() as tasks:
        tasks.start_soon(listener.serve, partial(_serve, world_port, admits_offline_players))
        yield listener.extra(SocketAttribute.local_port)


async def _serve(world_port: int, admits: bool, client: SocketStream) -> None:
    incoming = BufferedByteReceiveStream(client)
    decrypt: Callable[[bytes], bytes] = bytes
    encrypt: Callable[[bytes], bytes] = bytes
    async with client:
        with suppress(anyio.IncompleteRead, anyio.BrokenResourceError):
            opening = _sized(await _read_sized(incoming))
            if opening[-1] == LOGIN_STATE:
                opening += _sized(await _read_sized(incoming))
                cipher = await _agree_on_a_cipher(client, incoming)
                decrypt, encrypt = cipher.decryptor().update, cipher.encryptor().update
                if not admits:
                    return await client.send(encrypt(_sized(b"\x00" + _sized(UNVERIFIED))))
            async with await anyio.connect_tcp("127.0.0.1", world_port) as world, background_tasks() as tasks:
                await world.send(opening)
                tasks.start_soon(_relay, world, client, encrypt)
                await _relay(incoming, world, decrypt)


async def _agree_on_a_cipher(client: SocketStream, incoming: BufferedByteReceiveStream) -> Cipher[CFB8]:
    key = rsa.generate_private_key(65537, 1024)
    public = key.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    should_authenticate = struct.pack("?", True)
    await client.send(_sized(b"\x01" + _sized(b"") + _sized(public) + _sized(b"1234") + should_authenticate))
    # The answer is a packet id, then the secret: 128 bytes, after a length that takes two.
    secret = key.decrypt((await _read_sized(incoming))[3:131], padding.PKCS1v15())
    return Cipher(algorithms.AES(secret), CFB8(secret))


async def _relay(source: ByteReceiveStream, sink: ByteSendStream, convert: Callable[[bytes], bytes]) -> None:
    with suppress(anyio.BrokenResourceError):
        async for data in source:
            await sink.send(convert(data))


def _sized(data: bytes) -> bytes:
    """With its length in front, as a varint. Nothing here needs more than two bytes for that."""
    size = len(data)
    return bytes([size] if size < 128 else [size & 127 | 128, size >> 7]) + data


async def _read_sized(stream: BufferedByteReceiveStream) -> bytes:
    (size,) = await stream.receive_exactly(1)
    if size >= 128:
        size = size & 127 | (await stream.receive_exactly(1))[0] << 7
    return await stream.receive_exactly(size)
