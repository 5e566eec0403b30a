"""Ending a search early, and what may and may not do so."""

import random
import time
import unittest

from tests.process.harness import Engine, fields, replies

HARD = "new size=12"  # nobody has solved this game
FOR_EVER = "movetime=100000000"


class Stop(unittest.TestCase):
    def start(self, engine, search):
        """Returns once the search has been running for a while."""
        engine.ask("set info=on")
        engine.ask(HARD)
        engine.send(search)
        self.assertRegex(engine.line(), r"^info nodes=\d+ time=\d+")

    def test_each_running_search_gives_its_normal_reply(self):
        expected = {
            "solve": ["value"],
            "analyze": ["values"],
            "perft 30": ["error"],
            f"ai {FOR_EVER}": ["move", "board", "turn", "result"],
        }
        for search, keys in expected.items():
            with self.subTest(search), Engine() as engine:
                self.start(engine, search)
                engine.send("stop")
                self.assertEqual(list(engine.reply()), keys)
                self.assertEqual(engine.reply(), {})

    def test_queued_searches_answer_at_once(self):
        with Engine() as engine:
            self.start(engine, "solve")
            engine.send(*["solve", "perft 30"] * 200, "stop", "quit")
            answers = [engine.reply() for _ in range(403)]
            unknown, stopped = {"value": "unknown"}, {"error": "stopped"}
            self.assertEqual(answers, [unknown] + [unknown, stopped] * 200 + [{}, {}])
            self.assertEqual(engine.exit_status(), 0)

    def test_half_a_line_is_not_yet_a_stop(self):
        with Engine() as engine:
            self.start(engine, "solve")
            engine.process.stdin.write(b"stop")
            engine.process.stdin.flush()
            for _ in range(2):
                self.assertRegex(engine.line(), "^info ")
            engine.process.stdin.close()  # which completes the line
            self.assertEqual(engine.reply(), {"value": "unknown"})
            self.assertEqual(engine.reply(), {})

    def test_a_stop_with_nothing_to_stop_is_forgotten(self):
        self.assertEqual(fields(replies("stop", "solve")[1])["value"], "draw")

    def test_stop_racing_the_end_of_a_search(self):
        pauses = random.Random(1)
        with Engine() as engine:
            whole = engine.ask("perft 9")
            for _ in range(3000):
                engine.send("perft 9")
                if pauses.random() < 0.9:
                    time.sleep(pauses.random() * 0.002)
                engine.send("stop", "perft 1")
                self.assertIn(engine.reply(), (whole, {"error": "stopped"}))
                self.assertEqual(engine.reply(), {})
                self.assertEqual(engine.reply()["nodes"], "9")

    def test_replies_are_sent_before_a_long_search(self):
        with Engine() as engine:
            engine.send(HARD, "solve")
            self.assertEqual(engine.reply()["size"], "12x12")

    def test_the_end_of_input_and_quit_wait_their_turn(self):
        for ending in ([], ["quit"]):
            with self.subTest(ending), Engine() as engine:
                self.start(engine, "solve movetime=1000")
                engine.send("show", *ending)
                engine.process.stdin.close()
                while (line := engine.line()).startswith("info "):
                    spent = int(line.split()[2].removeprefix("time="))
                self.assertEqual(line, "ok value=unknown")
                self.assertGreaterEqual(spent, 900)
                self.assertEqual(engine.reply()["size"], "12x12")
                self.assertEqual(engine.exit_status(), 0)


class Gomocup(unittest.TestCase):
    POSITION = ("BOARD", "7,7,2", "8,8,1", "9,6,2", "DONE")

    def test_end_cuts_thinking_short(self):
        with Engine() as engine:
            engine.send("START 15", "INFO timeout_turn 100000000", *self.POSITION)
            self.assertEqual(engine.line(), "OK")
            engine.send("END")
            self.assertEqual(engine.exit_status(), 0)

    def test_a_manager_plays_two_engines_to_the_end_of_a_game(self):
        with Engine() as first, Engine() as second:
            for engine in (first, second):
                engine.send("INFO timeout_turn 0\r", "RECTSTART 7,5\r")
                self.assertEqual(engine.line(), "OK")
            free = {f"{x},{y}" for x in range(7) for y in range(5)}
            first.send("BEGIN\r")
            while not (move := first.line()).startswith("ERROR the game is over"):
                free.remove(move)
                first, second = second, first
                first.send(f"TURN {move}\r")
            self.assertEqual(move.endswith("the board is full"), not free)
