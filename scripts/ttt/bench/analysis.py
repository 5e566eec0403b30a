"""What scores, reviews and early reports cost."""

from statistics import mean, median
from time import perf_counter
from typing import Iterator

from .latency import UNSOLVABLE
from .measure import Bench, Dialogue, WrongAnswer
from .report import ABSENT, duration, ratio, row, table

GAME_LENGTH = 60
MOST_GAMES = 1000
NODES = 100_000
FULL_3X3_GAME = "5,2,8,1,3,7,4,6,9"


def long_game(engine: Dialogue) -> list[str]:
    """The start of the first seeded game of gomoku that lasts long enough."""
    for seed in range(MOST_GAMES):
        engine.ask(f"set seed={seed}")
        engine.ask("new size=15")
        for _ in range(GAME_LENGTH):
            if engine.ask("ai nodes=3000")[1]["result"] != "none":
                break
        else:
            return engine.ask("show")[1]["moves"].split(",")
    raise WrongAnswer(f"none of {MOST_GAMES} games lasted {GAME_LENGTH} moves")


def evaluate_and_hint(bench: Bench, engine: Dialogue, game: list[str]) -> list[list[float]]:
    """The time of each in that game's positions. They take turns."""
    times = []
    for length in bench.some(range(2, len(game), 2)):
        engine.ask(f"new size=15 moves={','.join(game[:length])}")
        times.append([engine.ask(f"{search} nodes={NODES}")[0] for search in ("evaluate", "hint")])
    return times


def review_seconds(engine: Dialogue, size: int, moves: str, rounds: int) -> float:
    engine.ask(f"new size={size} moves={moves}")
    runs = [engine.ask("review") for _ in range(rounds)]
    if any(reply["moves"] != moves for _, reply in runs):
        raise WrongAnswer(f"review of {moves} gave {runs[0][1]}")
    return median(seconds for seconds, _ in runs)


def waits_for_a_move(bench: Bench, engine: Dialogue) -> Iterator[float]:
    engine.ask("set info=on")
    for game in bench.some(UNSOLVABLE):
        for search, key in ("hint", " move="), ("evaluate", " moves="):
            engine.ask(f"new {game}")
            started = perf_counter()
            engine.write(f"{search} movetime=60000")
            while key not in (line := engine.read_until("info", "ok")):
                pass
            yield perf_counter() - started
            engine.write("stop")
            for _ in range(1 if line.startswith("ok") else 2):
                engine.read_until("ok")


def run(bench: Bench) -> None:
    table("Analysis", "work", "time", "beside", "its time", "ratio")
    alone = ABSENT, ABSENT, ABSENT
    with Dialogue([bench.engine]) as engine:
        game = long_game(engine)
        times = evaluate_and_hint(bench, engine, game)
        # The mean shows forced moves, which `hint` makes at once and `evaluate` has to score.
        for average in median, mean:
            evaluate, hint = (average(column) for column in zip(*times))
            row(f"`evaluate nodes={NODES}` in gomoku, {average.__name__}", duration(evaluate),
                "`hint`", duration(hint), ratio(evaluate, hint) + " the time")
        row("`review` of a whole 3x3 game",
            duration(review_seconds(engine, 3, FULL_3X3_GAME, 101)), *alone)
        row(f"`review` of {GAME_LENGTH} moves of gomoku",
            duration(review_seconds(engine, 15, ",".join(game), 1 if bench.quick else 3)), *alone)
        row("the first `info` with a move, at worst",
            duration(max(waits_for_a_move(bench, engine))), *alone)
