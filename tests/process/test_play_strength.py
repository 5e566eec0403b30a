"""A floor under the heuristic search, which a broken evaluation or move order falls through."""

import random
import unittest

from tests.process.harness import Engine

GAMES = 100
PLIES = 20
CENTRE = [f"{column}{row}" for column in "efghijk" for row in range(5, 12)]


def wins_quickly(engine, seed):
    opening = ",".join(random.Random(seed).sample(CENTRE, 3 + seed % 2))
    engine.ask(f"set seed={seed}")
    state = engine.ask(f"new size=15 moves={opening}")
    side = state["turn"]
    for _ in range(PLIES):
        if state["result"] == "none":
            state = engine.ask("ai nodes=1000" if state["turn"] == side else "ai level=medium")
    return state["result"] == side


class StrengthTest(unittest.TestCase):
    def test_best_beats_medium_quickly_on_few_nodes(self):
        # Nearly any search beats medium in the end, so the test is how soon. It wins 85 of
        # these games in time, and 64 with a policy of 0.
        with Engine() as engine:
            wins = sum(wins_quickly(engine, seed) for seed in range(GAMES))
        self.assertGreaterEqual(wins, 0.75 * GAMES)
