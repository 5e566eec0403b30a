"""Where the project's compiled programs are, and which version it is."""

import os
import shutil
import sys
from pathlib import Path

VERSION = Path(__file__).with_name("VERSION").read_text().strip()


def find_program(name: str) -> str:
    """In $TTT_BUILD if that is set; else beside the running script, in ../build, or on PATH."""
    if build := os.environ.get("TTT_BUILD"):
        return str(Path(build, name).resolve())
    home = Path(sys.argv[0]).resolve().parent
    for path in (home / name, home.parent / "build" / name):
        if shutil.which(path):
            return str(path)
    return name
