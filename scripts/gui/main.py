"""ttt-gui's flags, start-up and exit status."""

import argparse
import os
import re
import signal
import sys
import threading
import webbrowser
from pathlib import Path
from urllib.parse import quote

from ttt.client import Engine, EngineError
from ttt.programs import VERSION, find_program

from .bridge import MOST_BODY_BYTES, Bridge

LEVELS = ("random", "easy", "medium", "hard", "best", *"123456789")
MOST_SECONDS = 3600
MOST_THREADS = 64
DATA_LINE_BYTES = 4096


def board_size(text: str) -> str:
    if re.fullmatch(r"([0-9]+)(x[0-9]+)?", text.lower()):
        if all(3 <= int(side) <= 26 for side in text.lower().split("x")):
            return text.lower()
    raise argparse.ArgumentTypeError(f"{text!r} is not WxH or N, with sides from 3 to 26")


def seconds(text: str) -> float:
    if re.fullmatch(r"[0-9]*\.?[0-9]+", text) and 0 < float(text) <= MOST_SECONDS:
        return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not above 0 and at most {MOST_SECONDS}")


def parse_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="ttt-gui", description="Play tic-tac-toe in a browser.")
    parser.add_argument("--vs-ai", action="store_true", help="play the computer, which is O")
    parser.add_argument("--level", type=str.lower, choices=LEVELS,
                        help="the computer's level (default: medium); implies --vs-ai")
    parser.add_argument("--first", type=str.lower, choices=("x", "o"),
                        help="who starts (default: X between people, O against the computer)")
    parser.add_argument("--size", type=board_size, metavar="WxH",
                        help="the board, from 3x3 (the default) to 26x26")
    parser.add_argument("-k", type=int, help="marks in a row that win "
                        "(default: the shorter side, at most 5)")
    parser.add_argument("--rule", type=str.lower, choices=("freestyle", "exact", "renju"),
                        help="exact: a longer line does not win; renju: 15x15, with fouls for the "
                        "side that starts (default: freestyle)")
    parser.add_argument("--time", type=seconds, metavar="SECONDS",
                        help="how long the computer may think")
    parser.add_argument("--load", type=Path, metavar="FILE",
                        help="open a saved game, a record or a list of moves")
    parser.add_argument("--seed", type=int, metavar="N", help="make the games repeatable")
    parser.add_argument("--engine", metavar="PATH", help="the engine to run")
    parser.add_argument("--no-browser", action="store_true",
                        help="only print the page's address")
    parser.add_argument("--version", action="version", version=f"%(prog)s {VERSION}")
    flags = parser.parse_args()
    if flags.load and {flags.size, flags.k, flags.first} != {None}:
        parser.error("a saved game has its own --size, -k and --first")
    return flags


def first_game(flags: argparse.Namespace) -> str:
    """As the arguments of `new`."""
    keys = {"size": flags.size or ("15" if flags.rule == "renju" else None), "k": flags.k,
            "rule": flags.rule,
            "first": flags.first or ("o" if flags.level or flags.vs_ai else "x")}
    return " ".join(f"{key}={value}" for key, value in keys.items() if value is not None)


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MOST_BODY_BYTES + 1)
    except OSError as error:
        sys.exit(f"ttt-gui: cannot load {str(path)!r}: {error.strerror}")


def check_first_game(program: str, flags: argparse.Namespace, loaded: bytes) -> None:
    """So that a wrong flag or file ends the program with its cause, before any page is open."""
    requests = [f"data {quote(loaded[start:start + DATA_LINE_BYTES])}"
                for start in range(0, len(loaded), DATA_LINE_BYTES)]
    rule = f"rule={flags.rule}" if flags.rule else ""
    requests.append(f"read {rule}" if flags.load else f"new {first_game(flags)}")
    failing = f"cannot load {str(flags.load)!r}" if flags.load else "there is no such game"
    try:
        with Engine([program]) as engine:
            engine.greet()
            for request in requests:
                if (reply := engine.ask(request)).code:
                    sys.exit(f"ttt-gui: {failing}: {reply.refusal}")
    except EngineError as error:
        sys.exit(f"ttt-gui: the engine {error}")


def open_browser(address: str) -> None:
    if not webbrowser.open(address):
        print("ttt-gui: found no browser. Open the address above or, to play in this terminal, "
              "run ttt.", file=sys.stderr)


def main() -> None:
    flags = parse_flags()
    # Ctrl-C just ends the process: an engine leaves by itself once its output is closed.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    engine = flags.engine or find_program("ttt-engine")
    loaded = read_file(flags.load) if flags.load else b""
    check_first_game(engine, flags, loaded)
    has_computer = bool(flags.level or flags.vs_ai)
    config = {  # page/config.js explains each
        "game": first_game(flags), "mayTurn": has_computer and not flags.first,
        "loads": bool(flags.load), "rule": flags.rule or "", "computer": has_computer,
        "level": flags.level or "", "seconds": flags.time or 0,
        "seed": "" if flags.seed is None else str(flags.seed % 2**64),
        "threads": min(os.cpu_count() or 1, MOST_THREADS),
    }
    with Bridge(engine, config, loaded) as bridge:
        print(bridge.address(bridge.token), flush=True)
        if not flags.no_browser:  # some browsers return only when they are closed
            threading.Thread(target=open_browser, args=(bridge.address(bridge.tickets[0]),),
                             daemon=True).start()
        bridge.serve_while_wanted()
