"""Sets the tables up, runs the match or the grading, and reports."""

import argparse
import json
import signal
import sys
from contextlib import ExitStack, closing
from itertools import cycle, islice
from typing import Iterator, Sequence

from ..client import Engine, EngineError
from .games import Game, pairings, play_game
from .grade import grade
from .openings import random_openings, read_openings
from .options import parse_options
from .players import Entrant, Player, Table
from .records import saving
from .referee import MatchError, Referee
from .score import Sprt
from .scoreboard import Scoreboard
from .tasks import run_tasks

SPRT_STATUSES = {"passed": 0, "failed": 3, "undecided": 4}


def open_referee(options: argparse.Namespace, children: ExitStack) -> Referee:
    engine = children.enter_context(Engine([options.engine]))
    engine.greet()
    return Referee(engine, options.size, options.k, options.rule)


def open_table(options: argparse.Namespace, entrants: Sequence[Entrant],
               children: ExitStack) -> Table:
    referee = open_referee(options, children)
    return Table(referee, [children.enter_context(closing(Player(entrant, referee)))
                           for entrant in entrants])


def play_games(options: argparse.Namespace, tables: Sequence[Table],
               children: ExitStack) -> Iterator[Game]:
    judge = open_referee(options, children)  # the tables' referees are in the middle of games
    openings = (cycle(read_openings(judge, options.openings)) if options.openings
                else random_openings(judge, options.opening, options.seed))
    games = run_tasks(play_game, tables, islice(pairings(openings, options.seed), options.games))
    if options.sgf:
        return saving(games, options.sgf, options.games, judge.k, options.engine)
    return games


def run_match(options: argparse.Namespace, entrants: Sequence[Entrant],
              games: Iterator[Game]) -> int:
    scoreboard = Scoreboard(entrants, Sprt(*options.sprt) if options.sprt else None)
    has_ended = False
    try:
        for number, game in enumerate(games, 1):
            scoreboard.add(game)
            if game.fault:
                print(f"game {number}: {game.fault}\n    {game.request}", file=sys.stderr)
            if scoreboard.is_decided or scoreboard.unable(has_ended):
                break
            if options.verbose and number % 2 == 0:
                print(scoreboard, file=sys.stderr)
        has_ended = True
    finally:  # the games played so far still count after Ctrl-C
        if scoreboard.played and not scoreboard.unable(has_ended):
            print(json.dumps(scoreboard.as_json()) if options.json else scoreboard)
    if unable := scoreboard.unable(has_ended):
        raise MatchError(f"{unable.name!r} cannot play: it forfeits without making a legal move")
    return SPRT_STATUSES[scoreboard.sprt.verdict] if scoreboard.sprt else 0


def main() -> int:
    options, entrants = parse_options()
    for ending in signal.SIGTERM, signal.SIGHUP:  # the players have to be ended too
        if signal.getsignal(ending) == signal.SIG_DFL:
            signal.signal(ending, lambda number, _: sys.exit(128 + number))
    try:
        with ExitStack() as children:
            tables = [open_table(options, entrants, children) for _ in range(options.jobs)]
            if options.grade:
                return 0 if grade(tables, options.positions, options.seed, options.json) else 1
            return run_match(options, entrants, play_games(options, tables, children))
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:  # a reader that has seen enough, such as head
        return 1
    except EngineError as error:
        cause = f"the engine {error}"
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except MatchError as error:
        cause = str(error)
    print(f"ttt-match: {cause}", file=sys.stderr)
    return 1
