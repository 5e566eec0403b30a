"""A reply depends on the request, the settings and the game, and on nothing that came before."""

import unittest

from tests.process.harness import ROOT, fields, replies


def cases():
    """The blocks of the search script, each of which begins with its own set and new."""
    blocks = (ROOT / "tests/data/searches.txt").read_text().split("\n\n")[1:]
    return [block.splitlines() for block in blocks]


class Repeatability(unittest.TestCase):
    def test_a_case_gives_alone_what_it_gives_after_the_others(self):
        together = replies(*(request for case in cases() for request in case))
        alone = [reply for case in cases() for reply in replies(*case)]
        self.assertEqual(together, alone)
        self.assertEqual([reply for reply in alone if not reply.startswith("ok ")], [])

    def test_hint_names_the_move_that_ai_plays(self):
        for setting, game, *_ in cases():
            for level in ("random", "easy", "medium", "best"):
                with self.subTest(game=game, level=level):
                    words = f"level={level} nodes=2000"
                    *_, hint, ai = replies(setting, game, f"hint {words}", f"ai {words}")
                    self.assertEqual(fields(hint)["move"], fields(ai)["move"])
