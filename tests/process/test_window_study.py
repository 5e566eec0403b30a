"""Hints, analysis, the review and files."""

from unittest import mock

from scripts.ttt.gui.game import Game, Players
from tests.process.harness import TIMEOUT, FolderCase
from tests.process.window_case import WindowCase, gomoku
from tests.process.desktop import xdotool


class AdviceTest(WindowCase):
    def test_a_hint_says_why_and_is_no_mark(self):
        self.open()
        for moves, cell, threats, words in (
                ("1425", 3, set(), "Hint: 3, to win the game."),
                ("152", 3, set(), "3, to block X's line. With best play, the game is a draw."),
                ("1268", 5, set(), "5, to block O's line. X can win in 2 moves, whatever O does."),
                ("1247", 5, {6, 9}, "Hint: 5, to make two threats at once, at 6 and 9.")):
            with self.subTest(moves):
                self.press("n", *moves, "h")
                self.expect_remark(words)
                self.assertEqual((self.cells("star-win"), self.cells("threat")), ({cell}, threats))
                self.assertNotIn(cell, self.cells("x||o"))

    def test_values_are_drawn_for_the_position_on_the_board(self):
        self.open(Game(moves=(1, 4, 2, 5)))
        self.click(self.window.values)
        self.expect_remark("What each move gives X")
        self.assertEqual(self.drawn("value"),
                         {3: "win", 6: "draw", 7: "loss", 8: "loss", 9: "loss"})
        self.assertEqual(self.cells("shade"), {3})
        self.press("9")
        self.expect_remark("What each move gives O")
        self.assertEqual(self.drawn("value")[6], "win")
        self.press("v")
        self.wait(lambda: not self.drawn("value"))

    def test_a_lost_position_is_said_and_not_painted(self):
        self.open(gomoku("e8 a1 f8 o1 g8 a15 h8"))
        self.press("v")
        self.expect_remark("Every move loses, if Black plays well.")
        self.assertEqual(self.cells("loss||unknown"), set())

    @mock.patch("scripts.ttt.gui.study.SECONDS_FOR_VALUES", 0.05)
    def test_where_nothing_is_proved_it_says_why_and_shows_the_best_moves(self):
        self.open(gomoku("h8 i9"))
        self.press("v")
        self.wait(lambda: self.cells("top") and len(self.texts(self.window.lines, "worth")) == 3)
        self.expect_remark("Too much can happen to prove")

    def test_analysis_follows_the_game_with_a_bar_and_lines_to_click(self):
        self.open(Game(moves=(1, 4, 2, 5)))
        self.click(self.window.analyse)
        self.expect_remark("X can win in 1 move")
        self.wait(lambda: self.session.study.seconds_ranked)
        self.assertEqual(self.texts(self.window.lines, "worth"), ["win in 1", "draw", "loss in 1"])
        self.assertEqual(self.drawn("worth")[3], "win in 1")
        self.assertEqual(self.bar(), {"x"})
        self.press("9")
        self.expect_remark("O can win in 1 move")
        self.assertEqual(self.bar(), {"o"})
        self.click(self.window.lines)
        self.expect("O wins!", (1, 4, 2, 5, 9, 6))
        self.press("a")
        self.wait(lambda: not self.bar())

    def test_analysis_shows_its_reports_while_it_runs(self):
        self.open(gomoku("h8 i9"))
        self.press("a")
        self.wait(lambda: self.cells("top") and len(self.texts(self.window.lines, "worth")) == 3)
        self.assertEqual(self.session.study.seconds_ranked, 0)
        self.assertEqual(self.bar(), {"x", "o"})
        for worth in self.texts(self.window.lines, "worth"):
            self.assertRegex(worth, r"\A\d\d?%\Z")

    def bar(self):
        return {side for side in "xo" if self.board.find_withtag(f"bar-{side}")}


class ReviewTest(WindowCase):
    def test_each_mistake_of_two_people_is_shown_in_turn(self):
        self.open(Game(moves=(5, 2, 8)))
        self.press("r")
        self.expect_remark("O played 2, which threw the game away. X could then play")
        self.assertEqual(self.listed(), ["5", "2 ??", "8 ??"])
        self.click(self.window.next_mistake)
        self.expect_remark("X played 8, which let the win slip.")
        self.press("Home")
        self.expect_remark("The review found 2 mistakes.")

    def test_a_click_on_the_board_replaces_the_mistake_shown(self):
        self.open(Game(moves=(5, 1, 9, 3, 7, 2)), "best")
        self.press("r")
        self.expect_remark("You played 7, which threw the game away. The computer could then play "
                           "2 and win the game. Better was 2, to block O's line.")
        self.click_cells(5, 2)
        self.expect("Your move", (5, 1, 9, 3, 2, 8))

    def test_a_clean_game_is_called_so(self):
        self.open(Game(moves=(5, 1, 9)))
        self.press("r")
        self.expect_remark("The review found no mistake.")


