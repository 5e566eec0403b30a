"""A private X server, real input through xdotool, and ttt-gui as a process on it."""

import atexit
import functools
import os
import subprocess
import sys
import time
import unittest

from tests.process.harness import TIMEOUT


@functools.cache
def display():
    """Starts the server on first use. It outlives every test, as Tk's connection to it does."""
    if sys.platform == "darwin":
        raise unittest.SkipTest("Tk does not use X on macOS")
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "2048x1536x24", "-dpi", "96",
         "-nolisten", "tcp", "-noreset"],
        stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    atexit.register(server.communicate)
    atexit.register(server.terminate)
    return f":{int(server.stdout.readline())}"


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True,
                          env={**os.environ, "DISPLAY": display()}, timeout=TIMEOUT).stdout


def wait_for(condition, describe=lambda: ""):
    deadline = time.monotonic() + TIMEOUT
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting: {describe()}"
        time.sleep(0.01)
    return result


class Gui:
    """For use in a `with` statement. It is watched through its title, as a task bar would."""

    def __init__(self, *command, settings=(), **options):
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True,
                                        env={**os.environ, "DISPLAY": display(), **dict(settings)},
                                        **options)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.__exit__(*exception)

    def expect(self, headline):
        def find():
            assert self.process.poll() is None, self.process.stderr.read()
            return xdotool("search", "--onlyvisible", "--name", f"^{headline} - Tic-Tac-Toe$")

        self.window = wait_for(find, lambda: headline).split()[0]

    def press(self, *keys):
        xdotool("windowfocus", "--sync", self.window, "key", *keys)

    def size(self):
        geometry = xdotool("getwindowgeometry", self.window).split()[-1]
        return tuple(map(int, geometry.split("x")))

    def finish(self):
        """The exit status, and what was written to stderr."""
        errors = self.process.communicate(timeout=TIMEOUT)[1]
        return self.process.returncode, errors
