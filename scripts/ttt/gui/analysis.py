"""The replies to `evaluate`, `explain`, `review` and `analyze`."""

from typing import NamedTuple

from .game import Fields, Game, one_of, parse_cells

CERTAIN = 1000  # the score of a proved win


class Line(NamedTuple):
    """A move, with what it is worth to the side that makes it."""

    value: str  # win, draw, loss or unknown
    plies: int  # to the end of a proved win or loss, or 0
    score: int
    moves: tuple[int, ...]  # the expected play, from the move itself


class Reason(NamedTuple):
    kind: str  # win, block, fork, threat, parry or none
    cells: tuple[int, ...]


class Verdict(NamedTuple):
    """On one move of a game."""

    grade: str  # good, mistake or blunder
    score: int
    better: int


def columns(*lists: list[str]) -> list[tuple[str, ...]]:
    if len(set(map(len, lists))) != 1:
        raise ValueError("lists of different lengths")
    return list(zip(*lists))


def parse_lines(fields: Fields, game: Game) -> list[Line]:
    rows = columns(*(fields[key].split(",") for key in ("values", "plies", "scores")),
                   fields["lines"].split("/"))
    lines = [Line(one_of(value, "win", "draw", "loss", "unknown"), int(plies), int(score),
                  parse_cells(moves, game)) for value, plies, score, moves in rows]
    if not all(line.moves for line in lines):
        raise ValueError(fields["lines"])
    return lines


def parse_reason(fields: Fields, game: Game) -> Reason:
    return Reason(fields["reason"], parse_cells(fields["cells"], game))


def parse_review(fields: Fields, game: Game) -> list[Verdict]:
    better = parse_cells(fields["better"], game)
    rows = columns(fields["grades"].split(","), fields["scores"].split(","))
    if not len(rows) == len(better) == len(game.moves):
        raise ValueError(fields["grades"])
    return [Verdict(one_of(grade, "good", "mistake", "blunder"), int(score), cell)
            for (grade, score), cell in zip(rows, better)]


def parse_values(fields: Fields) -> dict[int, str]:
    """Keep the cells whose value was proved."""
    pairs = (entry.split(":") for entry in fields["values"].split(","))
    return {int(cell): one_of(value, "win", "draw", "loss")
            for cell, value in pairs if value != "unknown"}
