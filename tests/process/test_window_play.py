"""Playing in the window, and setting a game up."""

from scripts.ttt.gui.game import Game, Players
from scripts.ttt.gui.view import theme
from tests.process.window_case import WindowCase, gomoku


class PlayTest(WindowCase):
    def test_two_people_click_through_a_game_and_start_another(self):
        self.open()
        self.click_cells(1, 4, 2, 5)
        self.expect("X to move", (1, 4, 2, 5))
        self.assertEqual((self.cells("x"), self.cells("o")), ({1, 2}, {4, 5}))
        self.assertEqual(self.colour("x"), theme.SIDES["x"])
        self.assertEqual([self.colour(f"tile&&@{cell}") for cell in (4, 5)],
                         [theme.TILE, theme.LAST_MOVE])
        self.assertFalse(self.board.find_withtag("top||value||bar-x||bar-o"))
        self.click_cells(3, 9)
        self.expect("X wins!", (1, 4, 2, 5, 3))
        self.assertEqual(self.cells("line"), {1, 2, 3})
        self.click(self.window.undo)
        self.expect("X to move", (1, 4, 2, 5))
        self.click_cells(3)
        self.expect("X wins!")
        self.assertEqual(self.window.score["text"].split(), "X 1 O 0 Drawn 0".split())
        self.click(self.window.new)
        self.expect("X to move", ())

    def test_a_taken_cell_or_the_margin_costs_no_turn(self):
        self.open(gomoku("g8"))
        self.click_cells(112)
        self.expect_remark("Cell g8 is already taken.")
        self.click(self.board, 3, 3)
        self.click_cells(9)
        self.expect("Black to move", (112, 9))

    def test_keys_typed_faster_than_the_engine_replies_all_count(self):
        self.open()
        self.press(*"5197u", "0", "Shift_L", *"328467")
        self.expect("A draw", (5, 1, 9, 3, 2, 8, 4, 6, 7))

    def test_arrows_move_a_cursor_that_stops_at_the_edge(self):
        self.open()
        self.press("space", "Up", "Up", "Left", "Left", "Return", "Down", "space")
        self.expect("O to move", (5, 1, 4))
        self.press("Right", "Right", "Right")
        self.wait(lambda: self.cells("pointer&&@6"))
        self.assertEqual(len(self.board.find_withtag("pointer")), 2)  # a frame and a faint mark

    def test_a_new_game_can_be_undone_and_other_modifiers_start_none(self):
        self.open(Game(moves=(5, 1)))
        self.press("alt+n", "ctrl+n", "super+n", "alt+3", "ctrl+3", "9")
        self.expect("O to move", (5, 1, 9))
        self.press("n", "N")
        self.expect("X to move", ())
        self.press("u")
        self.expect("O to move", (5, 1, 9))
        self.press("n", "2", "l")
        self.expect("O to move", (5, 1, 9))
        self.press("l")
        self.expect("O to move", (2,))

    def test_undo_and_redo_go_by_the_persons_turns(self):
        self.open(Game(first="o", moves=(1, 5, 9, 2, 8)), "best")
        self.press("u", "u", "u")
        self.expect("Your move", (1,))
        self.assertTrue(self.window.undo.instate(["disabled"]))
        self.click(self.window.redo)
        self.expect("Your move", (1, 5, 9))
        self.press("3")
        self.expect("Your move", (1, 5, 9, 3, 7))
        self.assertTrue(self.window.redo.instate(["disabled"]))

    def test_the_computer_waits_while_the_list_is_stepped_through(self):
        self.open(Game(moves=(1, 5, 2, 3)), "best")
        self.click_move(1)
        self.expect("Computer's turn", (1,))
        self.press("Right")
        self.expect("Your move", (1, 5))
        self.press("Home")
        self.expect("Your move", ())
        self.press("End", "Prior")
        self.expect("Computer's turn", (1, 5, 2))
        self.assertEqual(self.listed(), ["1", "5", "2", "3"])
        self.click(self.window.play_on)
        self.expect("Your move", (1, 5, 2, 3))

    def test_a_long_list_follows_the_move_shown_and_stones_are_numbered(self):
        self.open(Game(26, 26, 26, moves=tuple(range(1, 121))))
        moves = self.window.moves
        self.wait(lambda: moves.yview()[0] > 0.5 and moves.yview()[1] == 1)
        self.click_move(117)
        self.expect("White to move", tuple(range(1, 118)))
        self.assertEqual(self.drawn("number"), {cell: str(cell) for cell in range(1, 118)})
        self.press("numbersign", "Home", "Next")
        self.expect("White to move", (1,))
        self.assertEqual((moves.yview()[0], self.drawn("number")), (0, {}))

    def test_move_now_cuts_a_long_think_short(self):
        self.open(gomoku("h8 h9"), "best")
        self.session.seconds = 3600
        self.click_cells(*gomoku("h6").moves)
        self.expect("Thinking...")
        self.assertEqual(self.window.hint["text"], "Move now")
        self.click(self.window.hint)
        self.expect("Your move")
        self.assertEqual(len(self.moves()), 4)

    def test_input_overtakes_a_search_whose_reply_is_then_dropped(self):
        self.open(Game(19, 19), "best")
        self.session.seconds = 3600
        self.press("space")
        self.expect("Thinking...")
        self.press("n", "h", "Escape")
        self.expect_remark("Hint:")
        self.assertEqual(self.moves(), ())

    def test_clicks_land_on_the_right_cells_at_any_window_size(self):
        self.open(Game(26, 15))
        for width, height, cells in ((1200, 700, (1, 390)), (740, 900, (26, 365))):
            self.root.geometry(f"{width}x{height}")
            self.wait(lambda: self.board.winfo_height() == height)
            left, top, right, bottom = self.board.bbox("all")
            self.assertTrue(0 <= left and right <= self.board.winfo_width())
            self.assertTrue(0 <= top and bottom <= height)
            self.click_cells(*cells)
            self.wait(lambda: self.moves()[-2:] == cells)


