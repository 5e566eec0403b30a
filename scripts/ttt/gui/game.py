"""A game as the protocol describes it. The rules are the engine's: none are here."""

from dataclasses import dataclass
from typing import Optional

LEVELS = ("random", "easy", "medium", "best")
SIDE_LENGTHS = range(3, 27)


@dataclass(frozen=True)
class Game:
    """All that an engine needs to rebuild a position."""

    width: int = 3
    height: int = 3
    k: Optional[int] = None  # None leaves it to the engine
    first: str = "x"
    moves: tuple[int, ...] = ()

    def request(self) -> str:
        k = "" if self.k is None else f" k={self.k}"
        moves = ",".join(map(str, self.moves))
        return f"new size={self.width}x{self.height}{k} first={self.first} moves={moves}"


@dataclass(frozen=True)
class Position:
    """What the engine says of a game. Cells count from 1, row by row from the top left."""

    game: Game
    marks: dict[int, str]
    turn: str  # x, o or none
    result: str  # none, x, o or draw
    line: tuple[int, ...]


def parse_cells(text: str) -> tuple[int, ...]:
    return tuple(int(cell) for cell in text.split(",") if cell)


def one_of(word: str, *allowed: str) -> str:
    if word not in allowed:
        raise ValueError(word)
    return word


def parse_position(fields: dict[str, str]) -> Position:
    """Read the reply to `new`."""
    width, height = map(int, fields["size"].split("x"))
    cells = fields["board"].replace("/", "")
    if width not in SIDE_LENGTHS or height not in SIDE_LENGTHS or len(cells) != width * height:
        raise ValueError(fields["size"])
    return Position(
        game=Game(width, height, int(fields["k"]), one_of(fields["first"], "x", "o"),
                  parse_cells(fields["moves"])),
        marks={cell: one_of(mark, "x", "o") for cell, mark in enumerate(cells, 1) if mark != "."},
        turn=one_of(fields["turn"], "x", "o", "none"),
        result=one_of(fields["result"], "x", "o", "none", "draw"),
        line=parse_cells(fields.get("line", "")),
    )


def parse_values(fields: dict[str, str]) -> dict[int, str]:
    """Read the reply to `analyze`, keeping the cells whose value was proved."""
    pairs = (entry.split(":") for entry in fields["values"].split(","))
    return {int(cell): one_of(value, "win", "draw", "loss")
            for cell, value in pairs if value != "unknown"}
