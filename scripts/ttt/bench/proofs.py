"""Wins on a wide board, and long proofs on two threads with their certificates."""

import csv
import subprocess
import time
from pathlib import Path

from ..programs import find_program
from .measure import Bench, Dialogue, Job, WrongAnswer
from .report import duration, memory, row, table
from .solver import LONG, Board, read_proof, solve_job

DATA = Path(__file__).resolve().parents[3] / "tests/data"
CERTIFIED = {Board(7, 7, 5): "draw", Board(8, 4, 4): "draw", Board(14, 14, 8): "draw",
             Board(26, 26, 9): "draw", Board(26, 26, 4): "win"}
SETTINGS = "set hash=1024 threads=2 info=on\n"


def run_gomoku_wins(bench: Bench) -> None:
    table("Gomoku wins, on one thread", "rule", "positions", "proved in a second each", "mean time")
    games: dict[str, list[str]] = {}
    for name in "gomoku-wins.tsv", "rule-wins.tsv":
        with (DATA / name).open(newline="") as file:
            for line in csv.DictReader(file, delimiter="\t"):
                games.setdefault(line.get("rule", "freestyle"), []).append(line["moves"])
    for rule, lines in games.items():
        with Dialogue([bench.engine]) as engine:
            results = []
            for moves in bench.some(lines):
                engine.ask(f"new size=15 rule={rule} moves={moves}")
                results.append(engine.ask("solve movetime=1000"))
        row(rule, len(results), sum(reply["value"] == "win" for _, reply in results),
            duration(sum(seconds for seconds, _ in results) / len(results)))


def check(certificate: Path, expected: str) -> float:
    started = time.perf_counter()
    result = subprocess.run([find_program("ttt-check"), certificate], capture_output=True,
                            text=True)
    if result.returncode != 0 or not result.stdout.endswith(f"value={expected}\n"):
        raise WrongAnswer(f"ttt-check said {result.stdout + result.stderr!r}")
    return time.perf_counter() - started


def run_certificates(bench: Bench) -> None:
    table("Certificates, on two threads", "width, height, k", "value", "solve", "prove", "size",
          "ttt-check")
    limit = bench.long_limit or bench.limit
    for board, expected in {**CERTIFIED, **(LONG if bench.long_limit else {})}.items():
        solve = solve_job(bench, board, limit, SETTINGS)
        prove = Job(solve.program, solve.script.replace("solve", "prove"))
        runs = bench.compare(solve, prove, rounds=5, limit=limit + 10)
        proofs = [read_proof(board, expected, run) for run in runs]
        if proofs[1].seconds:
            row(board, expected, *(duration(proof.seconds) for proof in proofs),
                memory(bench.last_output.stat().st_size / 2**20),
                duration(check(bench.last_output, expected)))
        else:
            row(board, "unknown", duration(proofs[0].seconds), f"stopped at {limit} s", "", "")
