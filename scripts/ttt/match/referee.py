"""The engine that judges every move, so that no player has to be trusted."""

import math
from typing import Optional, Sequence

from ..client import Engine, EngineError


class MatchError(Exception):
    """Why the match cannot go on."""


class Refused(MatchError):
    """The referee's message."""


class Referee:
    def __init__(self, engine: Engine, size: str, k: Optional[int], rule: str) -> None:
        self._engine = engine
        wanted = "" if k is None else f" k={k}"
        self.rule = "" if rule == "freestyle" else f" rule={rule}"
        game = self.ask(f"new size={size}{wanted}{self.rule}")
        if not game.keys() >= {"size", "k"}:
            raise EngineError("does not speak protocol 1")
        self.width, self.height = map(int, game["size"].split("x"))
        self.k = int(game["k"])

    def request(self, moves: Sequence[str]) -> str:
        """The request that sets up the game after these moves."""
        return f"new size={self.width}x{self.height} k={self.k}{self.rule} moves={','.join(moves)}"

    def set_up(self, moves: Sequence[str]) -> dict[str, str]:
        return self.ask(self.request(moves))

    def cell(self, right: int, down: int) -> Optional[str]:
        """The cell at this offset from the centre, if it is on the board."""
        column, row = self.width // 2 + right, self.height // 2 + down
        on_board = 0 <= column < self.width and 0 <= row < self.height
        return str(row * self.width + column + 1) if on_board else None

    def ask(self, request: str) -> dict[str, str]:
        reply = self._engine.ask(request, math.inf)
        if reply.code:
            raise Refused(reply.refusal)
        return reply.fields


def split_list(text: str) -> tuple[str, ...]:
    return tuple(text.split(",")) if text else ()
