"""Start-up, a small proof and a long script."""

from .measure import Bench, Job
from .report import ABSENT, duration, memory, ratio, row, table
from .solver import Board, naive_job, solve_job

REQUESTS = "new\nmove 5\nmove 1\nshow\n"


def script(requests: int) -> str:
    return REQUESTS * (requests // REQUESTS.count("\n"))


def run(bench: Bench) -> None:
    table("Basics", "work", "time", "memory", "peer", "peer's time", "ratio")

    empty = bench.compile("empty", "int main(void) { return 0; }")
    ours, theirs = bench.compare(Job(bench.engine, "ai\n"), Job(empty, "ai\n"))
    ours.expect("ok move=")
    row("start, `ai` on 3x3, exit", duration(ours.seconds), memory(ours.megabytes),
        "an empty C program", duration(theirs.seconds),
        ratio(ours.seconds, theirs.seconds) + " the time")

    board = Board(4, 4, 4)
    peers = [naive_job(bench.naive, board)] if bench.naive else []
    ours, *naive = bench.compare(solve_job(bench, board, bench.limit), *peers)
    for result in (ours, *naive):
        result.expect("draw")
    row("start, `solve` on 4x4, exit", duration(ours.seconds), memory(ours.megabytes),
        "the naive solver", duration(naive[0].seconds) if naive else ABSENT,
        ratio(naive[0].seconds, ours.seconds) + " faster" if naive else ABSENT)

    ours, = bench.compare(Job(bench.engine, script(1_000_000)))
    ours.expect("moves=5,1\n")
    row("a million `new`, `move` and `show` requests", duration(ours.seconds),
        memory(ours.megabytes), ABSENT, ABSENT, ABSENT)
