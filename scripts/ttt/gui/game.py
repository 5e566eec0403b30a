"""A game as the protocol describes it. The rules are the engine's: none are here."""

from __future__ import annotations

from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Optional

LEVELS = ("random", "easy", "medium", "hard", "best", *"123456789")
RULES = FREESTYLE, EXACT, RENJU = "freestyle", "exact", "renju"
GOMOKU_SIDE, GOMOKU_K = 15, 5
SIDE_LENGTHS = range(3, 27)
OTHER = {"x": "o", "o": "x"}

Fields = dict[str, str]


@dataclass(frozen=True)
class Game:
    """All that an engine needs to rebuild a position. Cells count from 1, from the top left."""

    width: int = 3
    height: int = 3
    k: Optional[int] = None  # None leaves it to the engine
    first: str = "x"
    moves: tuple[int, ...] = ()
    start: str = ""  # the board before the moves, unless it is empty
    rule: str = FREESTYLE

    def request(self) -> str:
        k = "" if self.k is None else f" k={self.k}"
        board = f" board={self.start}" if self.start else ""
        rule = "" if self.rule == FREESTYLE else f" rule={self.rule}"
        moves = ",".join(map(str, self.moves))
        return (f"new size={self.width}x{self.height}{k} first={self.first}{board} "
                f"moves={moves}{rule}")

    def after(self, ply: int) -> Game:
        return replace(self, moves=self.moves[:ply])

    def then(self, cell: int) -> Game:
        return replace(self, moves=(*self.moves, cell))

    def with_marks_swapped(self) -> Game:
        return replace(self, first=OTHER[self.first],
                       start=self.start.translate(str.maketrans("xo", "ox")))

    @property
    def cells(self) -> range:
        return range(1, self.width * self.height + 1)

    @property
    def has_numbers(self) -> bool:
        """Whether people know its cells by one digit each."""
        return len(self.cells) <= 9

    @property
    def has_stones(self) -> bool:
        """Whether it is played with stones on lines, as gomoku is, and not with X and O."""
        return len(self.cells) > 49

    def cell_name(self, cell: int) -> str:
        row, column = divmod(cell - 1, self.width)
        return str(cell) if self.has_numbers else f"{ascii_lowercase[column]}{self.height - row}"

    def side_name(self, side: str) -> str:
        if self.has_stones:
            return "Black" if side == self.first else "White"
        return side.upper()


@dataclass(frozen=True)
class Players:
    level: Optional[str] = None  # the computer's, or None when two people play
    side: str = "x"  # the person's, against the computer

    def is_computer(self, side: str) -> bool:
        return self.level is not None and side == OTHER[self.side]


@dataclass(frozen=True)
class Position:
    """What the engine says of a game."""

    game: Game
    marks: dict[int, str]
    turn: str  # x, o or none
    result: str = "none"  # or x, o or draw
    line: tuple[int, ...] = ()

    def after(self, ply: int) -> Position:
        """An earlier position. It needs no engine, as the game went on from there."""
        if not (later := self.game.moves[ply:]):
            return self
        marks = {cell: mark for cell, mark in self.marks.items() if cell not in later}
        return Position(self.game.after(ply), marks, self.marks[later[0]])

    @property
    def free_cells(self) -> set[int]:
        return set(self.game.cells) - self.marks.keys()


def one_of(word: str, *allowed: str) -> str:
    if word not in allowed:
        raise ValueError(word)
    return word


def parse_cells(text: str, game: Game) -> tuple[int, ...]:
    cells = tuple(int(cell) for cell in text.split(",") if cell)
    if not all(cell in game.cells for cell in cells):
        raise ValueError(text)
    return cells


def parse_game(fields: Fields, start: str) -> Game:
    """Read the keys that the request `new` shares with its reply."""
    width, height = map(int, fields["size"].split("x"))
    if width not in SIDE_LENGTHS or height not in SIDE_LENGTHS:
        raise ValueError(fields["size"])
    game = Game(width, height, int(fields["k"]), one_of(fields["first"], "x", "o"),
                start=start, rule=one_of(fields.get("rule", FREESTYLE), *RULES))
    return replace(game, moves=parse_cells(fields["moves"], game))


def parse_position(fields: Fields) -> Position:
    """Read the reply to `new`."""
    game = parse_game(fields, fields.get("start", ""))
    cells = fields["board"].replace("/", "")
    marks = {cell: one_of(mark, "x", "o") for cell, mark in enumerate(cells, 1) if mark != "."}
    if len(cells) != len(game.cells) or not marks.keys() >= set(game.moves):
        raise ValueError(fields["board"])
    return Position(game, marks, one_of(fields["turn"], "x", "o", "none"),
                    one_of(fields["result"], "x", "o", "none", "draw"),
                    parse_cells(fields.get("line", ""), game))
