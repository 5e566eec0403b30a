"""The rules exact and renju: choosing and keeping one, and how fouls are shown."""

import re
import shlex

from tests.process.repl_case import REFUSAL, TWO_THREES, ReplCase, lines
from tests.process.harness import ENGINE

RENJU = ("--rule", "renju")
SIX = "moves a1 a15 b1 c15 c1 e15 e1 g15 f1 i15"  # the first side makes six at d1
TWO_FOURS = "moves a1 a15 c1 c15 e1 e15 g1 g15"  # at d1


def forbidden(output):
    """The cells that have a * on the last 15x15 board."""
    rows = re.findall(r"^ ?(\d+) ((?: \S){15})  \1$", output, re.MULTILINE)[-15:]
    return [letter + row for row, marks in rows
            for letter, mark in zip("abcdefghijklmno", marks.split()) if mark == "*"]


class Choosing(ReplCase):
    def game_after(self, *entries, flags=()):
        output = self.play(*entries, "rule", flags=flags)
        boards = [("3x3", "3"), *re.findall(r"board is (\w+), and it takes (\d+)", output)]
        return " ".join(boards[-1]), re.findall(r"The rule is (\w+):", output)[-1]

    def test_renju_moves_to_15x15_only_from_a_game_that_is_not_five_in_a_row(self):
        for entries, flags, game in (
            ((), RENJU, ("15x15 5", "renju")),
            ((), (*RENJU, "-k", "5"), ("15x15 5", "renju")),
            ((), ("--size", "9x4", *RENJU), ("9x4 5", "renju")),
            ((), ("--rule", "EXACT"), ("3x3 3", "exact")),
            (("rule renju",), (), ("15x15 5", "renju")),
            (("size 19 4", "Renju"), (), ("15x15 5", "renju")),
            (("size 19", "rule renju"), (), ("19x19 5", "renju")),
            (("size 6 4", "rule exact"), (), ("6x6 4", "exact")),
            (("rule freestyle",), RENJU, ("15x15 5", "freestyle")),
        ):
            with self.subTest(entries=entries, flags=flags):
                self.assertEqual(self.game_after(*entries, flags=flags), game)

    def test_a_rule_keeps_who_starts(self):
        self.assertIn("renju: O goes first", self.play("first o", "rule renju"))

    def test_other_commands_keep_the_rule(self):
        won = "moves a1 a2 b1 b2 c1 c2 d1 d2 e1"
        for rule in ("exact", "renju"):
            entries = ("new", "first o", "size 9", won, "yes", "e5", "goto 0", "redo", "undo")
            self.assertEqual(self.game_after(*entries, flags=("--rule", rule, "--size", "15")),
                             ("9x9 5", rule))

    def test_a_board_that_is_not_for_renju_ends_that_rule_but_a_wrong_one_does_not(self):
        self.assertEqual(self.game_after("size 4", flags=RENJU), ("4x4 4", "freestyle"))
        self.assertEqual(self.game_after("size 4", flags=("--rule", "exact")), ("4x4 4", "exact"))
        output = self.play(TWO_THREES, "size 27", "rule caro", "rule renju 9", "board", flags=RENJU)
        self.assertNotIn("now freestyle", output)
        self.assertEqual((output.count("Usage:"), forbidden(output)), (2, ["h8"]))

    def test_a_longer_line_wins_only_in_freestyle(self):
        for rule in ("freestyle", "exact"):
            output = self.play("size 15", f"rule {rule}", SIX, "d1")
            self.assertEqual("Player X wins!" in output, rule == "freestyle")
            self.assertNotIn(REFUSAL, output)


