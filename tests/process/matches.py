"""Runs scripts/match."""

import re
import subprocess
import sys

from tests.process.harness import ENGINE, ROOT, TIMEOUT


def run_match(*arguments):
    return subprocess.run(
        [sys.executable, ROOT / "scripts" / "match", "--engine", ENGINE, *arguments],
        capture_output=True, text=True, timeout=5 * TIMEOUT,
    )


def tally(*arguments):
    """The first player's wins, losses and draws."""
    result = run_match(*arguments)
    assert (result.returncode, result.stderr) == (0, ""), result
    return tuple(map(int, re.search(r"(\d+) won, (\d+) lost, (\d+) drawn", result.stdout).groups()))
