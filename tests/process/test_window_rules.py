"""Exactly five and renju: choosing the rule, the fouls, and files."""

from scripts.ttt.gui import coach
from scripts.ttt.gui.analysis import Line, Reason
from scripts.ttt.gui.game import Game, Position
from scripts.ttt.gui.study import Advice
from tests.process.harness import FolderCase
from tests.process.window_case import WindowCase, gomoku

SIX = "a1 a15 b1 c15 c1 e15 e1 g15 f1 i15"  # Black makes it at d1
TWO_FOURS = "a1 a15 c1 c15 e1 e15 g1 g15"  # at d1
TWO_THREES = "h9 g7 h10 f6 i8 e5 j8 o1"  # at h8, in line with White's three
D1, D4, H8 = gomoku("d1 d4 h8").moves


def renju(moves="", **options):
    return gomoku(moves, rule="renju", **options)


class RuleTest(WindowCase, FolderCase):
    def expect_game(self, game):
        self.wait(lambda: self.session.position.game == game)

    def expect_forbidden(self, *cells):
        self.wait(lambda: self.session.study.knows_fouls and self.cells("forbidden") == set(cells))

    def test_presets_bring_their_rule_and_take_it_away(self):
        self.open()
        self.root.geometry("900x600")
        for name, game, words in (("Renju", renju(), "Black goes first, and so may not"),
                                  ("Gomoku, exactly 5", gomoku("", rule="exact"), "a longer one"),
                                  ("Tic-tac-toe", Game(3, 3, 3), "Click a cell")):
            self.choose(self.window.setup.preset, name)
            self.expect_game(game)
            self.expect_remark(words)

    def test_another_board_has_a_rule_and_renju_leaves_only_one_that_is_not_for_five(self):
        self.open(Game(9, 9, 4))
        self.root.geometry("900x600")
        setup = self.window.setup
        self.choose(setup.rule, "exact")
        self.expect_game(Game(9, 9, 4, rule="exact"))
        self.choose(setup.k, "5")
        self.choose(setup.rule, "renju")
        self.expect_game(Game(9, 9, 5, rule="renju"))
        self.assertEqual(self.window.summary["text"], "9 \u00d7 9, renju")
        self.choose(setup.rule, "freestyle")
        self.choose(setup.k, "6")
        self.choose(setup.rule, "renju")
        self.expect_game(renju())
        self.assertEqual(setup.preset.get(), "Renju")

    def test_a_narrow_board_keeps_renjus_five_for_the_next_game(self):
        self.open(Game(9, 4, moves=(1,), rule="renju"))
        self.press("n")
        self.expect_game(Game(9, 4, 5, rule="renju"))
        self.assertEqual(self.window.setup.k.get(), "5")

    def test_a_foul_is_marked_and_named_and_costs_nothing(self):
        self.open(renju())
        for moves, cell, words in ((SIX, D1, "six or more in a row (an overline)"),
                                   (TWO_FOURS, D1, "two fours at once (a double four)"),
                                   (TWO_THREES, H8, "two open threes at once (a double three)")):
            with self.subTest(words):
                game = renju(moves, first="o")
                self.session.perform(lambda: self.session.start(game, self.session.record.players))
                self.expect_game(game)
                self.expect_forbidden(cell)
                self.expect_remark("Black may not play on a red sign.")
                self.click_cells(cell)
                self.expect_remark(f"In renju, Black may not make {words}.")
                self.expect("Black to move", game.moves)

    def test_the_signs_follow_the_position_shown(self):
        self.open(renju(f"{TWO_THREES} c3 d4 a1 h8"))
        for keys, ply, cells in (([], 12, []), (["Prior"], 11, []), (["Prior"], 10, [H8]),
                                 (["Home"], 0, [])):
            self.press("Shift_L", *keys)
            self.wait(lambda: self.session.ply == ply)
            self.expect_forbidden(*cells)

    def test_a_forbidden_block_is_no_way_out(self):
        self.open(renju(f"{TWO_THREES} c3 d4"))
        self.press("v")
        self.expect_remark("Every move loses, if White plays well.")
        self.assertEqual((self.cells("forbidden"), self.cells("loss||unknown")), ({H8}, set()))

    def test_the_coach_says_when_the_block_would_be_a_foul(self):
        position = Position(renju(), {}, "o")
        for plies, is_trap in ((3, True), (5, False)):
            advice = Advice(Line("win", plies, 1000, (D4,)), Reason("threat", (H8,)))
            for words in (coach.hint(position, advice), coach.consequence(position, advice)):
                self.assertEqual("win at h8, where Black may not play" in words, is_trap, words)

    def test_a_side_with_only_fouls_left_draws(self):
        self.open(Game(7, 3, start="xxx.xxx/ooxooxo/oxooxoo", rule="renju"))
        self.expect("A draw")
        self.expect_remark("Every cell that is left is forbidden to X.")

    def test_files_and_the_next_game_keep_the_rule(self):
        game = renju(TWO_THREES)
        self.open(game)
        for name in ("game.ttt", "game.sgf"):
            self.window.save(self.folder / name)
        self.window.save(self.folder / "game.psq")
        self.assertIn("cannot hold the rule renju", self.session.notice)
        for name in ("game.ttt", "game.sgf"):
            self.session.perform(lambda: self.session.start(Game(), self.session.record.players))
            self.expect("X to move")
            self.session.perform(lambda: self.window.open(self.folder / name))
            self.expect_game(game)
            self.expect_forbidden(H8)
        self.press("n")
        self.expect_game(renju())

    def test_black_is_black_in_sgf_whichever_mark_began(self):
        rows = "/".join(["o" + "." * 14, *["." * 15] * 14])
        game = renju("h8", first="o", start=rows)
        self.open(game)
        for name in ("game.SGF", "game.ttt"):
            self.window.save(self.folder / name)
        self.assertRegex((self.folder / "game.SGF").read_text(), r"AB\[aa\].*\n;W\[hh\]")
        self.assertIn("first=o", (self.folder / "game.ttt").read_text())

    def test_x_is_black_in_sgf_where_there_are_no_stones(self):
        self.open(Game(7, 7, first="o", moves=(1,)))
        self.window.save(self.folder / "game.sgf")
        self.assertIn(";W[aa]", (self.folder / "game.sgf").read_text())
