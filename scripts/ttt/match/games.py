"""Games between two players, in pairs that share an opening."""

import random
from typing import Iterable, Iterator, NamedTuple

from .openings import Opening
from .players import Fault, Table
from .tasks import Task


class Pairing(NamedTuple):
    opening: Opening
    seed: int
    x: int  # which player is x: 0 for the first, 1 for the second


class Game(NamedTuple):
    x: str  # the players' names
    o: str
    request: str  # sets up its last position
    result: str  # x, o or draw
    points: float  # the first player's
    fault: str  # why the loser forfeited, if it did
    first_is_x: bool
    seconds: list[list[float]]  # for each player, what each of its moves took


def pairings(openings: Iterable[Opening], seed: int) -> Iterator[Pairing]:
    lots = random.Random(seed)
    for opening in openings:
        shared = lots.getrandbits(64)
        yield Pairing(opening, shared, 0)
        yield Pairing(opening, shared, 1)


def play_game(table: Table, pairing: Pairing) -> Task[Game]:
    sides = {"x": table.players[pairing.x], "o": table.players[1 - pairing.x]}
    for player in table.players:
        player.new_game(pairing.seed)
    moves = list(pairing.opening)
    state = table.referee.set_up(moves)
    result, fault = state["result"], ""
    while result == "none":
        turn = state["turn"]
        try:
            state = yield from sides[turn].play(moves)
        except Fault as cause:
            result = "o" if turn == "x" else "x"
            fault = f"{sides[turn].entrant.name}, as {turn}, {cause}"
        else:
            moves.append(state["move"])
            result = state["result"]
    points = 0.5 if result == "draw" else float(sides[result] is table.players[0])
    return Game(sides["x"].entrant.name, sides["o"].entrant.name, table.referee.request(moves),
                result, points, fault, pairing.x == 0, [player.seconds for player in table.players])
