"""Flags, start-up and the exit status."""

import argparse
import re
import signal
import sys
import tkinter as tk
from dataclasses import replace
from pathlib import Path

from ..programs import find_program
from .files import FileError, Opened, open_game
from .game import FREESTYLE, GOMOKU_SIDE, LEVELS, RENJU, RULES, SIDE_LENGTHS, Game, Players
from .session import Session
from .view.window import Window

OLDEST_TK = 8.6  # Apple's 8.5 draws blank windows
MOST_SECONDS = 3600


def board_size(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"([0-9]+)(?:x([0-9]+))?", text.lower()):
        width, height = int(match[1]), int(match[2] or match[1])
        if width in SIDE_LENGTHS and height in SIDE_LENGTHS:
            return width, height
    raise argparse.ArgumentTypeError(f"{text!r} is not WxH or N, with sides from 3 to 26")


def seconds(text: str) -> float:
    if re.fullmatch(r"[0-9]*\.?[0-9]+", text) and 0 < float(text) <= MOST_SECONDS:
        return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not above 0 and at most {MOST_SECONDS}")


def parse_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="ttt-gui", description="Play tic-tac-toe in a window.")
    parser.add_argument("--vs-ai", action="store_true", help="play the computer, which is O")
    parser.add_argument("--level", type=str.lower, choices=LEVELS,
                        help="the computer's level (default: medium); implies --vs-ai")
    parser.add_argument("--first", type=str.lower, choices=("x", "o"),
                        help="who starts (default: X between people, O against the computer)")
    parser.add_argument("--size", type=board_size, metavar="WxH",
                        help="the board, from 3x3 (the default) to 26x26")
    parser.add_argument("-k", type=int, help="marks in a row that win "
                        "(default: the shorter side, at most 5)")
    parser.add_argument("--rule", type=str.lower, choices=RULES,
                        help="exact: a longer line does not win; renju: 15x15, with fouls for the "
                        "side that starts (default: freestyle)")
    parser.add_argument("--time", type=seconds, metavar="SECONDS",
                        help="how long the computer may think")
    parser.add_argument("--load", type=Path, metavar="FILE",
                        help="open a saved game, an SGF or psq file, or a list of moves")
    parser.add_argument("--seed", type=int, metavar="N", help="make the games repeatable")
    parser.add_argument("--engine", metavar="PATH", help="the engine to run")
    flags = parser.parse_args()
    if flags.load and {flags.size, flags.k, flags.rule, flags.first} != {None}:
        parser.error("a saved game has its own --size, -k, --rule and --first")
    return flags


def first_game(flags: argparse.Namespace) -> Opened:
    """A file decides the game, and the players too unless a flag names the opponent."""
    if flags.load:
        game, players, notes = open_game(flags.load)
    else:
        first = flags.first or ("o" if flags.level or flags.vs_ai else "x")
        side = GOMOKU_SIDE if flags.rule == RENJU else 3
        width, height = flags.size or (side, side)
        game = Game(width, height, flags.k, first, rule=flags.rule or FREESTYLE)
        players, notes = Players(), ""
    if flags.level or flags.vs_ai:
        players = replace(players, level=flags.level or players.level or "medium")
    return Opened(game, players, notes)


def fail(message: str) -> int:
    print(f"ttt-gui: {message}", file=sys.stderr)
    return 1


def main() -> int:
    flags = parse_flags()
    # Ctrl-C just ends the process: the engine leaves by itself once its output is closed.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if tk.TkVersion < OLDEST_TK:
        return fail(f"this Python has Tk {tk.TkVersion}, and the window needs {OLDEST_TK} or "
                    "later. Use a newer Python or, to play in this terminal, run ttt.")
    try:
        game, players, notes = first_game(flags)
        root = tk.Tk(className="ttt-gui")
    except FileError as error:
        return fail(str(error))
    except tk.TclError as error:
        return fail(f"cannot open a window: {error}. To play in this terminal, run ttt.")

    session = Session(root, flags.engine or find_program("ttt-engine"), flags.seed)
    session.seconds = flags.time
    window = Window(root, session, game, players)
    reported = ""

    def on_change() -> None:
        nonlocal reported
        window.refresh()
        if session.failure and session.failure != reported:
            fail(session.failure)
        reported = session.failure
        if session.failure and not session.has_started:
            root.after_idle(root.quit)  # there is no game to leave on the screen

    session.on_change = on_change
    session.perform(lambda: session.start(game, players, news=notes.strip()))
    root.protocol("WM_DELETE_WINDOW", root.quit)
    root.mainloop()
    session.close()
    return 1 if session.failure else 0