class FileTest(WindowCase, FolderCase):
    def use_dialog(self, key, name):
        """Tk's own dialog runs an event loop, so the typing is done from inside it."""
        def type_name():
            if str(self.root.tk.call("focus")).endswith(".ent"):
                xdotool("key", "ctrl+slash", "type", "--delay", 1, self.folder / name)
                self.press("Return")
                typed.append(True)
            else:
                self.root.after(10, type_name)

        typed = []
        self.press(key)
        type_name()
        watchdog = self.root.after(1000 * TIMEOUT, self.root.tk.call, "destroy",
                                   ".__tk_filedialog")
        self.wait(lambda: typed and not self.root.tk.call("grab", "current"))
        self.root.after_cancel(watchdog)
        self.focus_board()

    def test_lose_review_replay_save_and_open(self):
        self.open(Game(first="o", moves=(1, 5, 9)), "best")
        self.click_cells(3)
        self.expect("Your move", (1, 5, 9, 3, 7))
        self.click_cells(4)
        lost = (1, 5, 9, 3, 7, 4, 8)
        self.expect("Computer wins", lost)
        self.expect_remark("Press Review")
        self.assertEqual(self.window.score["text"].split(), "You 0 Computer 1 Drawn 0".split())

        self.click(self.window.review)
        self.expect_remark("You played 3, which threw the game away. "
                           "The computer could then play 7 and win in 2 moves. Better was")
        self.expect("A big mistake", lost[:4])
        self.assertEqual(self.listed(), ["1", "5", "9", "3 ??", "7", "4", "8"])
        self.assertEqual((self.drawn("sign"), self.cells("star-loss")), ({3: "??"}, {7}))
        better, = self.cells("star-win")
        self.assertIn(better, (2, 4, 6, 8))

        self.click(self.window.play_on)
        self.expect("Your move", lost[:3])
        self.click_cells(better)
        saved = (*lost[:3], better, 10 - better)
        self.expect("Your move", saved)
        self.use_dialog("ctrl+s", "my game")
        self.expect_remark("Saved 5 moves as my game.ttt.")

        self.press("l")
        self.expect("Computer wins", lost)
        self.session.set_level(None)
        self.use_dialog("ctrl+o", "my game.ttt")
        self.expect("Your move", saved)
        self.assertEqual(self.session.record.players, Players("best", "x"))

    def test_other_programs_formats_go_out_and_come_in(self):
        game = gomoku("h8 i9 a15")
        self.open(game)
        for name, start in (("game.sgf", "(;"), ("game.psq", "Piskvorky")):
            with self.subTest(name):
                self.use_dialog("ctrl+s", name)
                self.expect_remark("Saved 3 moves")
                self.assertTrue((self.folder / name).read_text().startswith(start))
                self.press("n")
                self.expect("Black to move", ())
                self.use_dialog("ctrl+o", name)
                self.expect("White to move", game.moves)

    def test_set_up_stones_stay_through_undo_and_saving(self):
        text = ("# ttt-game version=1\n# ttt-players opponent=human level=medium side=x\n"
                "new size=3x3 k=3 first=x board=x../.o./... moves=9\n# ttt-end\n")
        (self.folder / "in.ttt").write_text(text)
        self.open()
        self.use_dialog("ctrl+o", "in.ttt")
        self.expect("O to move", (9,))
        self.press("u", "u")
        self.expect("X to move", ())
        self.assertEqual(self.cells("x||o"), {1, 5})
        self.use_dialog("ctrl+s", "out.ttt")
        self.expect_remark("Saved")
        self.assertEqual((self.folder / "out.ttt").read_text(), text)

    def test_an_opened_game_keeps_its_rule(self):
        self.write("in.ttt", "# ttt-game version=2\n"
                   "# ttt-players opponent=human level=medium side=x\n"
                   "new size=7x3 k=3 first=x rule=exact moves=1,15,2,17,4,19\n# ttt-end\n")
        self.open()
        self.use_dialog("ctrl+o", "in.ttt")
        self.expect_remark("Opened in.ttt.")
        self.click_cells(3)
        self.expect("O to move", (1, 15, 2, 17, 4, 19, 3))
        self.use_dialog("ctrl+s", "out.ttt")
        self.expect_remark("Saved")
        self.assertIn("rule=exact", (self.folder / "out.ttt").read_text())

    def test_a_refusal_names_the_cause_and_keeps_the_game(self):
        (self.folder / "twice.txt").write_text("h8h8\n")
        self.open(Game(moves=(5,)))
        self.use_dialog("ctrl+o", "twice.txt")
        self.expect_remark("Cannot open")
        self.assertIn("h8", self.window.remark["text"])
        self.use_dialog("ctrl+s", "small.psq")
        self.expect_remark("Cannot save")
        self.assertFalse((self.folder / "small.psq").exists())
        self.expect("O to move", (5,))
