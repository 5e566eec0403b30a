"""Proofs of the published m,n,k values, from the empty board."""

import re
from typing import NamedTuple, Optional

from .measure import MOST_ROUNDS, Bench, Job, Run, WrongAnswer
from .report import ABSENT, duration, ratio, row, table


class Board(NamedTuple):
    width: int
    height: int
    k: int

    def __str__(self) -> str:
        return f"{self.width},{self.height},{self.k}"


class Proof(NamedTuple):
    seconds: Optional[float]  # None if time ran out
    value: str
    nodes: int


YARDSTICK = Board(5, 5, 4)
WITH_NAIVE = {Board(4, 4, 4): "draw", Board(5, 4, 4): "draw", YARDSTICK: "draw",
              Board(6, 4, 4): "draw", Board(6, 5, 4): "win"}
BEYOND_NAIVE = {Board(6, 6, 4): "win", Board(7, 4, 4): "draw", Board(8, 4, 4): "draw",
                Board(6, 6, 5): "draw", Board(7, 7, 5): "draw"}
LONG = {Board(9, 4, 4): "win", Board(8, 8, 5): "draw"}
K4_WINS = [Board(width, height, 4) for width in range(5, 27) for height in range(5, 27)
           if (width, height) != (5, 5)]
MOST_SECONDS_FOR_K4_WIN = 5
MOST_UNPROVED_K4_WINS = 10  # after that, the rest would only take long to say the same

# The df-pn prover of TACITVS/Theorem_Prover_Formalization_of_Board_Games is not run. These are its
# seconds on a machine where the naive solver took NAIVE_SECONDS on the yardstick.
DFPN_SECONDS = {YARDSTICK: 0.48, Board(7, 4, 4): 3.4, Board(8, 4, 4): 42, Board(7, 7, 5): 2.1}
NAIVE_SECONDS = 2.6


def solve_job(bench: Bench, board: Board, limit: int, settings: str = "") -> Job:
    return Job(bench.engine, f"{settings}new size={board.width}x{board.height} k={board.k}\n"
               f"solve movetime={limit * 1000}\n")


def naive_job(program: str, board: Board) -> Job:
    return Job(program, f"{board.k} {'/'.join(['.' * board.width] * board.height)} x\n")


def read_proof(board: Board, expected: str, run: Run) -> Proof:
    reply = re.search(r"^info nodes=(\d+).*\nok value=(\w+)", run.output, re.MULTILINE)
    if not reply or reply[2] not in (expected, "unknown"):
        raise WrongAnswer(f"{board} is a {expected}, but the engine said {run.output[-200:]!r}")
    return Proof(run.seconds if reply[2] == expected else None, reply[2], int(reply[1]))


def prove(bench: Bench, board: Board, expected: str, limit: int,
          rounds: int = MOST_ROUNDS) -> tuple[Proof, Optional[float]]:
    """Our proof, and the naive solver's seconds where it has a chance."""
    peers = [naive_job(bench.naive, board)] if bench.naive and board in WITH_NAIVE else []
    ours, *naive = bench.compare(solve_job(bench, board, limit, "set hash=1024 info=on\n"), *peers,
                                 rounds=rounds, limit=limit + 10)
    proof = read_proof(board, expected, ours)
    if not naive or not naive[0].finished or "unknown" in naive[0].output:
        return proof, None
    naive[0].expect(expected)
    return proof, naive[0].seconds


def proof_cells(proof: Proof, limit: int) -> tuple[str, str, str]:
    time = duration(proof.seconds) if proof.seconds else f"stopped at {limit} s"
    return proof.value, time, f"{proof.nodes:,}"


def run(bench: Bench) -> None:
    table("Proofs", "width, height, k", "value", "time", "nodes", "naive solver", "ratio",
          "df-pn prover, scaled", "ratio")
    cases = [(*case, bench.limit) for case in {**WITH_NAIVE, **BEYOND_NAIVE}.items()]
    if bench.long_limit:
        cases += [(*case, bench.long_limit) for case in LONG.items()]
    scale = None
    for board, expected, limit in cases:
        proof, naive = prove(bench, board, expected, limit)
        if board == YARDSTICK and naive:
            scale = naive / NAIVE_SECONDS
        dfpn = DFPN_SECONDS[board] * scale if scale and board in DFPN_SECONDS else None
        row(board, *proof_cells(proof, limit), duration(naive), ratio(naive, proof.seconds),
            duration(dfpn), ratio(dfpn, proof.seconds))


def run_k4_wins(bench: Bench) -> None:
    table("Every k=4 board from 6x5 and 5x6 to 26x26", "boards", "proved", "slowest", "value",
          "time", "nodes", "first unproved")
    limit = min(bench.limit, MOST_SECONDS_FOR_K4_WIN)
    proofs: dict[Board, Proof] = {}
    unproved: list[str] = []
    boards = bench.some(K4_WINS)
    for board in boards:
        proofs[board], _ = prove(bench, board, "win", limit, rounds=1)
        if not proofs[board].seconds:
            unproved.append(str(board))
        if len(unproved) == MOST_UNPROVED_K4_WINS:
            break
    slowest = max(proofs, key=lambda board: proofs[board].seconds or limit)
    row(len(boards), len(proofs) - len(unproved), slowest, *proof_cells(proofs[slowest], limit),
        " ".join(unproved) or ABSENT)
