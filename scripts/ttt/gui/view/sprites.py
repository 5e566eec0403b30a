"""Shapes with smooth edges. Tk's canvas draws jagged curves on X11, so these are computed."""

import struct
import tkinter as tk
import zlib
from functools import lru_cache
from math import hypot
from typing import Callable

from .theme import blend

# How far a point lies inside a shape that fills the square from -1 to 1, for x and y above 0.
DEPTHS: dict[str, Callable[[float, float], float]] = {
    "tile": lambda x, y: 0.22 - hypot(max(x - 0.78, 0), max(y - 0.78, 0)),
    "x": lambda x, y: 0.19 - hypot(x - (along := min((x + y) / 2, 0.69)), y - along),
    "o": lambda x, y: 0.19 - abs(hypot(x, y) - 0.81),
    "disc": lambda x, y: 1 - hypot(x, y),
    "stone": lambda x, y: 1 - hypot(x, y),
    "ring": lambda x, y: 0.08 - abs(hypot(x, y) - 0.92),
    "bar": lambda x, y: min(0.66 - x, 0.18 - y),
    "diamond": lambda x, y: (1 - x - y) * 0.7,
    "star": lambda x, y: min(hypot(x - 1.25, y - 1.25) - 1.29, 1 - max(x, y)),
}


@lru_cache(maxsize=32)
def coverage(shape: str, size: int) -> bytes:
    """One byte for each pixel. The size is even, so one quadrant is mirrored into four."""
    half, depth = size // 2, DEPTHS[shape]
    centres = [(pixel + 0.5) / half for pixel in range(half)]
    halves = [bytes(round(255 * min(max(depth(x, y) * half + 0.5, 0), 1)) for x in centres)
              for y in centres]
    rows = [half_row[::-1] + half_row for half_row in halves]
    return b"".join(rows[::-1] + rows)


def lit(colour: str, size: int) -> bytes:
    """The colours of a stone under a light at the top left."""
    bright, dim = blend(colour, "#ffffff", 0.28), blend(colour, "#000000", 0.2)
    shades = [bytes.fromhex(blend(bright, dim, step / 63)[1:] + "00") for step in range(64)]
    return b"".join(shades[min(63, int(90 * hypot(x / size - 0.36, y / size - 0.32)))]
                    for y in range(size) for x in range(size))


def png(pixels: bytearray, size: int) -> bytes:
    """The one format in which Tk takes partly clear pixels."""
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    rows = b"".join(b"\0" + pixels[row * 4 * size:(row + 1) * 4 * size] for row in range(size))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">II5B", size, size, 8, 6, 0, 0, 0))
            + chunk(b"IDAT" + zlib.compress(rows, 1)) + chunk(b"IEND"))


def paint(shape: str, size: int, colour: str, opacity: float = 1) -> tk.PhotoImage:
    pixels = bytearray(lit(colour, size) if shape == "stone"
                       else bytes.fromhex(colour[1:] + "00") * size * size)
    pixels[3::4] = coverage(shape, size).translate(bytes(round(opacity * i) for i in range(256)))
    return tk.PhotoImage(data=png(pixels, size), format="png")


class Sprites:
    """Keeps pictures, since Tk forgets one that Python drops."""

    def __init__(self) -> None:
        self._pictures: dict[tuple[str, int, str, float], tk.PhotoImage] = {}

    def get(self, shape: str, size: float, colour: str, opacity: float = 1) -> tk.PhotoImage:
        key = (shape, max(2, int(size / 2) * 2), colour, opacity)
        if key not in self._pictures:
            self._pictures[key] = paint(*key)
        return self._pictures[key]


def icon(size: int, face: str, cross: str, ring: str) -> tk.PhotoImage:
    picture, mark, edge = paint("tile", size, face), size * 3 // 16 * 2, size * 3 // 32
    for row, top in enumerate((edge, size - edge - mark)):
        for column, left in enumerate((edge, size - edge - mark)):
            part = paint("x", mark, cross) if row == column else paint("o", mark, ring)
            picture.tk.call(picture, "copy", part, "-to", left, top)
    return picture
