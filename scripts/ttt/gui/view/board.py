"""The board: keeps its drawing up to date, and turns clicks and keys into moves."""

from __future__ import annotations

import tkinter as tk
from typing import Optional

from ..analysis import CERTAIN
from ..game import Game
from ..session import Session
from . import theme
from .grid import Grid
from .painter import Painter
from .sprites import Sprites

MARGIN = 34
ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


def balance(session: Session) -> Optional[int]:
    """The score of the position for the first player, if anything is known of it."""
    position, first = session.position, session.position.game.first
    if position.result != "none":
        return {first: CERTAIN, "draw": 0}.get(position.result, -CERTAIN)
    if session.shows_lines and session.study.lines:
        return session.study.lines[0].score * (1 if position.turn == first else -1)
    if verdict := session.record.verdict(session.ply):
        return verdict.score * (-1 if position.turn == first else 1)
    return None


class BoardView(tk.Canvas):
    def __init__(self, parent: tk.Misc, look: theme.Theme, session: Session) -> None:
        super().__init__(parent, background=theme.BACKGROUND, highlightthickness=0, takefocus=True)
        self._look, self._session = look, session
        self.layout = Grid(Game(), 0, 0, 0)
        self.shows_numbers = True
        self._sprites = Sprites()
        self._pointed: Optional[int] = None  # by the mouse or by the arrow keys
        self._pointed_by_keys = False
        self._balance = 0  # kept between positions, so that the bar does not flicker
        self._redraw_is_due = False

        self.bind("<Configure>", lambda _: self.refresh())
        self.bind("<Motion>", lambda event: self._point(self.layout.cell_at(event.x, event.y)))
        self.bind("<Leave>", lambda _: self._point(None))
        self.bind("<Button-1>", self._on_click)
        self.bind("<Key>", self._on_key)

    def suit(self, game: Game, most_width: int, most_height: int) -> None:
        """Ask for a size at which this board is comfortable. A size that the user chose stays."""
        px, longer = self._look.px, max(game.width, game.height)
        margins = 2 * px(MARGIN)
        pitch = min(px(max(30, (600 if game.has_stones else 510) // longer)),
                    (most_width - margins) // game.width, (most_height - margins) // game.height)
        self.configure(width=pitch * game.width + margins, height=pitch * game.height + margins)

    def refresh(self) -> None:
        """Redraw once the waiting events are handled, so that a burst of them costs one drawing."""
        if not self._redraw_is_due:
            self._redraw_is_due = True
            self.after_idle(self._redraw)

    def _point(self, cell: Optional[int], by_keys: bool = False) -> None:
        if (cell, by_keys) != (self._pointed, self._pointed_by_keys):
            self._pointed, self._pointed_by_keys = cell, by_keys
            if not self._redraw_is_due:
                self._draw_pointer()

    def _draw_pointer(self) -> None:
        self.delete("pointer")
        if self._pointed and self._pointed in self._session.position.game.cells:
            self._painter().draw_pointer(self._pointed, self._pointed_by_keys)

    def _painter(self) -> Painter:
        return Painter(self, self._look, self._sprites, self.layout, self._session)

    def _play(self, cell: int) -> None:
        self._session.perform(lambda: self._session.play(cell))

    def _on_click(self, event: tk.Event[tk.Canvas]) -> None:
        self.focus_set()
        if cell := self.layout.cell_at(event.x, event.y):
            self._play(cell)

    def _on_key(self, event: tk.Event[tk.Canvas]) -> None:
        grid, cells = self.layout, self._session.position.game.cells
        pointed = self._pointed if self._pointed and self._pointed in cells else grid.middle()
        if event.keysym in ARROWS:
            self._point(grid.neighbour(pointed, *ARROWS[event.keysym]), True)
        elif event.keysym in ("space", "Return", "KP_Enter"):
            self._point(pointed, True)
            self._play(pointed)

    def _redraw(self) -> None:
        self._redraw_is_due = False
        session, game = self._session, self._session.position.game
        if not session.has_started:
            return
        self.delete("all")
        grid = Grid(game, self.winfo_width(), self.winfo_height(), self._look.px(MARGIN))
        if grid.pitch != self.layout.pitch:
            self._sprites = Sprites()
        self.layout = grid
        painter = self._painter()
        painter.draw_game(self.shows_numbers)
        painter.draw_advice()
        self._draw_pointer()
        if session.shows_lines or session.record.review:
            if (score := balance(session)) is not None or not session.ply:
                self._balance = score or 0
            painter.draw_bar(self._balance)
