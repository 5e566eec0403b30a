"""The window against the real engine. Input comes through the X server, as a person's does."""

import os
import sys
import tkinter as tk
import unittest
from unittest import mock

from scripts.ttt.gui.game import Game, Players
from scripts.ttt.gui.session import Session
from scripts.ttt.gui.view.window import Window
from tests.process.harness import BUILD, ENGINE
from tests.process.desktop import display, wait_for, xdotool


def gomoku(moves, **options):
    """From coordinates such as "h8 i9"."""
    cells = (15 * (15 - int(name[1:])) + ord(name[0]) - ord("a") + 1 for name in moves.split())
    return Game(15, 15, 5, moves=tuple(cells), **options)


class WindowCase(unittest.TestCase):
    def open(self, game=Game(), level=None):
        xdotool("mousemove", 2047, 1535)
        environment = mock.patch.dict(os.environ, TTT_BUILD=str(BUILD))
        environment.start()
        self.addCleanup(environment.stop)
        self.root = tk.Tk(display())
        self.addCleanup(self.close)
        self.errors = []
        self.root.report_callback_exception = lambda *_: self.errors.append(sys.exc_info()[1])
        self.session = Session(self.root, str(ENGINE), seed=1)
        self.window = Window(self.root, self.session, game, Players(level))
        self.board = self.window.board
        self.session.on_change = self.window.refresh
        self.session.perform(lambda: self.session.start(game, Players(level)))
        self.wait(lambda: self.session.has_started and not self.session.computer_to_move
                  and self.board.winfo_viewable())
        self.focus_board()

    def focus_board(self):
        """As a window manager would."""
        self.board.focus_force()
        self.wait(lambda: self.root.focus_get() is self.board)

    def close(self):
        self.session.close()
        self.root.update_idletasks()
        self.root.destroy()

    def wait(self, condition):
        """Also until the screen shows it."""
        def check():
            self.root.update()
            self.assertEqual(self.errors, [])
            return condition()

        wait_for(check, lambda: (self.window.status["text"], self.window.remark["text"],
                                 self.session.position.game))
        self.root.update_idletasks()

    def moves(self):
        return self.session.position.game.moves

    def expect(self, headline, moves=None):
        self.wait(lambda: self.window.status["text"] == headline and moves in (None, self.moves()))

    def expect_remark(self, text):
        self.wait(lambda: text in self.window.remark["text"])

    def press(self, *keys):
        xdotool("key", *keys)

    def click(self, widget, x=10, y=10, button=1):
        self.wait(widget.winfo_viewable)
        xdotool("mousemove", widget.winfo_rootx() + x, widget.winfo_rooty() + y, "click", button)

    def click_cells(self, *cells):
        for cell in cells:
            self.click(self.board, *self.board.layout.centre(cell))

    def click_move(self, ply):
        x, y = self.window.moves.corner(ply)
        self.click(self.window.moves, x + 10, y + 10 - int(self.window.moves.canvasy(0)))

    def choose(self, box, option):
        menu = f"{box}.popdown.f.l"
        self.click(box)
        self.wait(lambda: str(self.root.tk.call("focus")) == menu)
        steps = list(map(str, box["values"])).index(option) - box.current()
        self.press(*["Down" if steps > 0 else "Up"] * abs(steps), "Return")
        self.wait(lambda: box.get() == option and str(self.root.tk.call("focus")) != menu)

    def drawn(self, tag):
        """The text, if any, of the board's items with a tag, by the cell that they lie on."""
        board = self.board
        return {board.layout.cell_at(*map(int, board.coords(item))):
                board.itemcget(item, "text") if board.type(item) == "text" else ""
                for item in board.find_withtag(tag)}

    def cells(self, tag):
        return set(self.drawn(tag))

    def colour(self, tag):
        """In the middle of the first picture with a tag."""
        picture = self.board.itemcget(self.board.find_withtag(tag)[0], "image")
        middle = int(self.root.tk.call("image", "width", picture)) // 2
        pixel = self.root.tk.call(picture, "get", middle, middle)
        return "#" + bytes(map(int, self.root.tk.splitlist(pixel))).hex()

    def texts(self, canvas, tag):
        return [canvas.itemcget(item, "text") for item in canvas.find_withtag(tag)]

    def listed(self):
        return self.texts(self.window.moves, "move")
