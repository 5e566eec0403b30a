"""Searches on several threads. Their results vary, so these check only what must always hold.

CI also runs this file under ThreadSanitizer, whose reports show in the exit status.
"""

import random
import unittest
from contextlib import contextmanager
from pathlib import Path

from tests.process.harness import Engine, replies

QUIET = "new size=15 moves=a1,h8,o15"  # no search of it ends by itself
FOR_EVER = "movetime=100000000"


class Threads(unittest.TestCase):
    @contextmanager
    def engine(self, threads=2):
        with Engine() as engine:
            self.assertEqual(engine.ask(f"set threads={threads} hash=4")["threads"], str(threads))
            yield engine
            engine.ask("quit")
            self.assertEqual(engine.exit_status(), 0)

    def test_games_are_legal_under_each_rule(self):
        for rule in "freestyle", "exact", "renju":
            with self.subTest(rule), self.engine() as engine:
                state = engine.ask(f"new size=11 rule={rule} moves=c3,f6,c8")
                for _ in range(12):
                    if state["result"] == "none":
                        legal = engine.ask("legal")["moves"].split(",")
                        state = engine.ask("ai nodes=8000")
                        self.assertIn(state["move"], legal)

    def test_evaluate_gives_distinct_moves_in_order_with_legal_lines(self):
        with self.engine(3) as engine:
            engine.ask(QUIET)
            ranking = engine.ask("evaluate top=3 nodes=40000")
            moves, lines = ranking["moves"].split(","), ranking["lines"].split("/")
            scores = [int(score) for score in ranking["scores"].split(",")]
            self.assertEqual((len(set(moves)), scores), (3, sorted(scores, reverse=True)))
            self.assertEqual([line.split(",")[0] for line in lines], moves)
            for line in lines:
                self.assertNotIn("error", engine.ask(f"{QUIET},{line}"))

    def test_proved_values_are_those_of_one_thread(self):
        games = ["new size=5 k=4 moves=13,7", "new size=6x5 k=4 moves=16,1", "new size=7x3 k=3",
                 "new size=15 moves=h8,a1,i9,a15,j10,o1"]
        with self.engine() as engine:
            for game in games:
                with self.subTest(game):
                    value = replies(game, "solve")[1].split()[1].removeprefix("value=")
                    engine.ask(game)
                    self.assertEqual(engine.ask("solve")["value"], value)
                    self.assertIn(engine.ask("evaluate nodes=20000")["values"], (value, "unknown"))

    def test_limits_end_a_search(self):
        with self.engine() as engine:
            engine.ask(QUIET)
            for search, key in ("hint", "move"), ("evaluate", "moves"), ("solve", "value"):
                for limit in "nodes=1", "nodes=40000", "movetime=1", "movetime=100":
                    with self.subTest(search=search, limit=limit):
                        self.assertIn(key, engine.ask(f"{search} {limit}"))

    def test_stop_ends_a_search_that_is_under_way(self):
        with self.engine() as engine:
            engine.ask("set info=on")
            for search, key in ("ai", "move"), ("evaluate top=2", "moves"), ("solve", "value"):
                with self.subTest(search):
                    engine.ask(QUIET)
                    engine.send(f"{search} {FOR_EVER}")
                    while int(engine.line().split()[1].removeprefix("nodes=")) < 20000:
                        pass
                    engine.send("stop")
                    self.assertIn(key, engine.reply())
                    self.assertEqual(engine.reply(), {})

    def test_threads_and_the_table_may_change_between_searches(self):
        choices = random.Random(1)
        with self.engine() as engine:
            engine.ask(QUIET)
            for _ in range(10):
                engine.ask(f"set threads={choices.randint(1, 5)} hash={choices.randint(1, 8)}")
                self.assertIn("move", engine.ask("hint nodes=8000"))

    def test_the_threads_do_start(self):
        # The count of nodes includes those of the other threads, and the limit only the first's.
        with self.engine() as engine:
            engine.ask("set info=on")
            engine.ask(QUIET)
            engine.send("evaluate nodes=150000")
            while (line := engine.line()).startswith("info "):
                nodes = int(line.split()[1].removeprefix("nodes="))
            self.assertGreater(nodes, 151000)

    @unittest.skipUnless(Path("/proc/self/task").is_dir(), "needs Linux's list of threads")
    def test_the_threads_of_a_proof_do_start(self):
        with self.engine(4) as engine:
            engine.ask("set info=on")
            engine.ask("new size=8 k=5")
            engine.send(f"solve {FOR_EVER}")
            most = nodes = 0
            while most < 4 and nodes < 20_000_000:
                nodes = int(engine.line().split()[1].removeprefix("nodes="))
                most = len(list(Path(f"/proc/{engine.process.pid}/task").iterdir()))
            engine.send("stop")
            engine.reply()
            engine.reply()
            self.assertGreaterEqual(most, 4)

    def test_a_gomocup_manager_can_ask_for_them(self):
        lines = replies("START 15", "INFO thread_num 2", "INFO max_node 10000", "TURN 0,0")
        self.assertRegex(lines[1], r"^\d+,\d+$")
