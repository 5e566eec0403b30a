"""A level or a bot as a running program, which is replaced after a fault."""

import math
import time
from typing import NamedTuple, Optional, Sequence

from ..client import SECONDS_TO_START, Engine, EngineError, Late, Reply
from .referee import MatchError, Referee, Refused
from .tasks import Task, await_reply


class Entrant(NamedTuple):
    name: str
    command: list[str]
    level: Optional[str]  # None for a bot
    movetime: Optional[int]
    nodes: Optional[int]
    threads: Optional[int]
    grace: float  # seconds that a reply may take beyond the movetime

    @property
    def hint(self) -> str:
        limits = {"level": self.level, "movetime": self.movetime, "nodes": self.nodes}
        return "hint" + "".join(f" {key}={value}" for key, value in limits.items() if value)


class Fault(Exception):
    """What a bot did to lose the game. The text completes a sentence that starts with its name."""


class Player:
    def __init__(self, entrant: Entrant, referee: Referee) -> None:
        self.entrant = entrant
        self._referee = referee
        self._hint = entrant.hint
        self._grace = math.inf if entrant.level else entrant.grace
        self._seconds = (entrant.movetime or 0) / 1000 + self._grace
        self._engine: Optional[Engine] = None
        self._seed = 0
        self._moves_known: Optional[int] = None  # None until it has been told of this game
        self._asked_at = 0.0
        self.seconds: list[float] = []  # that each legal move of this game took

    def new_game(self, seed: int) -> None:
        self._seed, self._moves_known, self.seconds = seed, None, []

    def play(self, moves: Sequence[str], in_new: Optional[int] = None) -> Task[dict[str, str]]:
        """Makes its move on the referee's board, which holds these moves, and returns the reply.

        A game's first request gives all the moves in `new`, or else so many of them.
        """
        engine = self._engine or self._start()
        try:
            move = yield from self._choose(engine, moves, in_new)
        except Fault as fault:
            raise self._fault(str(fault)) from None
        except EngineError as error:
            cause = "overran its time" if isinstance(error, Late) else str(error)
            raise self._fault(f"{cause}, at {engine.awaited or self._hint!r}") from None
        seconds = time.monotonic() - self._asked_at
        try:
            state = self._referee.ask(f"move {move}")
        except Refused as refusal:
            raise self._fault(f"chose {move[:24]!a} at {self._hint!r}, but {refusal}") from None
        self.seconds.append(seconds)
        return state

    def close(self) -> None:
        if self._engine:
            self._engine.close()
        self._engine = self._moves_known = None

    def _choose(self, engine: Engine, moves: Sequence[str], in_new: Optional[int]) -> Task[str]:
        if self._moves_known is None:
            self._moves_known = len(moves[:in_new])
            self._tell(engine, f"set seed={self._seed}")
            self._tell(engine, self._referee.request(moves[:in_new]))
        for move in moves[self._moves_known:]:
            self._tell(engine, f"move {move}")
        self._moves_known = len(moves)
        self._asked_at = time.monotonic()
        reply = yield from await_reply(engine, self._hint, self._seconds)
        require_ok(self._hint, reply)
        if "move" not in reply.fields:
            words = " ".join(["ok", *map("=".join, reply.fields.items())])
            raise Fault(f"answered {self._hint!r} with {words[:40]!a}, which has no move=")
        return reply.fields["move"]

    def _start(self) -> Engine:
        try:
            self._engine = Engine(self.entrant.command)
        except EngineError as error:
            raise MatchError(str(error)) from None
        if self.entrant.threads:
            self._tell(self._engine, f"set threads={self.entrant.threads}")
        return self._engine

    def _tell(self, engine: Engine, request: str) -> None:
        def on_reply(reply: Reply) -> None:
            self._asked_at = time.monotonic()  # only now can it turn to the next request
            if self.entrant.level or not request.startswith("set "):  # a bot may have no use for it
                require_ok(request, reply)

        engine.send(request, on_reply, seconds=max(self._grace, SECONDS_TO_START))

    def _fault(self, cause: str) -> Exception:
        self.close()
        if self.entrant.level:  # the fault is then in the flags or the engine, and would recur
            return MatchError(f"the engine, as {self.entrant.name}, {cause}")
        return Fault(cause)


def require_ok(request: str, reply: Reply) -> None:
    if reply.code:
        raise Fault(f"refused {request!r}: {reply.refusal[:200]!a}")


class Table(NamedTuple):
    """All that one game at a time needs."""

    referee: Referee
    players: list[Player]
