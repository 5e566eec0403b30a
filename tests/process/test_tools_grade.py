"""ttt-match --grade."""

import json
import re
import shlex
import subprocess
import unittest

from tests.process.matches import run_match
from tests.process.harness import ENGINE, TIMEOUT, fields, replies
from tests.process.bots import example_bot, python_bot, shell_bot

BLUNDER = re.compile(r"blunder: (\d+) turns a (\w+) into a (\w+); (\d+) keeps it\n"
                     r"    (printf .*? '(new .*?)' '?hint(?s:.*?))\n(?=blunder: |\Z)")


class GradeTest(unittest.TestCase):
    def test_perfect_play_is_clean_in_every_position(self):
        result = run_match("--grade", "best")
        self.assertEqual((result.returncode, result.stdout), (
            0, "best in 4520 positions: 4520 sound, 0 blunders, 0 faults, 0 unproved\n"))

    def test_each_blunder_is_real_and_its_command_reproduces_it(self):
        bot = python_bot(example_bot())
        for player, flags in (bot, ["-j2"]), ("easy", ["--size=4", "-k3", "--positions=40"]):
            with self.subTest(flags):
                result = run_match("--grade", player, "--seed=3", *flags)
                report, _, totals = result.stdout.rpartition(f"{player} in ")
                blunders = BLUNDER.findall(report)
                self.assertEqual(result.returncode, 1)
                self.assertRegex(totals, rf"^(4520|40) positions: \d+ sound, {len(blunders)} blund")
                script = (game.replace("' '", "\n") + "\nanalyze" for *_, game in blunders)
                analyses = [line for line in replies(*script) if line.startswith("ok values=")]
                self.assertEqual(len(analyses), len(blunders))
                for (move, before, after, better, *_), analysis in zip(blunders, analyses):
                    self.assertNotEqual(before, after)
                    self.assertLessEqual({f"{move}:{after}", f"{better}:{before}"},
                                         set(fields(analysis)["values"].split(",")))
                move, *_, command, _ = blunders[-1]
                printed = subprocess.check_output(command, shell=True, text=True, timeout=TIMEOUT)
                self.assertEqual(printed.splitlines()[-1], f"ok move={move}")

    def test_a_bot_that_ignores_move_or_the_moves_of_new_is_found_out(self):
        for edit in "s/^move .*/isready/", "s/ moves=.*//":
            bot = shlex.join(["sh", "-c", 'sed -u "$0" | "$1"', edit, str(ENGINE)])
            result = run_match("--grade", bot, "--size=4", "-k3", "--positions=20", "--json")
            report = json.loads(result.stdout)
            self.assertEqual(result.returncode, 1)
            self.assertEqual(len(report["findings"]), report["faults"] + report["blunders"])

    def test_the_seed_chooses_the_sample(self):
        first, again, other = (run_match("--grade=random", "--size=4", "-k3", "--positions=10",
                                         f"--seed={seed}").stdout for seed in (1, 1, 2))
        self.assertEqual(first, again)
        self.assertNotEqual(re.findall("new .*?'", first), re.findall("new .*?'", other))

    def test_the_rule_is_part_of_each_position(self):
        result = run_match("--grade=random", "--size=4", "-k3", "--rule=exact", "--positions=20")
        self.assertRegex(result.stdout, "(?s)'new size=4x4 k=3 rule=exact moves=.* 0 faults")

    def test_what_is_not_proved_is_not_called_a_blunder(self):
        result = run_match("--grade=best", "--size=9", "--positions=8", "--nodes=100000")
        self.assertRegex(result.stdout, r"\Abest in 8 positions: \d sound, 0 blunders, 0 faults")

    def test_it_gives_up_on_a_bot_that_only_fails(self):
        result = run_match("--grade", shell_bot("echo ok move=0"), "--size=4", "--positions=30")
        self.assertEqual(result.returncode, 1)
        self.assertEqual(result.stdout.count("fault: it chose '0' at"), 20)
        self.assertIn("Stopped after 20 faults in a row", result.stdout)
