"""The list of moves to step through, and the engine's top lines."""

from __future__ import annotations

import tkinter as tk
from tkinter import ttk
from typing import Optional

from .. import coach
from ..session import Record, Session
from ..study import TOP_MOVES
from . import theme
from .sprites import Sprites

ROW = 24  # its height


class MoveList(tk.Canvas):
    """Two moves a row, numbered as the stones are."""

    def __init__(self, parent: tk.Misc, look: theme.Theme, session: Session) -> None:
        self._row = look.px(ROW)
        super().__init__(parent, background=theme.TILE, highlightthickness=0, takefocus=True,
                         width=1, height=2 * self._row, yscrollincrement=self._row)
        self._look, self._session = look, session
        self._sprites = Sprites()
        self._drawn: Optional[tuple[Record, int, int, int]] = None
        self._scrollbar = ttk.Scrollbar(self, command=self.yview)
        self.configure(yscrollcommand=self._scrollbar.set)

        self.bind("<Configure>", lambda _: self.refresh())
        self.bind("<Button-1>", self._on_click)
        self.bind("<Button-4>", lambda _: self._scroll(-1))
        self.bind("<Button-5>", lambda _: self._scroll(1))
        self.bind("<MouseWheel>", lambda event: self._scroll(-1 if event.delta > 0 else 1))
        for key, plies in (("<Left>", -1), ("<Right>", 1), ("<Up>", -2), ("<Down>", 2)):
            self._bind_step(key, plies)

    def refresh(self) -> None:
        record, ply = self._session.record, self._session.ply
        state = (record, ply, self.winfo_width(), self.winfo_height())
        if state == self._drawn:
            return
        self._drawn = state
        self.delete("all")
        height = (self._session.last_ply + 1) // 2 * self._row
        self.configure(scrollregion=(0, 0, 1, max(height, self.winfo_height())))
        if height > self.winfo_height():
            self._scrollbar.place(relx=1, relheight=1, anchor="ne")
        else:
            self._scrollbar.place_forget()
        for number in range(1, self._session.last_ply + 1):
            self._draw_move(record, number, ply)
        self._reveal(max(ply, 1))

    def corner(self, ply: int) -> tuple[int, int]:
        row, column = divmod(ply - 1, 2)
        return column * (self.winfo_width() // 2), row * self._row

    def _draw_move(self, record: Record, number: int, shown: int) -> None:
        px, game = self._look.px, record.end.game
        cell = game.moves[number - 1]
        side, (left, top) = record.end.marks[cell], self.corner(number)
        middle, font = top + self._row // 2, self._look.font(px(13))
        if number == shown:
            self.create_rectangle(left, top, left + self.winfo_width() // 2 + 1, top + self._row,
                                  fill=theme.LAST_MOVE, width=0)
        self.create_text(left + px(31), middle, text=str(number), anchor="e", fill=theme.MUTED,
                         font=self._look.font(px(11)))
        if game.has_stones:
            self.create_image(left + px(45), middle,
                              image=self._sprites.get("disc", px(14), theme.MUTED))
        self.create_image(left + px(45), middle, image=self._sprites.get(
            "disc" if game.has_stones else side, px(12), theme.side_colour(game, side)))
        sign, colour = "", theme.TEXT if number <= shown else theme.MUTED
        if fault := record.fault(number):
            sign, colour = theme.GRADES[fault.grade]
        self.create_text(left + px(59), middle, text=f"{game.cell_name(cell)} {sign}".strip(),
                         anchor="w", fill=colour, font=font, tags="move")

    def _reveal(self, ply: int) -> None:
        top = self.corner(ply)[1] - int(self.canvasy(0))
        if top < 0:
            self._scroll(top // self._row)
        elif (hidden := top + self._row - self.winfo_height()) > 0:
            self._scroll(-(-hidden // self._row))

    def _scroll(self, rows: int) -> None:
        self.yview_scroll(rows, "units")

    def _bind_step(self, key: str, plies: int) -> None:
        session = self._session
        self.bind(key, lambda _: session.perform(lambda: session.go_to(session.ply + plies)))

    def _on_click(self, event: tk.Event[tk.Canvas]) -> None:
        self.focus_set()
        ply = int(self.canvasy(event.y)) // self._row * 2 + 1 + (2 * event.x >= self.winfo_width())
        if ply <= self._session.last_ply:
            self._session.perform(lambda: self._session.go_to(ply))


class TopLines(tk.Canvas):
    """Each line's worth and expected play. A click plays its first move."""

    def __init__(self, parent: tk.Misc, look: theme.Theme, session: Session) -> None:
        self._row = look.px(20)
        super().__init__(parent, background=theme.PANEL, highlightthickness=0, width=1,
                         height=TOP_MOVES * self._row)
        self._look, self._session = look, session
        self.bind("<Configure>", lambda _: self.refresh())
        self.bind("<Button-1>", self._on_click)

    def refresh(self) -> None:
        self.delete("all")
        px, game = self._look.px, self._session.position.game
        for rank, line in enumerate(self._session.study.lines):
            middle = rank * self._row + self._row // 2
            self.create_text(0, middle, text=coach.worth(line), anchor="w", tags="worth",
                             font=self._look.font(px(12), "bold"), fill=theme.ON_DARK[line.value])
            left = px(76)
            for index, cell in enumerate(line.moves):
                item = self.create_text(left, middle, text=game.cell_name(cell), anchor="w",
                                        font=self._look.font(px(12)),
                                        fill=theme.MUTED if index else theme.TEXT)
                if (right := self.bbox(item)[2]) > self.winfo_width():
                    self.delete(item)
                    break
                left = right + px(5)

    def _on_click(self, event: tk.Event[tk.Canvas]) -> None:
        study, rank = self._session.study, event.y // self._row
        if rank < len(study.lines):
            self._session.perform(lambda: self._session.play(study.lines[rank].moves[0]))
