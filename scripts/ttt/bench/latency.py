"""How long a front end can be kept waiting. Each figure is the worst of many, seen from outside."""

import time
from typing import Iterator

from .measure import Bench, Dialogue
from .report import duration, row, table

Sample = tuple[float, str]  # seconds, and where they were seen

SIDES = (3, 4, 5, 7, 9, 15, 19, 26)
GAMES = [f"size={side} k={k}" for side in SIDES for k in sorted({3, 4, 5, 6, 8, side}) if k <= side]
MOVES_IN_EACH_GAME = 8
UNSOLVABLE = ("size=9 k=5", "size=15 k=5 moves=h8,i9,h9", "size=19 k=6", "size=26 k=5 moves=m13",
              "size=26 k=9")
SEARCHES = ("hint", "solve", "analyze")


def default_moves(bench: Bench, engine: Dialogue) -> Iterator[Sample]:
    for game in bench.some(GAMES):
        engine.ask(f"new {game}")
        for move in range(1, MOVES_IN_EACH_GAME + 1):
            seconds, reply = engine.ask("ai")
            yield seconds, f"`{game}`, move {move}"
            if reply["result"] != "none":
                break


def overruns(bench: Bench, engine: Dialogue) -> Iterator[Sample]:
    for game in bench.some(UNSOLVABLE):
        engine.ask(f"new {game}")
        for search in SEARCHES:
            for milliseconds in (1, 10, 50, 200):
                request = f"{search} movetime={milliseconds}"
                yield engine.ask(request)[0] - milliseconds / 1000, f"`{game}`, `{request}`"


def stops(bench: Bench, engine: Dialogue) -> Iterator[Sample]:
    for game in bench.some(UNSOLVABLE):
        engine.ask(f"new {game}")
        for request in (*(f"{search} movetime=60000" for search in SEARCHES), "perft 20"):
            for delay in (0.002, 0.03, 0.2):
                engine.write(request)
                time.sleep(delay)
                seconds, _ = engine.time_until("stop", "ok", "error stopped")
                yield seconds, f"`{game}`, `{request}`"
                engine.read_until("ok")


def run(bench: Bench) -> None:
    table("Waiting times", "wait", "samples", "worst", "where")
    for name, sampler in (("`ai` with no limit", default_moves),
                          ("past `movetime`", overruns), ("from `stop` to the reply", stops)):
        with Dialogue([bench.engine]) as engine:
            samples = list(sampler(bench, engine))
        seconds, where = max(samples)
        row(name, len(samples), duration(seconds), where)
