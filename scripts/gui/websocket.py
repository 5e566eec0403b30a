"""As much of WebSocket (RFC 6455) as carries a stream of text between a browser and a program."""

import base64
import hashlib
from typing import IO, Iterator

CONTINUATION, TEXT, PING, PONG = 0, 1, 9, 10
MOST_FRAME_BYTES = 256 << 20  # the largest file, percent-encoded


def accept_key(key: str) -> str:
    digest = hashlib.sha1(f"{key}258EAFA5-E914-47DA-95CA-C5AB0DC85B11".encode()).digest()
    return base64.b64encode(digest).decode()


def frame(kind: int, payload: bytes) -> bytes:
    """For fewer than 65,536 bytes."""
    size = len(payload)
    length = bytes([size]) if size < 126 else b"\x7e" + size.to_bytes(2, "big")
    return bytes([0x80 | kind]) + length + payload


def frames(stream: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    """The kind and the payload of each frame from a browser, until it closes."""
    while len(head := stream.read(2)) == 2:
        kind, size = head[0] & 0x0F, head[1] & 0x7F
        if size >= 126:
            size = int.from_bytes(stream.read(2 if size == 126 else 8), "big")
        if kind not in (CONTINUATION, TEXT, PING, PONG) or size > MOST_FRAME_BYTES:
            return
        mask, masked = stream.read(4), stream.read(size)
        if len(mask) + len(masked) < 4 + size:
            return
        masks = (mask * (size // 4 + 1))[:size]
        plain = int.from_bytes(masked, "big") ^ int.from_bytes(masks, "big")
        yield kind, plain.to_bytes(size, "big")
