"""What the releases promised to keep, as their own programs answered: v1-* is from 1.0.0 (commit
c7cc4be), and v2-* from 2.0.0 (commit e97fb31).

Each *.txt in tests/data/compat is a transcript. The inputs stay within the promises, and every
output is the release's own. Nothing rewrites them: a failure is a broken promise, so change the
program. To see that they are the release's, run this with TTT_BUILD set to a build of that commit.

    $ COMMAND   a shell command; those of one file share a scratch folder
    > LINE      its input
    < LINE      its output, less info lines and the messages of errors; * is any one value
    ! STATUS    its exit status, if not 0
"""

import hashlib
import os
import re
import subprocess
import tempfile
import unittest

from tests.process.harness import BUILD, ROOT, TIMEOUT

RECORDED = ROOT / "tests/data/compat"
LINES = [set(line) for line in "123 456 789 147 258 369 159 357".split()]


def run(command, entries, folder):
    """The part of a command's output and status that is promised, as a transcript's lines."""
    environment = {**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}", "HOME": folder}
    done = subprocess.run(command, shell=True, input="".join(e + "\n" for e in entries).encode(),
                          capture_output=True, cwd=folder, env=environment, timeout=TIMEOUT)
    lines = [re.sub(r"^(error \S+|ERROR|UNKNOWN) .*", r"\1", line)
             for line in done.stdout.decode().split("\n")[:-1]
             if not line.startswith(("info ", "MESSAGE ", "DEBUG "))]
    status = [f"! {done.returncode}"] if done.returncode else []
    return [f"< {line}" if line else "<" for line in lines] + status


def cases(transcript):
    """Each command, with its input and the lines that it must give."""
    for case in re.split(r"^\$ ", transcript.read_text(), flags=re.MULTILINE)[1:]:
        command, *lines = case.splitlines()
        yield (command, [line[2:] for line in lines if line.startswith(">")],
               [line for line in lines if line.startswith(("<", "!"))])


def open_games(moves="", seen=None):
    """One way to reach each unfinished 3x3 position, as a string of cells."""
    seen = set() if seen is None else seen
    position = frozenset(moves[::2]), frozenset(moves[1::2])
    if position in seen or len(moves) == 9 or any(ln <= s for ln in LINES for s in position):
        return
    seen.add(position)
    yield moves
    for cell in "123456789":
        if cell not in moves:
            yield from open_games(moves + cell, seen)


def digest(games, seed, first, request):
    script = [f"set seed={seed}"]
    for moves in games:
        script += [f"new first={first} moves={','.join(moves)}", request]
    replies = run("ttt-engine", script, str(RECORDED))[2::2]
    return hashlib.sha256("\n".join(replies).encode()).hexdigest()[:16]


class Release(unittest.TestCase):
    maxDiff = None

    def replay(self, name):
        recorded = list(cases(RECORDED / name))
        self.assertTrue(recorded)
        with tempfile.TemporaryDirectory() as folder:
            for command, entries, expected in recorded:
                with self.subTest(command=command, entries=entries[:3]):
                    actual = run(command, entries, folder)
                    for index, (line, pattern) in enumerate(zip(actual, expected)):
                        if re.fullmatch(re.escape(pattern).replace(r"\*", r"\S+"), line):
                            actual[index] = pattern
                    self.assertEqual("\n".join(actual), "\n".join(expected))

    def test_replies_flags_and_statuses(self):
        self.replay("v1-engine.txt")

    def test_gomocup(self):
        self.replay("v1-gomocup.txt")
        self.replay("v2-gomocup.txt")

    def test_analysis(self):
        self.replay("v2-analysis.txt")

    def test_rules(self):
        self.replay("v2-rules.txt")

    def test_conversions(self):
        self.replay("v2-conversions.txt")

    def test_certificates(self):
        self.replay("v2-certificates.txt")

    def test_piped_games(self):
        self.replay("v1-piped-games.txt")

    def test_saved_games(self):
        self.replay("v1-saved-games.txt")
        self.replay("v2-saved-games.txt")

    def test_replies_in_every_3x3_position(self):
        games = list(open_games())
        self.assertEqual(len(games), 4520)
        rows = (RECORDED / "v1-3x3.tsv").read_text().splitlines()
        for *question, expected in (row.split("\t") for row in rows if not row.startswith("#")):
            with self.subTest(question=question):
                self.assertEqual(digest(games, *question), expected)
