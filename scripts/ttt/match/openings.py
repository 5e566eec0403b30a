"""Where games start: random moves that leave both sides a chance, or the lines of a file."""

import random
import re
from itertools import product
from pathlib import Path
from typing import Iterator, Optional

from .referee import MatchError, Referee, Refused, split_list

Opening = tuple[str, ...]

RADIUS = 3
LONGEST_DEFAULT = 4
CANDIDATES = 16
NODES_TO_JUDGE = 2000
EVEN_SCORE = 200
PROVED_SCORE = 1000
LONGEST_FILE = 1 << 24

OFFSET = r"([+-]?\d{1,3})\s*,\s*([+-]?\d{1,3})(?!\d)"
COORDINATE = r"[a-z]\d+"


def imbalance(referee: Referee, opening: Opening) -> int:
    try:
        referee.set_up(opening)
    except Refused:  # a foul under renju
        return PROVED_SCORE
    try:
        return abs(int(referee.ask(f"evaluate nodes={NODES_TO_JUDGE}")["scores"]))
    except Refused:  # an engine of version 1 has proofs, but no scores
        value = referee.ask(f"solve nodes={NODES_TO_JUDGE}")["value"]
        return PROVED_SCORE if value in ("win", "loss") else 0


def random_openings(referee: Referee, length: Optional[int], seed: int) -> Iterator[Opening]:
    offsets = product(range(-RADIUS, RADIUS + 1), repeat=2)
    cells = [cell for right, down in offsets if (cell := referee.cell(right, down))]
    longest = min(len(cells) - 1, 2 * referee.k - 2)  # too few moves to end a game
    if length is not None and not 0 <= length <= longest:
        raise MatchError(f"--opening must be 0 to {longest} on this board")
    count = min(referee.k - 1, LONGEST_DEFAULT) if length is None else length
    lots = random.Random(seed)

    def most_even() -> Opening:
        scores: dict[Opening, int] = {}
        for _ in range(CANDIDATES):
            opening = tuple(lots.sample(cells, count))
            if not opening:
                return opening
            scores[opening] = imbalance(referee, opening)
            if scores[opening] <= EVEN_SCORE:
                return opening
        best = min(scores, key=scores.__getitem__)
        return () if scores[best] == PROVED_SCORE and length is None else best

    return iter(most_even, None)


def parse_opening(referee: Referee, line: str) -> Opening:
    if re.fullmatch(rf"(?:{COORDINATE}[\s,]*)+", line):
        moves = re.findall(COORDINATE, line)
    elif re.fullmatch(rf"(?:{OFFSET}[\s,]*)+", line):
        moves = [referee.cell(int(right), int(down)) for right, down in re.findall(OFFSET, line)]
        if None in moves:
            raise MatchError("an offset from the centre is off the board")
    else:
        raise MatchError("expected coordinates, such as h8 i9, or offsets, such as 0,0, 1,-1")
    game = referee.set_up(moves)
    if game["result"] != "none":
        raise MatchError("that game is over")
    return split_list(game["moves"])


def read_openings(referee: Referee, path: Path) -> list[Opening]:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        text = file.read(LONGEST_FILE + 1)
    if len(text) > LONGEST_FILE:
        raise MatchError(f"{path} is longer than {LONGEST_FILE >> 20} MB")
    if "\0" in text:
        raise MatchError(f"{path} holds a NUL byte, as UTF-16 text does; save it as UTF-8")
    openings = []
    for number, line in enumerate(text.lower().split("\n"), 1):
        if line := line.partition("#")[0].strip():
            try:
                openings.append(parse_opening(referee, line))
            except MatchError as error:
                raise MatchError(f"{path}, line {number}: {error}") from None
    if not openings:
        raise MatchError(f"{path} holds no opening")
    return openings
