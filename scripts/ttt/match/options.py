"""The command line."""

import argparse
import shlex
from pathlib import Path
from typing import Optional

from ..programs import VERSION, find_program
from .players import Entrant

LEVELS = ("random", "easy", "medium", "hard", "best", *"123456789")
RULES = ("freestyle", "exact", "renju")
GAMES, GAMES_WITH_SPRT = 100, 20_000
GRACE, GRACE_WITH_MOVETIME = 10.0, 1.0
MOST_JOBS = 64
MOST_ELO = 1000

USAGE = """%(prog)s [OPTION...] PLAYER PLAYER
       %(prog)s [OPTION...] --grade PLAYER"""

DESCRIPTION = """\
Plays two players against each other and prints the first one's score. Each opening is
played from both sides. A PLAYER is a level (random, easy, medium, hard, best, or 1 to 9)
or the command that starts a bot."""

BOTS = """\
A bot reads one request a line, and answers each with one line, which it must flush:

    set seed=N                      ok   before each game; any "set" may be refused
    new size=WxH k=K moves=5,1      ok   the game so far; x moves first
    move N                          ok   a move by either side, the bot's own too
    hint [movetime=MS] [nodes=N]    ok move=N

Cells count from 1, row by row from the top left. "new" has rule= unless it is freestyle.
Lines that start with "info " are skipped. A bot that gives any other answer, makes an
illegal move, crashes or overruns its time loses that game, and is started again.
This one takes the first free cell; try it with: ttt-match --size 3 easy 'python3 bot.py'

    import sys
    for line in sys.stdin:
        command, *words = line.split()
        if command == "new":
            game = dict(word.split("=") for word in words)
            taken = game["moves"].split(",")
        elif command == "move":
            taken += words
        free = (cell for cell in range(1, 677) if str(cell) not in taken)
        print(f"ok move={next(free)}" if command == "hint" else "ok", flush=True)
"""

Pair = tuple[Optional[int], Optional[int]]


def positive(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 0 < int(text) < 2 ** 64):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def for_each_player(text: str) -> Pair:
    """One number for both, or two with a comma between. An empty one leaves that player alone."""
    first, comma, second = text.partition(",")
    if not comma:
        return positive(text), positive(text)
    return positive(first) if first else None, positive(second) if second else None


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="ttt-match", usage=USAGE, description=DESCRIPTION,
                                     epilog=BOTS,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("players", nargs="*", help=argparse.SUPPRESS)
    parser.add_argument("--version", action="version", version=f"%(prog)s {VERSION}")
    parser.add_argument("--json", action="store_true", help="print the report as one JSON object")
    add = parser.add_argument_group("the game").add_argument
    add("--size", metavar="WxH", help="the board (default 15, or 3 with --grade)")
    add("-k", type=int, help="marks in a row that win (default as in the engine)")
    add("--rule", type=str.lower, choices=RULES, default=RULES[0], metavar="RULE",
        help="freestyle (the default), exact or renju")
    add("--seed", type=int, default=0, metavar="N", help="for openings and players (default 0)")
    add("--engine", default=find_program("ttt-engine"), metavar="PATH",
        help="plays the levels and referees")

    add = parser.add_argument_group("limits; A,B gives each player its own").add_argument
    for flag, metavar, text in (("--movetime", "MS", "for each move"),
                                ("--nodes", "N", "for each move, with repeatable results"),
                                ("--threads", "N", "sent once, as: set threads=N")):
        add(flag, type=for_each_player, default=(None, None), metavar=metavar, help=text)
    add("--grace", type=float, metavar="SECONDS", help="how long a bot may take beyond its "
        f"movetime (default {GRACE_WITH_MOVETIME:g}, or {GRACE:g} with no movetime)")

    group = parser.add_argument_group("the match")
    add, add_one_of = group.add_argument, group.add_mutually_exclusive_group().add_argument
    add("--games", type=int, metavar="N",
        help=f"an even number (default {GAMES}, or {GAMES_WITH_SPRT} with --sprt)")
    add("--sprt", type=float, nargs=2, metavar=("LOW", "HIGH"),
        help="stop once it is clear whether the first player gains LOW or HIGH Elo")
    add("-j", "--jobs", type=positive, default=1, metavar="N", help="games at once (default 1)")
    add_one_of("--opening", type=int, metavar="N",
               help="random first moves, chosen to be even (default k-1, at most 4)")
    add_one_of("--openings", type=Path, metavar="FILE",
               help="one a line: h8 i9, or Gomocup's offsets from the centre")
    add("--sgf", type=Path, metavar="FOLDER", help="save each game there; as .ttt unless k is 5")
    add("-v", "--verbose", action="store_true", help="give the score after each pair of games")

    add = parser.add_argument_group("grading").add_argument
    add("--grade", metavar="PLAYER", help="list its proved blunders, in place of a match")
    add("--positions", type=positive, default=100, metavar="N",
        help="the sample on boards larger than 3x3 (default %(default)s)")
    return parser


def make_entrant(text: str, index: int, options: argparse.Namespace) -> Entrant:
    level = text.lower() if text.lower() in LEVELS else None
    try:
        command = [options.engine] if level else shlex.split(text)
    except ValueError as error:
        raise ValueError(f"cannot read the command {text!r}: {error}") from None
    if not command:
        raise ValueError("a player is a level or a command, and cannot be empty")
    movetime = options.movetime[index]
    grace = options.grace or (GRACE_WITH_MOVETIME if movetime else GRACE)
    return Entrant(text, command, level, movetime, options.nodes[index], options.threads[index],
                   grace)


def check(options: argparse.Namespace) -> None:
    if len(options.players) != (2 if options.grade is None else 0):
        raise ValueError("give two players, or one after --grade")
    if options.grade is not None:
        for flag in "games", "sprt", "opening", "openings", "sgf":
            if getattr(options, flag) is not None:
                raise ValueError(f"--{flag} is for a match, and does not go with --grade")
    if options.games is not None and (options.games < 2 or options.games % 2):
        raise ValueError("--games must be even and at least 2: "
                         "each opening is played from both sides")
    if options.size is not None and not (options.size.isascii() and options.size.isalnum()):
        raise ValueError("--size must be WxH or one number")
    if options.sprt and not -MOST_ELO <= options.sprt[0] < options.sprt[1] <= MOST_ELO:
        raise ValueError(f"--sprt takes a lower and then a higher Elo, within {MOST_ELO} of 0")
    if options.grace is not None and not options.grace > 0:
        raise ValueError("--grace must be more than 0")
    if options.jobs > MOST_JOBS:
        raise ValueError(f"--jobs must be 1 to {MOST_JOBS}")


def parse_options() -> tuple[argparse.Namespace, list[Entrant]]:
    parser = make_parser()
    options = parser.parse_intermixed_args()
    try:
        check(options)
        entrants = [make_entrant(text, index, options)
                    for index, text in enumerate(options.players or [options.grade])]
    except ValueError as error:
        parser.error(str(error))
    options.size = options.size or ("15" if options.players else "3")
    options.games = options.games or (GAMES_WITH_SPRT if options.sprt else GAMES)
    options.seed %= 2 ** 64
    return options, entrants
