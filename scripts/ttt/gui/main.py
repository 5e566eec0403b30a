"""Flags, start-up and the exit status."""

import argparse
import re
import signal
import sys
import tkinter as tk

from ..programs import find_program
from .game import LEVELS, SIDE_LENGTHS, Game
from .session import COMPUTER, Session
from .window import Window


def board_size(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"([0-9]+)(?:x([0-9]+))?", text.lower()):
        width, height = int(match[1]), int(match[2] or match[1])
        if width in SIDE_LENGTHS and height in SIDE_LENGTHS:
            return width, height
    raise argparse.ArgumentTypeError(f"{text!r} is not WxH or N, with sides from 3 to 26")


def parse_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="ttt-gui", description="Play tic-tac-toe in a window.")
    parser.add_argument("--vs-ai", action="store_true", help="play the computer, which is O")
    parser.add_argument("--level", type=str.lower, choices=LEVELS,
                        help="the computer's level (default: medium); implies --vs-ai")
    parser.add_argument("--first", type=str.lower, choices=("x", "o"),
                        help="who starts (default: X between people, O against the computer)")
    parser.add_argument("--size", type=board_size, default=(3, 3), metavar="WxH",
                        help="the board, from 3x3 (the default) to 26x26")
    parser.add_argument("-k", type=int, help="marks in a row that win "
                        "(default: the shorter side, at most 5)")
    parser.add_argument("--seed", type=int, metavar="N", help="make the games repeatable")
    parser.add_argument("--engine", metavar="PATH", help="the engine to run")
    return parser.parse_args()


def main() -> int:
    flags = parse_flags()
    level = flags.level or ("medium" if flags.vs_ai else None)
    width, height = flags.size
    game = Game(width, height, flags.k, flags.first or (COMPUTER if level else "x"))
    # Ctrl-C just ends the process: the engine leaves by itself once its output is closed.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        root = tk.Tk(className="ttt-gui")
    except tk.TclError as error:
        print(f"ttt-gui: cannot open a window: {error}. To play in this terminal, run ttt.",
              file=sys.stderr)
        return 1

    session = Session(root, flags.engine or find_program("ttt-engine"), level, flags.seed)
    window = Window(root, session, game)
    reported = ""

    def on_change() -> None:
        nonlocal reported
        window.refresh()
        if session.failure and session.failure != reported:
            print(f"ttt-gui: {session.failure}", file=sys.stderr)
        reported = session.failure
        if session.failure and not session.position:
            root.after_idle(root.quit)  # there is no game to leave on the screen

    session.on_change = on_change
    session.new_game(game)
    root.protocol("WM_DELETE_WINDOW", root.quit)
    root.mainloop()
    session.close()
    return 1 if session.failure else 0
