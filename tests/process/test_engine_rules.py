"""The rules exact and renju. In renju-fouls.tsv, two independent programs agree on every row."""

import csv
import unittest

from tests.process.harness import ROOT, Engine, fields, replies

LEVELS = ("random", "easy", "medium", "best", "1", "5", "9")
SIX = "size=15 moves=a1,a15,b1,c15,c1,e15,e1,g15,f1,i15"  # x makes six at d1
# o has a four, and x could only block it at h8, with a double three.
FOUL_BLOCK = "size=15 moves=h9,g7,h10,f6,i8,e5,j8,o1,c3,d4"


class RulesTest(unittest.TestCase):
    def test_every_foul_is_left_out_and_refused(self):
        with open(ROOT / "tests/data/renju-fouls.tsv", newline="") as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        self.assertEqual(len(rows), 300)
        with Engine() as engine:
            for row in rows:
                engine.ask(f"new rule=renju board={row['board']}")
                marks = row["board"].replace("/", "")
                free = [str(cell) for cell, mark in enumerate(marks, 1) if mark == "."]
                legal = engine.ask("legal")["moves"].split(",")
                fouls = [cell for cell in free if cell not in legal]
                self.assertEqual(",".join(fouls), row["forbidden"], row["board"])
                for cell in fouls:
                    self.assertEqual(engine.ask(f"move {cell}"), {"error": "forbidden"})
                self.assertIn(engine.ask("hint nodes=300")["move"], legal)

    def test_the_foul_is_named(self):
        for game, cell, foul in [
            (SIX, "d1", "an overline"),
            ("size=15 moves=a1,a15,c1,c15,e1,e15,g1,g15", "d1", "a double four"),
            (FOUL_BLOCK, "h8", "a double three"),
        ]:
            self.assertRegex(replies(f"new rule=renju {game}", f"move {cell}")[1],
                             f"^error forbidden .* {foul}$")

    def test_a_fork_that_is_a_foul_needs_no_parry(self):
        game = "size=15 moves=a1,a15,c1,c15,e1,o15,g1"
        self.assertEqual(replies(f"new {game}", "explain d1")[1], "ok reason=parry cells=214")
        self.assertEqual(replies(f"new {game} rule=renju", "explain d1")[1],
                         "ok reason=none cells=")

    def test_a_longer_line_wins_by_the_rule_and_the_side(self):
        second = SIX.replace("moves=", "moves=o8,")
        for rule, game, result in [
            ("freestyle", SIX, "x"), ("exact", SIX, "none"), ("exact", second, "none"),
            ("renju", second, "o"), ("renju", f"first=o {second}", "x"),
        ]:
            with self.subTest(rule=rule, game=game):
                state = fields(replies(f"new rule={rule} {game}", "move d1")[1])
                self.assertEqual(state["result"], result)

    def test_when_the_only_block_is_a_foul_every_level_plays_on_and_loses(self):
        with Engine() as engine:
            for level in LEVELS:
                with self.subTest(level):
                    engine.ask(f"new rule=renju {FOUL_BLOCK}")
                    self.assertEqual(engine.ask("solve nodes=100000")["value"], "loss")
                    self.assertNotEqual(engine.ask(f"ai level={level} nodes=2000")["move"], "113")
                    self.assertEqual(engine.ask("ai nodes=1")["result"], "o")

    def test_a_side_with_only_fouls_passes_and_the_other_plays_on(self):
        with Engine() as engine:
            engine.ask("new rule=renju board=oxx.oxo/ooooxox/xxx.xxo/xoxoxxx/xoxoooo")
            self.assertEqual(engine.ask("solve"), {"value": "win", "move": "4"})
            self.assertEqual(engine.ask("evaluate")["lines"], "4,pass,18")
            self.assertEqual(engine.ask("perft 3")["o"], "1")
            self.assertEqual(engine.ask("move 4")["result"], "none")
            self.assertEqual(engine.ask("legal"), {"moves": ""})
            self.assertEqual(engine.ask("analyze"), {"values": "pass:loss"})
            self.assertEqual(engine.ask("solve"), {"value": "loss", "move": "pass"})
            for level in LEVELS:
                self.assertEqual(engine.ask(f"hint level={level}"), {"move": "pass"})
            self.assertEqual(engine.ask("ai")["move"], "pass")
            self.assertEqual(engine.ask("ai")["result"], "o")
            self.assertEqual(engine.ask("review")["grades"], "good,good,good")

    def test_free_set_ups_are_solved_for_the_side_that_is_named(self):
        for game, value in [
            ("board=xx./x../... turn=o", "loss"), ("board=xx./x../... turn=x", "win"),
            ("board=.../.../... turn=o", "draw"), ("board=o../.../..o turn=x", "loss"),
            ("board=xxx.xx./......./....... rule=renju turn=x first=o", "win"),
            ("board=xxx.xx./ooxooxo/oxooxoo rule=renju turn=x", "draw"),
        ]:
            with self.subTest(game):
                self.assertEqual(fields(replies(f"new {game}", "solve")[1])["value"], value)
