"""Where the built programs are, two ways to drive the engine, and a folder for each test."""

import os
import re
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from scripts.ttt import client

ROOT = Path(__file__).resolve().parents[2]
BUILD = (ROOT / os.environ.get("TTT_BUILD", "build")).resolve()
ENGINE = BUILD / "ttt-engine"
REPL = BUILD / "ttt"
SANITIZED = os.environ.get("TTT_SANITIZED") == "1"
INSTRUMENTED = SANITIZED or any(BUILD.glob("obj/engine/*.gcno"))
TIMEOUT = 120  # seconds; only a hang should reach it, however busy the machine is


def fields(reply):
    """The key=value words of an ok reply, or {"error": code} for an error."""
    assert re.fullmatch(r"ok( \S+)*|error \S+ .+", reply), reply
    parsed = client.parse_reply(reply)
    return {"error": parsed.code} if parsed.code else parsed.fields


def run_engine(script, *flags, **options):
    """Pipes a script (bytes or str) through a new engine; the result holds bytes."""
    data = script.encode() if isinstance(script, str) else script
    options.setdefault("stdout", subprocess.PIPE)
    return subprocess.run(
        [ENGINE, *flags], input=data, stderr=subprocess.PIPE, timeout=TIMEOUT, **options
    )


def replies(*requests):
    """The lines with which a new engine answers these requests."""
    result = run_engine("".join(request + "\n" for request in requests))
    assert (result.returncode, result.stderr) == (0, b""), result
    return result.stdout.decode("ascii").splitlines()


def game_of(saved):
    """What `show` says after an engine has run a saved game, as the arguments of `new`."""
    done = run_engine(saved + "show\n", "--strict")
    assert done.returncode == 0, done
    shown = fields(done.stdout.decode().splitlines()[-1])
    keys = {"size": "size", "k": "k", "first": "first", "rule": "rule", "start": "board",
            "starter": "turn", "moves": "moves", "opening": "opening", "choices": "choices",
            **({"result": "result", "end": "end"} if "end" in shown else {})}
    return " ".join(f"{keys[key]}={shown[key]}" for key in keys if key in shown)


class Engine(client.Child):
    """A running engine to converse with line by line, for use in a `with` statement."""

    def __init__(self, *flags, **options):
        super().__init__([ENGINE, *flags], **options)

    def send(self, *requests):
        self.write("\n".join(requests))

    def line(self):
        """The next line of output."""
        line = self.read(time.monotonic() + TIMEOUT)
        assert line.isascii(), line
        return line

    def reply(self):
        """The fields of the next reply, after any info lines."""
        while (line := self.line()).startswith("info "):
            pass
        return fields(line)

    def ask(self, request):
        self.send(request)
        return self.reply()

    def exit_status(self):
        return self.process.wait(TIMEOUT)


class FolderCase(unittest.TestCase):
    """Each test has an empty folder of its own."""

    suffix = " with a space"

    def setUp(self):
        folder = tempfile.TemporaryDirectory(suffix=self.suffix)
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        """Writes bytes or str to a file in that folder, and returns its path."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path
