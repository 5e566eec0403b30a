"""The window against the real engine. Input comes through the X server, as a person's does."""

import sys
import tkinter as tk
import unittest

from scripts.ttt.gui import theme
from scripts.ttt.gui.game import Game
from scripts.ttt.gui.session import Session
from scripts.ttt.gui.window import Window
from tests.support.harness import ENGINE
from tests.window.desktop import display, wait_for, xdotool


class WindowTest(unittest.TestCase):
    def open(self, game=Game(), level=None):
        xdotool("mousemove", 1279, 1023)
        self.root = tk.Tk(display())
        self.addCleanup(self.close)
        self.errors = []
        self.root.report_callback_exception = lambda *_: self.errors.append(sys.exc_info()[1])
        self.session = Session(self.root, str(ENGINE), level, seed=1)
        self.window = Window(self.root, self.session, game)
        self.board = self.window.board
        self.session.on_change = self.window.refresh
        self.session.new_game(game)
        self.wait(lambda: self.session.person_to_move and self.board.winfo_viewable())
        self.board.focus_force()
        self.wait(lambda: self.root.focus_get() is self.board)

    def close(self):
        self.session.close()
        self.root.update_idletasks()
        self.root.destroy()

    def wait(self, condition):
        def check():
            self.root.update()
            self.assertEqual(self.errors, [])
            return condition()

        wait_for(check, lambda: (self.window.status["text"], self.session.position))

    def moves(self):
        return self.session.position.game.moves

    def expect(self, headline, moves=None):
        self.wait(lambda: self.window.status["text"] == headline and moves in (None, self.moves()))

    def expect_detail(self, text):
        self.wait(lambda: text in self.window.detail["text"])

    def click(self, widget, x=10, y=10):
        xdotool("mousemove", widget.winfo_rootx() + x, widget.winfo_rooty() + y, "click", 1)

    def click_cells(self, *cells):
        for cell in cells:
            self.click(self.board, *self.board.layout.centre(cell))

    def choose(self, box, option):
        menu = f"{box}.popdown.f.l"
        self.click(box)
        self.wait(lambda: str(self.root.tk.call("focus")) == menu)
        steps = list(map(str, box["values"])).index(option) - box.current()
        xdotool("key", *["Down" if steps > 0 else "Up"] * abs(steps), "Return")
        self.wait(lambda: box.get() == option and str(self.root.tk.call("focus")) != menu)

    def drawn(self, cell, kind):
        x, y = self.board.layout.centre(cell)
        items = self.board.find_overlapping(x, y, x, y)
        return next(item for item in items if self.board.type(item) == kind)

    def colour(self, cell, x, y):
        """Of the cell's picture, at shares of its side."""
        picture = self.board.itemcget(self.drawn(cell, "image"), "image")
        size = self.board.layout.tile_size
        pixel = self.root.tk.call(picture, "get", int(x * size), int(y * size))
        return "#" + bytes(map(int, self.root.tk.splitlist(pixel))).hex()

    def faces(self):
        return {cell: face for cell in self.board.layout.cells
                if (face := self.colour(cell, 0.5, 0.06)) != theme.TILE}

    def test_two_people_click_through_a_game_and_start_another(self):
        self.open()
        self.click_cells(1, 4, 2, 5)
        self.expect("X to move", (1, 4, 2, 5))
        self.assertEqual(self.faces(), {5: theme.LAST_MOVE})
        self.assertEqual(self.colour(1, 0.5, 0.5), theme.SIDES["x"])
        self.assertEqual(self.colour(4, 0.5, 0.25), theme.SIDES["o"])
        self.click_cells(3, 9)
        self.expect("X wins!", (1, 4, 2, 5, 3))
        self.assertEqual(self.faces(), dict.fromkeys((1, 2, 3), theme.SIDES["x"]))
        self.click(self.window.undo)
        self.expect("X to move", (1, 4, 2, 5))
        self.click(self.window.new)
        self.expect("X to move", ())

    def test_a_taken_cell_or_the_margin_costs_no_turn(self):
        self.open()
        self.click_cells(5, 5)
        self.expect_detail("taken")
        self.click(self.board, 3, 3)
        self.click_cells(9)
        self.expect("X to move", (5, 9))

    def test_keys_typed_faster_than_the_engine_replies_all_count(self):
        self.open()
        xdotool("key", *"5197u", "0", "Shift_L", *"328467")
        self.expect("A draw", (5, 1, 9, 3, 2, 8, 4, 6, 7))

    def test_arrows_move_a_cursor_that_stops_at_the_edge(self):
        self.open()
        xdotool("key", "space", "Up", "Up", "Left", "Left", "Return", "Down", "space")
        self.expect("O to move", (5, 1, 4))

    def test_the_best_level_beats_careless_play_and_undo_returns_to_the_person(self):
        self.open(Game(first="o"), "best")
        self.assertEqual(str(self.window.undo["state"]), "disabled")
        while self.session.position.result == "none":
            before = self.moves()
            xdotool("key", "v")
            self.wait(lambda: self.session.values)
            values = self.session.values
            xdotool("key", "v")
            self.click_cells(max(values, key=lambda cell: values[cell] == "loss"))
            self.wait(lambda: len(self.moves()) == len(before) + 2)
        self.expect("Computer wins")
        xdotool("key", "u")
        self.expect("Your move", before)

    def test_hint_and_values_are_drawn_for_the_position_on_the_board(self):
        self.open(Game(moves=(1, 4, 2, 5)))
        self.click(self.window.hint)
        self.expect_detail("hint.")
        self.wait(lambda: self.session.hint == 3)
        self.assertEqual(self.colour(3, 0.5, 0.5), theme.HINT)
        self.click(self.window.values)
        self.wait(lambda: self.session.values)
        values = {3: "win", 6: "draw", 7: "loss", 8: "loss", 9: "loss"}
        self.assertEqual(self.faces(), {5: theme.LAST_MOVE,
                                        **{cell: theme.VALUES[values[cell]] for cell in values}})
        self.assertEqual(self.board.itemcget(self.drawn(6, "text"), "text"), "draw")
        xdotool("key", "9")
        self.wait(lambda: len(self.moves()) == 5 and self.session.values)
        self.assertEqual((self.session.hint, self.faces()[6]), (None, theme.VALUES["win"]))
        xdotool("key", "v")
        self.wait(lambda: self.faces() == {9: theme.LAST_MOVE})

    def test_the_panel_changes_board_opponent_and_first_player(self):
        self.open()
        self.choose(self.window.width, "7")
        self.choose(self.window.height, "5")
        self.expect_detail("7 \u00d7 5, 5 in a row")
        self.choose(self.window.k, "8")
        self.expect_detail("longer side")
        self.assertEqual(self.session.position.game, Game(7, 5, 5))
        self.choose(self.window.k, "4")
        self.click_cells(35)
        self.expect("O to move", (35,))
        self.choose(self.window.opponent, "Computer, easy")
        self.expect("Your move")
        self.choose(self.window.first, "O")
        self.expect_detail("next new game")
        self.assertEqual(len(self.moves()), 2)
        self.click(self.window.new)
        self.wait(lambda: list(self.session.position.marks.values()) == ["o"])

    def test_clicks_land_on_the_right_cells_at_any_window_size(self):
        self.open(Game(26, 15))
        for width, height, cells in ((1200, 700, (1, 390)), (620, 900, (26, 365))):
            self.root.geometry(f"{width}x{height}")
            self.wait(lambda: self.board.winfo_height() == height)
            left, top, right, bottom = self.board.bbox("all")
            self.assertTrue(0 <= left and right <= self.board.winfo_width())
            self.assertTrue(0 <= top and bottom <= height)
            self.click_cells(*cells)
            self.wait(lambda: self.moves()[-2:] == cells)

    def test_input_overtakes_a_search_whose_reply_is_then_dropped(self):
        self.open(Game(19, 19), "best")
        xdotool("key", "v")
        self.expect_detail("Proving values")
        xdotool("key", "space", "n")
        self.click(self.window.values)
        self.wait(lambda: not self.session.wants_values)
        self.expect("Your move", ())
        xdotool("key", "h")
        self.wait(lambda: self.session.hint)
        self.assertEqual(self.moves(), ())
