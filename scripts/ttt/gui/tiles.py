"""Pictures of single cells. Tk's canvas draws jagged curves on X11, so these are computed."""

import tkinter as tk
from functools import lru_cache
from math import hypot
from typing import NamedTuple

from .theme import BACKGROUND, blend

STEPS = 127  # of shading from the background to the face, and again from the face to the mark
# Lengths, as shares of the tile's side:
CORNER, HALF_STROKE, RING_RADIUS, CROSS_REACH = 0.11, 0.055, 0.235, 0.2


class Tile(NamedTuple):
    face: str
    mark: str = ""  # x, o or nothing
    ink: str = BACKGROUND


def distance_to_stroke(mark: str, x: float, y: float, size: float) -> float:
    """From a point in the first quadrant to the middle of the mark's stroke."""
    if mark == "o":
        return abs(hypot(x, y) - RING_RADIUS * size)
    along = min((x + y) / 2, CROSS_REACH * size)
    return hypot(x - along, y - along)


def shade(mark: str, x: float, y: float, size: int) -> int:
    """How far a pixel lies inside an edge is how much of it is covered."""
    scale = size + min(size / 4, 8)  # a small tile needs its mark larger
    if mark and (inked := HALF_STROKE * scale + 0.5 - distance_to_stroke(mark, x, y, scale)) > 0:
        return STEPS + round(STEPS * min(inked, 1))
    radius = CORNER * size
    straight = size / 2 - radius
    if x <= straight or y <= straight:
        return STEPS
    return round(STEPS * min(max(radius + 0.5 - hypot(x - straight, y - straight), 0), 1))


@lru_cache(maxsize=6)
def shades(mark: str, size: int) -> bytes:
    """One byte for each pixel. The size is even, so one quadrant is mirrored into four."""
    centres = [pixel + 0.5 for pixel in range(size // 2)]
    halves = [bytes(shade(mark, x, y, size) for x in centres) for y in centres]
    rows = [half[::-1] + half for half in halves]
    return b"".join(rows[::-1] + rows)


def paint(tile: Tile, size: int) -> tk.PhotoImage:
    colours = [blend(BACKGROUND, tile.face, step / STEPS) for step in range(STEPS)]
    colours += [blend(tile.face, tile.ink, step / STEPS) for step in range(STEPS + 1)]
    palette = bytes.fromhex("".join(colour[1:] for colour in colours))
    pixels = bytearray(3 * size * size)
    for channel in range(3):
        pixels[channel::3] = shades(tile.mark, size).translate(palette[channel::3].ljust(256))
    return tk.PhotoImage(data=b"P6 %d %d 255 " % (size, size) + pixels, format="ppm")