class Fouls(ReplCase):
    def test_a_foul_is_marked_and_named_and_costs_nothing(self):
        for moves, cell, words in (
            (SIX, "d1", "six or more in a row (an overline)"),
            (TWO_FOURS, "d1", "two fours at once (a double four)"),
            (TWO_THREES, "h8", "two open threes at once (a double three)"),
        ):
            for side in "XO":
                with self.subTest(words=words, side=side):
                    output = self.play(moves, cell, flags=(*RENJU, "--first", side))
                    self.assertEqual(forbidden(output), [cell])
                    self.assertIn(f"{side} may not play on a *.\n{REFUSAL}\nIn renju, {side} may "
                                  f"not make {words}.\n{side} to move.", output)

    def test_a_list_with_a_foul_leaves_the_game(self):
        output = self.play(SIX, f"{TWO_THREES} h8 a1", "board", flags=RENJU)
        self.assertIn("move 9 is a foul under renju", output)
        self.assertEqual(forbidden(output), ["d1"])

    def test_a_saved_game_comes_back_with_its_rule_and_its_fouls(self):
        for name in ("game.ttt", "game.sgf"):
            self.play(TWO_THREES, f"save {name}", flags=RENJU)
            for output in (self.play(flags=("--load", name)), self.play(f"load {name}")):
                self.assertIn("The rule is renju", output)
                self.assertEqual(forbidden(output), ["h8"])

    def test_a_foul_with_another_name_is_told_in_the_engines_words(self):
        flags = self.relayed_engine("move", "error forbidden it makes a knot", 1)
        self.assertIn("The engine says: it makes a knot.", self.play("h8", flags=(*RENJU, *flags)))

    def test_the_marks_follow_the_game(self):
        for entries, cells in ((["a1"], []), (["a1", "undo"], ["h8"]), (["goto 6"], []),
                               (["goto 6", "redo", "redo"], ["h8"]), (["new"], [])):
            for base in ((), ("--zero-based",)):
                with self.subTest(entries=entries, base=base):
                    output = self.play(TWO_THREES, *entries, flags=(*RENJU, *base))
                    self.assertEqual(forbidden(output), cells)

    def test_a_finished_game_has_no_marks(self):
        output = self.play(f"{TWO_THREES} c3 d4 a1 h8", flags=RENJU)
        self.assertIn("Player O wins!", output)
        self.assertNotIn("*", output)

    def test_a_side_with_only_fouls_left_passes(self):
        moves = "moves a3 a2 b3 b2 c3 d2 e3 e2 f3 g2 g3 a1 c2 c1 f2 d1 b1 f1 e1 g1"
        output = self.play(moves, "d3", "moves", "undo", "undo", "moves",
                           flags=(*RENJU, "--size", "7x3", "--first", "o"))
        self.assertEqual(output.count("is forbidden to O, so O passes."), 1)
        self.assertIn("21. O pass  22. X 4\n", output)
        self.assertIn("This is after move 19 of 22.", output)

    def test_a_forbidden_cell_is_not_called_unproved(self):
        output = self.play(f"{TWO_THREES} c3 d4", "analyze 60", flags=RENJU)
        self.assertEqual(forbidden(output), ["h8"])
        self.assertIn("What each move gives X", output)
        self.assertNotIn("not proved", output)


class FailingEngines(ReplCase):
    def test_a_new_engine_keeps_the_rule(self):
        script = lines(TWO_THREES, "h8", "a1", "undo", "size 9", "e5")
        expected = self.run_repl(script, *RENJU).stdout
        for fault in (("move h8", "die", 1), ("legal", "die", 3), ("legal", "ok moves=226", 1),
                      ("legal", "ok", 1)):
            with self.subTest(fault=fault):
                done = self.run_repl(script, *RENJU, *self.relayed_engine(*fault))
                self.assertEqual((done.returncode, done.stdout), (0, expected))
                self.assertEqual(done.stderr.count("starting a new one"), fault[2])

    def dying_before_the_fouls(self, request):
        """It dies once, when asked for the legal moves after that request. The next has no 9x9."""
        return self.script_engine(f"""while read -r line; do
                case $line in
                "{request}"*) [ -e died ] || doomed=yes;;
                legal) [ "$doomed" ] && touch died && exit;;
                esac
                case $line in *9x9*) [ -e died ] && line=nonsense;; esac
                echo "$line"
            done | {shlex.quote(str(ENGINE))}""")

    def test_a_change_counts_only_once_the_fouls_are_known(self):
        for entry, request, moves in (("a1", "move a1", ["X a1", "O o1"]),
                                      ("size 9", "new size=9x9", ["X o1"])):
            with self.subTest(entry):
                done = self.run_repl(lines(entry, "o1", "moves"), *RENJU,
                                     *self.dying_before_the_fouls(request))
                (self.home / "died").unlink()
                self.assertEqual(done.stderr.count("starting a new one"), 1)
                self.assertNotIn(REFUSAL, done.stdout)
                self.assertEqual(re.findall(r"\d\. ([XO] \w+)", done.stdout), moves)
