"""The cost of the protocol, beside Fairy-Stockfish playing the same game over UCI."""

from itertools import cycle, islice, permutations
from statistics import median
from typing import Optional

from .basics import script
from .measure import HERE, Bench, Dialogue, Job, Run, WrongAnswer
from .report import duration, memory, ratio, row, table

VARIANT = (f"setoption name VariantPath value {HERE / 'tictactoe.ini'}\n"
           "setoption name UCI_Variant value tictactoe\n")
CELLS = [column + line for line in "123" for column in "abc"]
PERFT_NODES = "127872"


def beside_fairy(bench: Bench, ours: str, theirs: str) -> tuple[Run, Optional[Run]]:
    peers = [Job(bench.fairy, f"{VARIANT}{theirs}isready\nquit\n")] if bench.fairy else []
    run, *fairy = bench.compare(Job(bench.engine, f"{ours}isready\n"), *peers)
    run.expect("ok\n")
    for peer in fairy:
        peer.expect("readyok")
    return run, fairy[0] if fairy else None


def perft_seconds(program: str, set_up: str, request: str, ending: str) -> float:
    with Dialogue([program]) as dialogue:
        dialogue.time_until(f"{set_up}isready", "ok", "readyok")
        runs = [dialogue.time_until(request, ending) for _ in range(11)]
    if any(PERFT_NODES not in reply for _, reply in runs):
        raise WrongAnswer(f"{program} answered perft with {runs[0][1]!r}")
    return median(seconds for seconds, _ in runs)


def time_row(work: str, ours: float, theirs: Optional[float]) -> None:
    row(work, duration(ours), duration(theirs), ratio(theirs, ours))


def run(bench: Bench) -> None:
    table("Beside Fairy-Stockfish", "work", "ttt-engine", "Fairy-Stockfish", "ratio")

    start, fairy_start = beside_fairy(bench, "", "")
    time_row("start, first answer, exit", start.seconds,
             fairy_start.seconds if fairy_start else None)
    fairy_memory = fairy_start.megabytes if fairy_start else None
    row("peak memory of that", memory(start.megabytes), memory(fairy_memory),
        ratio(fairy_memory, start.megabytes))

    games = list(islice(cycle(permutations(CELLS, 4)), 100_000))
    ours, fairy = beside_fairy(
        bench, "".join(f"new moves={','.join(moves)}\n" for moves in games),
        "".join(f"position startpos moves P@{' P@'.join(moves)}\n" for moves in games))
    ours.expect("result=none moves=")
    time_row("100,000 four-move positions, less start-up", ours.seconds - start.seconds,
             fairy.seconds - fairy_start.seconds if fairy and fairy_start else None)

    time_row("`perft 9` in a running program", perft_seconds(bench.engine, "", "perft 9", "ok"),
             perft_seconds(bench.fairy, VARIANT + "position startpos\n", "go perft 9", "Nodes")
             if bench.fairy else None)

    table("Round trip over pipes", "request", "ttt-engine", "`cat`", "time, against `cat`")
    for request in ("isready", "show"):
        trip, echo = bench.round_trips(request, bench.engine, "cat")
        row(f"`{request}`", duration(trip), duration(echo), ratio(trip, echo))

    table("Ten times the requests", "measure", "300,000", "3,000,000", "ratio")
    few, many = bench.compare(*(Job(bench.engine, script(count)) for count in (300_000, 3_000_000)))
    many.expect("moves=5,1\n")
    row("time", duration(few.seconds), duration(many.seconds), ratio(many.seconds, few.seconds))
    row("memory", memory(few.megabytes), memory(many.megabytes),
        ratio(many.megabytes, few.megabytes))