class SetupTest(WindowCase):
    def test_a_preset_brings_its_board_and_a_window_to_suit(self):
        self.open()
        width = self.root.winfo_width()
        self.choose(self.window.setup.preset, "Gomoku")
        self.expect("Black to move")
        self.assertEqual(self.session.position.game, Game(15, 15, 5))
        self.wait(lambda: self.root.winfo_width() > width and self.cells("point"))
        self.assertEqual(self.cells("point"), set(gomoku("d4 d12 h8 l4 l12").moves))

    def test_the_panel_changes_board_opponent_and_first_player(self):
        self.open()
        setup = self.window.setup
        self.root.geometry("900x600")
        self.choose(setup.preset, "Another board")
        self.choose(setup.width, "7")
        self.choose(setup.height, "5")
        self.wait(lambda: self.window.summary["text"] == "7 \u00d7 5, 5 in a row")
        self.choose(setup.k, "8")
        self.expect_remark("longer side")
        self.assertEqual(self.session.position.game, Game(7, 5, 5))
        self.choose(setup.k, "4")
        self.click_cells(35)
        self.expect("O to move", (35,))
        self.assertFalse(setup.winfo_viewable())
        self.click(self.window.tabs[setup])
        self.choose(setup.opponent, "Computer, level 2")
        self.expect("Your move")
        self.choose(setup.seconds, "0.2 s")
        self.choose(setup.side, "O")
        self.choose(setup.first, "The computer")
        self.expect_remark("next new game")
        self.assertEqual(len(self.moves()), 2)
        self.click(self.window.new)
        self.wait(lambda: list(self.session.position.marks.values()) == ["x"])
        self.assertEqual((self.session.record.players, self.session.seconds),
                         (Players("2", "o"), 0.2))

    def test_a_board_being_entered_may_pass_through_a_preset(self):
        self.open(Game(4, 5))
        self.choose(self.window.setup.height, "4")
        self.wait(lambda: self.session.position.game == Game(4, 4, 4))
        self.assertTrue(self.window.setup.k.winfo_viewable())

    def test_the_fullest_page_fits_the_smallest_window(self):
        self.open(Game(7, 6, 4, rule="exact"), "easy")
        self.root.geometry("{}x{}".format(*self.root.minsize()))
        self.wait(lambda: self.root.winfo_height() == self.root.minsize()[1])
        setup = self.window.setup
        self.assertGreaterEqual(setup.winfo_height(), setup.winfo_reqheight())

    def test_the_wheel_leaves_a_box_alone(self):
        self.open()
        self.click(self.window.setup.opponent, button=5)
        self.press("5")
        self.expect("O to move", (5,))
        self.assertEqual(self.window.setup.opponent.get(), "Another person")
