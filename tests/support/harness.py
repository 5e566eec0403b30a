"""Where the built programs are, and two ways to drive the engine."""

import os
import select
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = (ROOT / os.environ.get("TTT_BUILD", "build")).resolve()
ENGINE = BUILD / "ttt-engine"
REPL = BUILD / "ttt"
SANITIZED = os.environ.get("TTT_SANITIZED") == "1"
TIMEOUT = 120  # seconds; only a hang should reach it, however busy the machine is


def fields(reply):
    """The key=value words of an ok reply, or {"error": code} for an error."""
    status, *words = reply.split(" ")
    if status == "error":
        return {"error": words[0]}
    assert status == "ok", reply
    return dict(word.split("=", 1) for word in words)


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


class Engine:
    """A running engine to converse with, for use in a `with` statement."""

    def __init__(self, *flags, **options):
        self.process = subprocess.Popen(
            [ENGINE, *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options
        )
        self.unread = b""

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.__exit__(*exception)

    def send(self, *requests):
        self.process.stdin.write("".join(request + "\n" for request in requests).encode())
        self.process.stdin.flush()

    def line(self):
        """The next line of output."""
        while b"\n" not in self.unread:
            if not select.select([self.process.stdout], [], [], TIMEOUT)[0]:
                raise TimeoutError("the engine does not answer")
            data = os.read(self.process.stdout.fileno(), 65536)
            if not data:
                raise EOFError("the engine has closed its output")
            self.unread += data
        line, self.unread = self.unread.split(b"\n", 1)
        return line.decode("ascii")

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
