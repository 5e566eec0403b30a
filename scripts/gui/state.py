"""The files in which ttt keeps games and practice, as the page asks for them."""

import os
import re
import tempfile
from pathlib import Path

GAME = r"games/[0-9][\w.-]{0,42}\.ttt"


class State:
    """Only the names that ttt itself uses can be reached; any other is not found."""

    def __init__(self) -> None:
        base = Path(os.environ.get("XDG_STATE_HOME", ""))
        # The XDG base directory specification has a relative path ignored.
        self.folder = (base if base.is_absolute() else Path.home() / ".local/state") / "ttt"

    def path(self, name: str) -> Path:
        if not re.fullmatch(f"unfinished|practice|{GAME}", name, re.ASCII):
            raise FileNotFoundError(name)
        return self.folder / name

    def read(self, name: str) -> bytes:
        if name != "games":
            return self.path(name).read_bytes()
        names = (f"games/{game}" for game in os.listdir(self.folder / name))
        return "\n".join(game for game in names if re.fullmatch(GAME, game, re.ASCII)).encode()

    def write(self, name: str, content: bytes) -> None:
        """In one step, so that the file is whole whatever happens."""
        path = self.path(name)
        for folder in (self.folder, path.parent):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor, temporary = tempfile.mkstemp(prefix=".ttt-", dir=path.parent)
        try:
            with open(descriptor, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(descriptor)
            os.replace(temporary, path)
        except OSError:
            os.unlink(temporary)
            raise
