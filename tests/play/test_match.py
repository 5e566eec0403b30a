"""scripts/match."""

import re
import shlex
import sys
import tempfile
import unittest
from pathlib import Path

from tests.play.matches import run_match, tally
from tests.support.harness import ENGINE


def fake_engine(reply):
    code = f"import sys\nfor line in sys.stdin: print({reply!r}, flush=True)"
    return shlex.join([sys.executable, "-c", code])


class MatchTest(unittest.TestCase):
    def requests_seen(self, *arguments):
        with tempfile.TemporaryDirectory() as folder:
            log = Path(folder) / "requests"
            # Each request is logged before the engine sees it, so the log is whole at the end.
            relay = 'while read -r line; do echo "$line" >>"$0"; echo "$line"; done | "$1"'
            tally(shlex.join(["sh", "-c", relay, str(log), str(ENGINE)]), "random", *arguments)
            return log.read_text().splitlines()

    def test_perfect_players_draw(self):
        result = run_match("best", "BEST", "--size=3", "--opening=0", "--games=4")
        self.assertEqual(
            result.stdout,
            "best against BEST: 0 won, 0 lost, 4 drawn; "
            "score 50.0% (95% interval 25.5% to 74.5%)\n",
        )

    def test_the_score_is_the_first_players(self):
        result = run_match("random", "medium", "--games=10")
        self.assertIn("0 won, 10 lost, 0 drawn; score 0.0% (95% interval 0.0% to 27.8%)",
                      result.stdout)

    def test_a_level_against_itself_wins_as_often_as_it_loses(self):
        won, lost, _ = tally("easy", "easy", "--size=7", "-k4", "--games=20")
        self.assertEqual((won, lost), (10, 10))

    def test_each_opening_is_played_twice_and_the_seed_chooses_it(self):
        arguments = "--size=9x8", "-k4", "--games=6", "--opening=3", "--nodes=50"
        requests = self.requests_seen(*arguments)
        games = [request for request in requests if request.startswith("new")]
        self.assertEqual(games[0::2], games[1::2])
        self.assertEqual(len(set(games)), 3)
        self.assertTrue(all(re.fullmatch(r"new size=9x8 k=4 moves=\d+,\d+,\d+", g) for g in games))
        self.assertIn("hint nodes=50", requests)
        self.assertEqual(self.requests_seen(*arguments), requests)
        self.assertNotEqual(self.requests_seen(*arguments, "--seed=1"), requests)

    def test_faults_are_named(self):
        for arguments, cause in [
            (["best", "/no/such/engine"], "cannot start /no/such/engine"),
            (["best", "true"], "true ended without answering"),
            (["best", ""], "cannot be empty"),
            (["best", "'open"], "cannot read the command"),
            (["easy", fake_engine("hello")], "with 'hello'"),
            (["easy", fake_engine("ok")], "answered 'hint' with 'ok'"),
            (["easy", fake_engine("ok move=999")], "chose '999'"),
            (["easy", "easy", "--size=99"], "bad-argument"),
            (["easy", "easy", "--size=3 k=3"], "--size must be"),
            (["easy", "easy", "--games=3"], "--games must be even"),
            (["easy", "easy", "--size=3", "--opening=5"], "--opening must be 0 to 4"),
        ]:
            with self.subTest(cause):
                result = run_match(*arguments)
                self.assertNotEqual(result.returncode, 0)
                self.assertIn(cause, result.stderr)
                self.assertNotIn("Traceback", result.stderr)
                self.assertEqual(result.stdout, "")
