"""Asks one player about many positions, and reports the moves that are proved to be blunders."""

import json
import random
import shlex
import sys
from collections import Counter
from typing import NamedTuple, Sequence

from .openings import Opening
from .players import Fault, Table
from .referee import Referee, split_list
from .tasks import Task, run_tasks

NODES_TO_SAMPLE = 2000
NODES_TO_JUDGE = 100_000
GAMES_FOR_EACH_SAMPLE = 10  # a small board may have fewer positions than were asked for
MOST_FAULTS_IN_A_ROW = 20  # a bot that hangs would take hours to say no more

FOR_THE_OPPONENT = {"win": "loss", "draw": "draw", "loss": "win", "unknown": "unknown"}


class Grade(NamedTuple):
    kind: str  # sound, blunder, unproved or fault
    moves: Opening
    remark: str = ""


def every_position(referee: Referee) -> list[Opening]:
    """One way to reach each unfinished position, shortest first."""
    positions: list[Opening] = [()]
    boards = set()
    for moves in positions:
        referee.set_up(moves)
        for move in split_list(referee.ask("legal")["moves"]):
            game = referee.set_up((*moves, move))
            if game["result"] == "none" and game["board"] not in boards:
                boards.add(game["board"])
                positions.append((*moves, move))
    return positions


def loose_game(referee: Referee, lots: random.Random) -> Opening:
    referee.ask(f"set seed={lots.getrandbits(64)}")
    state = referee.set_up(())
    while state["result"] == "none":
        state = referee.ask(f"ai level={lots.choice(('easy', 'medium'))}")
    return split_list(referee.ask("show")["moves"])


def sample_positions(referee: Referee, count: int, seed: int) -> list[Opening]:
    """Proved wins and draws, one from each game: in no others can a blunder be proved."""
    lots = random.Random(seed)
    positions: dict[str, Opening] = {}
    for _ in range(count * GAMES_FOR_EACH_SAMPLE):
        moves = loose_game(referee, lots)
        for length in lots.sample(range(len(moves)), len(moves)):
            board = referee.set_up(moves[:length])["board"]
            if referee.ask(f"solve nodes={NODES_TO_SAMPLE}")["value"] in ("win", "draw"):
                positions.setdefault(board, moves[:length])
                break
        if len(positions) == count:
            break
    return list(positions.values())


def in_new(moves: Opening) -> int:
    """The rest come by `move`, so that a bot has the position only if it heeds both requests."""
    return len(moves) // 2


def grade_move(table: Table, moves: Opening, seed: int) -> Task[Grade]:
    referee, [player] = table
    solve = f"solve nodes={NODES_TO_JUDGE}"
    referee.set_up(moves)
    best = referee.ask(solve)
    player.new_game(seed)
    try:
        state = yield from player.play(moves, in_new(moves))
    except Fault as cause:
        return Grade("fault", moves, f"it {cause}")
    if state["result"] == "none":
        value = FOR_THE_OPPONENT[referee.ask(solve)["value"]]
    else:
        value = "draw" if state["result"] == "draw" else "win"
    if "unknown" in (value, best["value"]):
        return Grade("unproved", moves)
    if value == best["value"]:
        return Grade("sound", moves)
    return Grade("blunder", moves, f"{state['move']} turns a {best['value']} into a {value}; "
                 f"{best['move']} keeps it")


def grade(tables: Sequence[Table], samples: int, seed: int, as_json: bool) -> bool:
    """Prints the report, and returns whether it is clean."""
    referee, [player] = tables[0]
    entrant = player.entrant
    is_plain = (referee.width, referee.height) == (3, 3)
    positions = every_position(referee) if is_plain else sample_positions(referee, samples, seed)
    counts: Counter[str] = Counter()
    faults_in_a_row = 0
    findings = []
    for kind, moves, remark in run_tasks(lambda table, moves: grade_move(table, moves, seed),
                                         tables, positions):
        counts[kind] += 1
        if remark:
            told = in_new(moves)
            requests = [f"set seed={seed}", referee.request(moves[:told]),
                        *(f"move {move}" for move in moves[told:]), entrant.hint]
            findings.append({"kind": kind, "remark": remark, "requests": requests})
            if not as_json:
                print(f"{kind}: {remark}\n    printf '%s\\n' {shlex.join(requests)} | "
                      f"{shlex.join(entrant.command)}")
        faults_in_a_row = faults_in_a_row + 1 if kind == "fault" else 0
        if faults_in_a_row == MOST_FAULTS_IN_A_ROW:
            print(f"Stopped after {faults_in_a_row} faults in a row.",
                  file=sys.stderr if as_json else sys.stdout)
            break
    totals = {"sound": counts["sound"], "blunders": counts["blunder"], "faults": counts["fault"],
              "unproved": counts["unproved"]}
    if as_json:
        print(json.dumps({"name": entrant.name, **totals, "findings": findings}))
    else:
        print(f"{entrant.name} in {sum(totals.values())} positions: "
              + ", ".join(f"{count} {name}" for name, count in totals.items()))
    return not counts["blunder"] and not counts["fault"]
