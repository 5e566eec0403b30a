"""Saves games. ttt-convert writes them; this adds what only a match knows."""

import re
import subprocess
import sys
from pathlib import Path
from typing import Iterable, Iterator

from ..programs import find_program
from .games import Game
from .referee import MatchError

SGF_K = 5
LAST_LINE = "# ttt-end\n"


def convert(game: Game, form: str, engine: str) -> str:
    saved = ("# ttt-game version=2\n# ttt-players opponent=human level=medium side=x\n"
             f"{game.request} first=x\n{LAST_LINE}")
    done = subprocess.run([find_program("ttt-convert"), "--to", form, "--engine", engine],
                          input=saved, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise MatchError(f"cannot save a game: {done.stderr.strip()}")
    return done.stdout


def plain(text: str) -> str:
    return re.sub("[^ -~]", "?", text)


def as_sgf(game: Game, engine: str) -> str:
    properties = {"PB": game.x, "PW": game.o}
    if game.fault:
        properties.update(RE="B+F" if game.result == "x" else "W+F", GC=game.fault)
    added = "".join(name + "[" + re.sub(r"[]\\]", r"\\\g<0>", plain(text)) + "]"
                    for name, text in properties.items())
    return convert(game, "sgf", engine).replace("GM[4]", "GM[4]" + added, 1)


def as_ttt(game: Game, engine: str) -> str:
    notes = {"x": game.x, "o": game.o, "forfeit": game.fault}
    added = "".join(f"# {name}: {plain(text)}\n" for name, text in notes.items() if text)
    return convert(game, "ttt", engine).replace(LAST_LINE, added + LAST_LINE)


def saving(games: Iterable[Game], folder: Path, most: int, k: int, engine: str) -> Iterator[Game]:
    """Passes the games on, and saves each under its number."""
    folder.mkdir(parents=True, exist_ok=True)
    if earlier := min(folder.glob("[0-9]*.*"), default=None):
        raise MatchError(f"{earlier} may be from an earlier match; give --sgf a new folder")
    if k != SGF_K:
        print("ttt-match: k is not 5, as SGF viewers expect, so the games are saved as .ttt files",
              file=sys.stderr)
    suffix, write = ("sgf", as_sgf) if k == SGF_K else ("ttt", as_ttt)
    for number, game in enumerate(games, 1):
        (folder / f"{number:0{len(str(most))}}.{suffix}").write_text(write(game, engine))
        yield game
