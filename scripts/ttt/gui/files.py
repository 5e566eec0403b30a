"""Games in files. ttt-convert reads and writes every format; only saved games are known here."""

import subprocess
from pathlib import Path
from typing import NamedTuple

from ..programs import find_program
from .game import LEVELS, Fields, Game, Players, one_of, parse_game

CONVERTER = "ttt-convert"
SECONDS_TO_CONVERT = 20


class FileError(Exception):
    """The text is a sentence for the player."""


class Opened(NamedTuple):
    game: Game
    players: Players
    notes: str  # on what was left out, such as variations


def convert(verb: str, path: Path, arguments: list[str], text: str = "") -> tuple[str, str]:
    """What the converter printed, and its notes."""
    try:
        done = subprocess.run([find_program(CONVERTER), *arguments], input=text, text=True,
                              errors="replace", capture_output=True, timeout=SECONDS_TO_CONVERT)
    except OSError as error:
        raise FileError(f"Cannot {verb} files without {CONVERTER}: {error.strerror}.") from error
    except subprocess.TimeoutExpired as error:
        raise FileError(f"Cannot {verb} {path.name}: it takes too long.") from error
    # The panel is narrow, so the folder must not crowd out the cause.
    notes = [line.removeprefix(f"{CONVERTER}: ").replace(str(path), path.name).rstrip(".")
             for line in done.stderr.splitlines()]
    if done.returncode:
        raise FileError(f"Cannot {verb}: {'; '.join(notes) or CONVERTER + ' failed'}.")
    return done.stdout, "".join(f" Note: {note}." for note in notes)


def keys_after(start: str, text: str) -> Fields:
    return dict(word.split("=", 1) for line in text.splitlines() if line.startswith(start)
                for word in line.removeprefix(start).split())


def open_game(path: Path) -> Opened:
    path = path.absolute()  # so that "-" is a file too
    text, notes = convert("open", path, ["--to", "ttt", "--", str(path)])
    try:
        new, who = keys_after("new ", text), keys_after("# ttt-players ", text)
        level = one_of(who["level"], *LEVELS) if who["opponent"] == "computer" else None
        return Opened(parse_game(new, new.get("board", "")),
                      Players(level, one_of(who["side"], "x", "o")), notes)
    except (KeyError, ValueError) as error:
        raise FileError(f"Cannot open {path.name}: {CONVERTER} printed no game.") from error


def save_game(path: Path, game: Game, players: Players) -> str:
    """The name chooses the format. Returns the converter's notes."""
    if path.suffix.lower() == ".sgf" and game.has_stones and game.first == "o":
        game = game.with_marks_swapped()  # Black is x there, and here whichever side began
    opponent = "computer" if players.level else "human"
    text = ("# ttt-game version=1\n"
            f"# ttt-players opponent={opponent} level={players.level or 'medium'} "
            f"side={players.side}\n{game.request()}\n# ttt-end\n")
    return convert("save", path, ["--output", str(path)], text)[1]
