"""What each level does, and that each beats the one below."""

import unittest
from collections import Counter

from tests.process.matches import tally
from tests.process.harness import Engine, fields, replies


def choices(level, game, seeds=60, limit=""):
    """How often each move is chosen, over many seeds."""
    requests = [f"new {game}"]
    for seed in range(seeds):
        requests += [f"set seed={seed}", f"hint level={level} {limit}"]
    return Counter(int(fields(reply)["move"]) for reply in replies(*requests)[2::2])


class LevelTest(unittest.TestCase):
    def test_random_gives_each_free_cell_the_same_chance(self):
        counts = choices("random", "board=xx./oo./...", seeds=2000)
        self.assertEqual(set(counts), {3, 6, 7, 8, 9})
        self.assertTrue(all(340 < count < 460 for count in counts.values()), counts)

    def test_a_win_comes_before_a_block(self):
        for level in "easy", "medium", "best":
            with self.subTest(level):
                self.assertEqual(set(choices(level, "board=xx./oo./...")), {3})
                game = "size=26 moves=1,676,28,675,55,674,109,673"
                self.assertEqual(set(choices(level, game, 5, "nodes=1")), {82})

    def test_easy_often_misses_a_block(self):
        self.assertLess(choices("easy", "board=xx./.o./...")[3], 30)

    def test_medium_and_best_block(self):
        for level in "medium", "best":
            with self.subTest(level):
                self.assertEqual(set(choices(level, "board=xx./.o./...")), {3})
                game = "size=26 moves=1,676,28,675,55,674,109"
                self.assertEqual(set(choices(level, game, 5, "nodes=1")), {82})

    def test_medium_can_be_forked_and_best_cannot(self):
        corners = {3, 7}  # either lets x block with a fork
        self.assertTrue(corners & set(choices("medium", "board=x../.o./..x")))
        self.assertFalse(corners & set(choices("best", "board=x../.o./..x")))

    def test_best_opens_in_the_middle_and_the_seed_picks_among_equals(self):
        self.assertEqual(set(choices("best", "size=15", 10, "nodes=500")), {113})
        self.assertEqual(set(choices("best", "size=20", 40, "nodes=500")), {190, 191, 210, 211})

    def test_the_seed_varies_the_games(self):
        games = {replies(f"set seed={seed}", "new size=15 moves=h8", *["ai nodes=3000"] * 9)[-1]
                 for seed in range(20)}
        self.assertGreaterEqual(len(games), 15)

    def test_hard_is_the_seventh_rung(self):
        game = "size=9 moves=e5,f6,d6"
        self.assertEqual(choices("hard", game, 10), choices("7", game, 10))

    def test_best_plays_whole_games_on_odd_shapes(self):
        for shape in "size=26x3 k=3", "size=3x26 k=5", "size=26x4 k=26", "size=13 k=13":
            with self.subTest(shape), Engine() as engine:
                state = engine.ask(f"new {shape}")
                while state.get("result") == "none":
                    state = engine.ask("ai nodes=200")
                self.assertEqual(state.get("result"), "x" if "k=3" in shape else "draw")


class LadderTest(unittest.TestCase):
    def test_each_level_clearly_beats_the_one_below(self):
        for size, k in (7, 4), (9, 5), (19, 6):
            for *players, games in ("easy", "random", 20), ("medium", "easy", 40), (
                    "best", "medium", 20):
                with self.subTest(size=size, players=players):
                    won, _, drawn = tally(
                        *players, f"--size={size}", f"-k{k}", f"--games={games}", "--nodes=3000",
                        "--opening=2",
                    )
                    self.assertGreaterEqual(won + drawn / 2, 0.7 * games)

    def test_each_rung_beats_the_one_two_below(self):
        for rung in range(3, 10):
            with self.subTest(rung):
                won, lost, _ = tally(str(rung), str(rung - 2), "--games=24", "--opening=0",
                                     "--nodes=3000")
                self.assertGreater(won, 2 * lost)

    def test_blunders_on_3x3_fall_with_each_rung(self):
        # Each has one move that does not lose: a block, or the parry of a fork.
        games = {"moves=1,5,2": 3, "moves=1": 5, "moves=5,1,3": 7, "moves=9": 5}
        sound = [sum(choices(rung, game, 600)[move] for game, move in games.items())
                 for rung in range(1, 10)]
        self.assertEqual(sound, sorted(set(sound)))
        self.assertLess(sound[0], 0.3 * 2400)
        self.assertGreater(sound[-1], 0.99 * 2400)

    def test_best_sets_problems_in_a_drawn_game(self):
        # Playing the proof's own move wins one game in twelve.
        won, lost, _ = tally("best", "medium", "--size=7", "--games=40", "--opening=0")
        self.assertEqual(lost, 0)
        self.assertGreaterEqual(won, 7)

    def test_best_makes_headway_with_a_long_line(self):
        self.assertEqual(tally("best", "random", "--size=20", "-k9", "--games=4", "--nodes=500"),
                         (4, 0, 0))
