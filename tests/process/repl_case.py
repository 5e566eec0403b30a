"""What the REPL's tests share: a scratch home, engines to order, and a piped game."""

import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

from tests.process.harness import ENGINE, REPL, TIMEOUT

REFUSAL = "That is not a valid move! Try again."
X_WINS = ("1", "4", "2", "5", "3")
DRAW = ("1", "2", "3", "5", "4", "6", "8", "7", "9")
TWO_THREES = "moves h9 g7 h10 f6 i8 e5 j8 o1"  # X would make them at h8, in line with O's three


def lines(*entries):
    return "".join(entry + "\n" for entry in entries).encode()


def last_board(output):
    """The 3x3 board that was drawn last, as "X23/4O6/789"."""
    rows = re.findall(r"^ +\W?(\w)\W? +\| +\W?(\w)\W? +\| +\W?(\w)\W?$", output, re.MULTILINE)
    return "/".join("".join(row) for row in rows[-3:])


def process_state(*pids):
    """The state letter from ps of each process that has not ended."""
    ps = subprocess.run(["ps", "-o", "stat=", "-p", ",".join(map(str, pids))],
                        capture_output=True, text=True)
    return "".join(state[0] for state in ps.stdout.split()).replace("Z", "")


class ReplCase(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.home = Path(scratch.name).resolve()
        unwanted = ("NO_COLOR", "XDG_STATE_HOME", "COLUMNS", "LINES", "ENV")
        self.env = {name: value for name, value in os.environ.items() if name not in unwanted}
        self.env.update(HOME=str(self.home), TERM="xterm", LC_ALL="C", INPUTRC=os.devnull)

    def run_repl(self, script, *flags, program=REPL, **options):
        """Pipes bytes through the REPL; the result holds text."""
        options = {"stdout": subprocess.PIPE, "cwd": self.home, "env": self.env, **options}
        done = subprocess.run(
            [program, *flags], input=script, stderr=subprocess.PIPE, timeout=TIMEOUT, **options
        )
        done.stdout = (done.stdout or b"").decode()
        done.stderr = done.stderr.decode()
        return done

    def play(self, *entries, flags=(), **options):
        """The output of a piped game, which must end well."""
        done = self.run_repl(lines(*entries), *flags, **options)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertTrue(done.stdout.endswith("Goodbye!\n"), done.stdout)
        return done.stdout

    def script_engine(self, commands, name="engine"):
        """The flags for an engine that is a shell script; engine_pids lists the runs of all."""
        path = self.home / name
        pids = shlex.quote(str(self.home / "engine.pids"))
        path.write_text(f"#!/bin/sh\necho $$ >>{pids}\n{commands}\n")
        path.chmod(0o755)
        return ("--engine", str(path))

    def watched_engine(self):
        return self.script_engine(f"exec {shlex.quote(str(ENGINE))}")

    def relayed_engine(self, *fault):
        """The real engine behind relay.py, which explains `fault`; requests lists what it got."""
        log = self.home / "requests"
        log.write_text("")
        words = [sys.executable, "-S", Path(__file__).with_name("relay.py"), ENGINE, log, *fault]
        return self.script_engine("exec " + shlex.join(str(word) for word in words))

    def requests(self):
        return (self.home / "requests").read_text().splitlines()

    def engine_pids(self):
        path = self.home / "engine.pids"
        return [int(word) for word in path.read_text().split()] if path.exists() else []

    def wait_until(self, condition):
        deadline = time.monotonic() + TIMEOUT
        while not condition():
            self.assertLess(time.monotonic(), deadline, "the condition never came true")
            time.sleep(0.005)

    def assert_no_engine_stays(self):
        self.assertTrue(self.engine_pids())
        self.wait_until(lambda: not process_state(*self.engine_pids()))
