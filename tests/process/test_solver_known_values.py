"""The solver against values from elsewhere: a reference solver's, and published ones."""

import csv
import unittest

from tests.process.harness import ROOT, Engine

with open(ROOT / "tests/data/solved-positions.tsv", newline="") as file:
    POSITIONS = list(csv.DictReader(file, delimiter="\t"))

PUBLISHED = {
    "draw": [(4, 4, 4), (5, 4, 4), (5, 5, 4), (6, 4, 4), (7, 4, 4), (6, 6, 5), (7, 7, 5)],
    "win": [(4, 3, 3), (26, 26, 3), (6, 5, 4), (5, 6, 4), (6, 6, 4), (8, 8, 4), (26, 5, 4),
            (13, 7, 4), (26, 26, 4)],
}


def set_up_request(row):
    board = row["board"]
    first = f" first={row['turn']}" if board.count("x") == board.count("o") else ""
    return f"new k={row['k']} board={board}{first}"


class KnownValues(unittest.TestCase):
    def set_up(self, engine, row):
        """Sets the row's position up and returns the value of each move."""
        self.assertEqual(engine.ask(set_up_request(row))["turn"], row["turn"])
        return dict(entry.split(":") for entry in row["moves"].split(","))

    def check_rows(self, engine, rows):
        for row in rows:
            with self.subTest(board=row["board"]):
                values = self.set_up(engine, row)
                solved = engine.ask("solve")
                self.assertEqual(solved["value"], row["value"])
                self.assertEqual(values[solved["move"]], row["value"])
                self.assertEqual(engine.ask("analyze")["values"], row["moves"])

    def solve_empty(self, engine, shape):
        engine.ask("new size={}x{} k={}".format(*shape))
        return engine.ask("solve")

    def test_solve_and_analyze_match_every_position(self):
        self.assertEqual(len(POSITIONS), 292)
        with Engine() as engine:
            self.check_rows(engine, POSITIONS)

    def test_ai_keeps_the_value_of_every_position(self):
        with Engine() as engine:
            for row in POSITIONS:
                with self.subTest(board=row["board"]):
                    values = self.set_up(engine, row)
                    self.assertEqual(values[engine.ask("ai")["move"]], row["value"])

    def test_the_smallest_table_and_unfinished_searches_change_nothing(self):
        with Engine() as engine:
            engine.ask("set hash=1")
            for start in range(0, len(POSITIONS), 30):
                engine.ask("new size=8")
                self.assertEqual(engine.ask(f"solve nodes={start * 99 + 1}"), {"value": "unknown"})
                engine.ask("new size=15")
                engine.send("solve", "stop")
                self.assertEqual([engine.reply(), engine.reply()], [{"value": "unknown"}, {}])
                self.check_rows(engine, POSITIONS[start:start + 30])

    def test_a_table_that_fills_up_only_slows_a_proof(self):
        with Engine() as engine:
            roomy = self.solve_empty(engine, (8, 4, 4))
            engine.ask("set hash=1")
            self.assertEqual(self.solve_empty(engine, (8, 4, 4)), roomy)
            self.assertEqual(roomy["value"], "draw")

    def test_published_values_of_empty_boards(self):
        with Engine() as engine:
            for value, shapes in PUBLISHED.items():
                for shape in shapes:
                    with self.subTest(shape=shape):
                        self.assertEqual(self.solve_empty(engine, shape)["value"], value)

    def test_long_lines_on_wide_boards_are_drawn_without_a_search(self):
        with Engine() as engine:
            for size, k in [(10, 8), (12, 8), (15, 10), (26, 12), (26, 26)]:
                with self.subTest(size=size, k=k):
                    engine.ask(f"new size={size} k={k}")
                    self.assertEqual(engine.ask("solve nodes=10000")["value"], "draw")

    def test_analyze_under_a_limit_gives_each_move_a_turn(self):
        with Engine() as engine:
            engine.ask("new size=15 moves=h8,a1,i8,a15,j8,o1")
            values = engine.ask("analyze nodes=1000000")["values"].split(",")
        self.assertIn("112:win", values)
        self.assertIn("116:win", values)
