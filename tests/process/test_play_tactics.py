"""Long runs of forcing moves, and the only defences to them."""

import re
import unittest

from tests.process.harness import ROOT, Engine, fields, replies

CASES = re.findall(r"(?m)^(new .*)\n(ai.*)\n#\? (.*)$",
                   (ROOT / "tests/data/tactics.txt").read_text())
WINS = [(game, request) for game, request, answers in CASES if answers == "wins"]
DEFENCES = [case for case in CASES if case[2] != "wins"]


class TacticsTest(unittest.TestCase):
    def test_a_long_win_is_found_and_played_out(self):
        self.assertEqual(len(WINS), 10)
        with Engine() as engine:
            for game, request in WINS:
                with self.subTest(game):
                    attacker = engine.ask(game)["turn"]
                    state = engine.ask(request)
                    self.assertEqual(engine.ask("solve nodes=5000000")["value"], "loss")
                    while state["result"] == "none":
                        state = engine.ask("ai")
                    self.assertEqual(state["result"], attacker)

    def test_the_only_defences_are_found(self):
        self.assertEqual(len(DEFENCES), 5)
        with Engine() as engine:
            for game, request, answers in DEFENCES:
                with self.subTest(game):
                    engine.ask(game)
                    self.assertIn(engine.ask(request)["move"], answers.split(","))

    def test_a_search_that_is_stopped_has_found_them_too(self):
        with Engine() as engine:
            engine.ask("set info=on")
            for game, request, answers in DEFENCES:
                if request != "ai":
                    continue
                with self.subTest(game):
                    engine.ask(game)
                    engine.send("hint movetime=60000000")
                    while (line := engine.line()).startswith("info "):
                        if int(re.search(r"nodes=(\d+)", line)[1]) > 300000:
                            break
                    engine.send("stop")
                    reply = engine.reply() if line.startswith("info ") else fields(line)
                    self.assertIn(reply["move"], answers.split(","))
                    engine.reply()

    def test_a_win_in_three_is_taken_under_any_limit(self):
        for limit in "nodes=1", "nodes=1000", "movetime=1", "":
            self.assertEqual(replies("new size=9x4 k=4 moves=33,9,6,28,23,17", f"hint {limit}")[1],
                             "ok move=24")

    def test_every_other_defence_is_proved_to_lose(self):
        with Engine() as engine:
            for game, _, answers in DEFENCES:
                engine.ask(game)
                for entry in engine.ask("analyze nodes=1000000")["values"].split(","):
                    cell, value = entry.split(":")
                    if value != "loss" and cell not in answers.split(","):
                        engine.ask(f"{game},{cell}")
                        self.assertEqual(engine.ask("solve nodes=8000000")["value"], "win")
