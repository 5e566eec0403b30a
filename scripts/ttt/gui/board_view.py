"""The board: draws a session, and turns clicks and keys into its moves."""

from __future__ import annotations

import tkinter as tk
from string import ascii_lowercase
from typing import Optional

from . import theme
from .game import Game, Position
from .session import Session
from .tiles import Tile, paint

MARGIN = 30
ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


class Grid:
    """Where each cell lies, for the largest board of square cells that fits."""

    def __init__(self, game: Game, width: int, height: int) -> None:
        self.columns, self.rows = game.width, game.height
        self.pitch = max(4, min((width - 2 * MARGIN) // self.columns,
                                (height - 2 * MARGIN) // self.rows))
        self.tile_size = (self.pitch - max(1, self.pitch // 16)) // 2 * 2
        self.left = (width - self.pitch * self.columns) // 2
        self.top = (height - self.pitch * self.rows) // 2
        self.cells = range(1, self.columns * self.rows + 1)

    def centre(self, cell: int) -> tuple[int, int]:
        row, column = divmod(cell - 1, self.columns)
        return (self.left + column * self.pitch + self.pitch // 2,
                self.top + row * self.pitch + self.pitch // 2)

    def cell_at(self, x: int, y: int) -> Optional[int]:
        return self._cell((x - self.left) // self.pitch, (y - self.top) // self.pitch)

    def neighbour(self, cell: int, right: int, down: int) -> int:
        row, column = divmod(cell - 1, self.columns)
        return self._cell(column + right, row + down) or cell

    def middle(self) -> int:
        return self.rows // 2 * self.columns + self.columns // 2 + 1

    def _cell(self, column: int, row: int) -> Optional[int]:
        inside = 0 <= column < self.columns and 0 <= row < self.rows
        return row * self.columns + column + 1 if inside else None


class BoardView(tk.Canvas):
    def __init__(self, parent: tk.Misc, session: Session) -> None:
        super().__init__(parent, width=560, height=560, background=theme.BACKGROUND,
                         highlightthickness=0, takefocus=True)
        self._session = session
        self.layout = Grid(Game(), 0, 0)
        self._pictures: dict[Tile, tk.PhotoImage] = {}  # Tk forgets one that Python drops
        self._pointed: Optional[int] = None  # by the mouse or by the arrow keys
        self._pointed_by_keys = False
        self._redraw_is_due = False

        self.bind("<Configure>", lambda _: self.refresh())
        self.bind("<Motion>", lambda event: self._point(self.layout.cell_at(event.x, event.y)))
        self.bind("<Leave>", lambda _: self._point(None))
        self.bind("<Button-1>", self._on_click)
        self.bind("<Key>", self._on_key)

    def refresh(self) -> None:
        """Redraw once the waiting events are handled, so that a burst of them costs one drawing."""
        if not self._redraw_is_due:
            self._redraw_is_due = True
            self.after_idle(self._redraw)

    def _point(self, cell: Optional[int], by_keys: bool = False) -> None:
        if (cell, by_keys) != (self._pointed, self._pointed_by_keys):
            self._pointed, self._pointed_by_keys = cell, by_keys
            self.refresh()

    def _on_click(self, event: tk.Event[tk.Canvas]) -> None:
        self.focus_set()
        if cell := self.layout.cell_at(event.x, event.y):
            self._session.play(cell)

    def _on_key(self, event: tk.Event[tk.Canvas]) -> None:
        grid = self.layout
        pointed = self._pointed if self._pointed in grid.cells else None
        if event.keysym in ARROWS:
            self._point(grid.neighbour(pointed or grid.middle(), *ARROWS[event.keysym]), True)
        elif event.keysym in ("space", "Return", "KP_Enter"):
            self._point(pointed or grid.middle(), True)
            self._session.play(pointed or grid.middle())
        elif self._has_numbers() and event.char in map(str, grid.cells):
            self._session.play(int(event.char))

    def _has_numbers(self) -> bool:
        return len(self.layout.cells) <= 9

    def _redraw(self) -> None:
        self._redraw_is_due = False
        if not (position := self._session.position):
            return
        self.delete("all")
        grid = Grid(position.game, self.winfo_width(), self.winfo_height())
        if grid.tile_size != self.layout.tile_size:
            self._pictures.clear()
        self.layout = grid
        for cell in grid.cells:
            self._draw_cell(position, cell)
        if not self._has_numbers():
            self._draw_coordinates()
        if self._pointed_by_keys and self._pointed and self._pointed in grid.cells:
            (x, y), reach = grid.centre(self._pointed), grid.pitch // 2
            self.create_rectangle(x - reach, y - reach, x + reach, y + reach, outline=theme.TEXT,
                                  width=2)

    def _value(self, cell: int) -> str:
        session = self._session
        return session.values.get(cell, "") if session.wants_values and session.values else ""

    def _tile(self, position: Position, cell: int) -> Tile:
        if mark := position.marks.get(cell):
            if cell in position.line:
                return Tile(theme.SIDES[mark], mark, theme.BACKGROUND)
            is_last = (cell,) == position.game.moves[-1:]
            return Tile(theme.LAST_MOVE if is_last else theme.TILE, mark, theme.SIDES[mark])
        face = theme.VALUES.get(self._value(cell), theme.TILE)
        if self._session.person_to_move and cell == self._session.hint:
            return Tile(face, position.turn, theme.HINT)
        if self._session.person_to_move and cell == self._pointed:
            return Tile(face, position.turn, theme.blend(face, theme.SIDES[position.turn], 0.25))
        return Tile(face)

    def _draw_cell(self, position: Position, cell: int) -> None:
        tile, size = self._tile(position, cell), self.layout.tile_size
        if tile not in self._pictures:
            self._pictures[tile] = paint(tile, size)
        x, y = self.layout.centre(cell)
        self.create_image(x, y, image=self._pictures[tile])
        if (value := self._value(cell)) and not tile.mark:
            text, height = (value, size // 6) if size >= 64 else (value[0].upper(), size // 2)
            self.create_text(x, y, text=text, font=theme.sized(-height, "bold"),
                             fill=theme.blend(tile.face, theme.TEXT, 0.8))
        if self._has_numbers() and cell not in position.marks:
            inset = size * 3 // 8
            self.create_text(x - inset, y - inset, text=str(cell), font=theme.sized(-size // 11),
                             fill=theme.blend(tile.face, theme.TEXT, 0.35))

    def _draw_coordinates(self) -> None:
        grid = self.layout
        font = theme.sized(-min(12, grid.pitch * 2 // 3))
        below = grid.top + grid.rows * grid.pitch + MARGIN // 3
        for column in range(grid.columns):
            self.create_text(grid.centre(column + 1)[0], below, text=ascii_lowercase[column],
                             font=font, fill=theme.MUTED)
        for row in range(grid.rows):
            self.create_text(grid.left - MARGIN // 6, grid.centre(row * grid.columns + 1)[1],
                             text=str(grid.rows - row), font=font, fill=theme.MUTED, anchor="e")
