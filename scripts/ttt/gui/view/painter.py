"""One drawing of a session: X and O on tiles or stones on lines, and the advice over them."""

import tkinter as tk
from string import ascii_lowercase
from typing import Optional

from .. import coach
from ..analysis import CERTAIN, Reason
from ..game import OTHER
from ..session import Session
from . import theme
from .grid import Grid
from .sprites import Sprites

FAR_WORSE = 600  # a move that scores this much less than the best is no candidate


class Painter:
    """Sizes are shares of a cell's side. Each item is tagged with what it means and its cell."""

    def __init__(self, canvas: tk.Canvas, look: theme.Theme, sprites: Sprites, grid: Grid,
                 session: Session) -> None:
        self._canvas, self._look, self._sprites, self._grid = canvas, look, sprites, grid
        self._session, self._position, self._game = session, session.position, session.position.game
        self._inks = theme.ON_WOOD if self._game.has_stones else theme.ON_DARK

    def draw_game(self, with_numbers: bool) -> None:
        if self._game.has_stones:
            self._draw_ruling()
            self._draw_stones(with_numbers)
        else:
            self._draw_tiles()
        for cell in self._session.study.forbidden:
            size = 0.62 if self._game.has_stones else 0.4
            self._shape("forbidden", cell, "disc", size, theme.ON_WOOD["loss"])
            self._shape("bar", cell, "bar", size, theme.TEXT)
        if not self._game.has_numbers:
            self._draw_coordinates()

    def draw_advice(self) -> None:
        session, study = self._session, self._session.study
        taken = set(self._position.marks)
        if study.hint and session.person_to_move:
            taken |= self._draw_suggestion(study.hint.cell, study.hint.reason, "win")
        elif study.lesson:
            taken |= self._draw_lesson()
        if session.shows_lines:
            taken |= self._draw_top_moves(taken)
        if session.wants_values and study.values:
            self._draw_values(study.values, taken)
        if fault := session.record.fault(session.ply):
            sign, colour = theme.GRADES[fault.grade]
            size, shift = (0.56, 0.42) if self._game.has_stones else (0.24, 0.33)
            self._shape("fault", self._game.moves[-1], "disc", size, colour, shift=shift)
            self._text("sign", self._game.moves[-1], sign, size * 0.6, theme.BACKGROUND, shift)

    def draw_pointer(self, cell: int, is_cursor: bool) -> None:
        is_bare = not self._canvas.find_withtag(f"@{cell}&&!tile&&!point")
        if self._session.person_to_move and is_bare:
            self._draw_mark("pointer", cell, self._position.turn, opacity=0.35)
        if is_cursor:
            (x, y), reach = self._grid.centre(cell), self._grid.pitch // 2
            self._canvas.create_rectangle(
                x - reach, y - reach, x + reach, y + reach, width=self._look.px(2), tags="pointer",
                outline=theme.BACKGROUND if self._game.has_stones else theme.TEXT)

    def draw_bar(self, score: int) -> None:
        """The first player's share rises from the bottom."""
        grid, px, first = self._grid, self._look.px, self._game.first
        left, right = grid.right + px(10), grid.right + px(22)
        level = grid.bottom - (grid.bottom - grid.top) * (CERTAIN + score) // (2 * CERTAIN)
        for side, top, bottom in ((OTHER[first], grid.top, level), (first, level, grid.bottom)):
            if top < bottom:
                # Black alone would not show on the background.
                colour = theme.blend(theme.side_colour(self._game, side), theme.MUTED, 0.28)
                self._canvas.create_rectangle(left, top, right, bottom, width=0, fill=colour,
                                              tags=f"bar-{side}")
        middle = (grid.top + grid.bottom) // 2
        self._canvas.create_line(left - px(3), middle, right + px(4), middle, fill=theme.MUTED,
                                 width=px(2))

    def _draw_tiles(self) -> None:
        for cell in self._game.cells:
            mark = self._position.marks.get(cell)
            face = theme.LAST_MOVE if (cell,) == self._game.moves[-1:] else theme.TILE
            if mark and cell in self._position.line:
                self._shape("line", cell, "tile", 0.94, theme.SIDES[mark])
                self._shape(mark, cell, mark, 0.56, theme.BACKGROUND)
                continue
            self._shape("tile", cell, "tile", 0.94, face)
            if mark:
                self._draw_mark(mark, cell, mark)
            if self._game.has_numbers:
                x, y = self._grid.centre(cell)
                inset = self._grid.pitch * 0.36
                self._canvas.create_text(x - inset, y - inset, text=str(cell),
                                         font=self._look.font(self._grid.pitch * 0.09),
                                         fill=theme.blend(face, theme.TEXT, 0.35))

    def _draw_ruling(self) -> None:
        grid, canvas = self._grid, self._canvas
        canvas.create_rectangle(grid.left, grid.top, grid.right, grid.bottom, fill=theme.WOOD,
                                width=0)
        (left, top), (right, bottom) = grid.centre(1), grid.centre(self._game.cells[-1])
        width = self._look.px(1)
        for x in range(left, right + 1, grid.pitch):
            canvas.create_line(x, top, x, bottom, fill=theme.RULING, width=width,
                               capstyle="projecting")
        for y in range(top, bottom + 1, grid.pitch):
            canvas.create_line(left, y, right, y, fill=theme.RULING, width=width)
        for cell in grid.star_points():
            self._shape("point", cell, "disc", 0.2, theme.RULING)

    def _draw_stones(self, with_numbers: bool) -> None:
        numbers = {cell: ply for ply, cell in enumerate(self._game.moves, 1)}
        # Digits that would be too small to read are left out.
        size = 0.42 if len(numbers) < 100 else 0.36
        with_numbers &= size * self._grid.pitch >= self._look.px(7)
        for cell, mark in self._position.marks.items():
            if cell in self._position.line:
                self._shape("line", cell, "tile", 1.08, self._inks["win"], 0.75)
            self._draw_mark(mark, cell, mark)
            ink = theme.side_colour(self._game, OTHER[mark])
            if numbers.get(cell) == len(numbers):
                self._shape("last", cell, "ring", 0.8 if with_numbers else 0.5, ink)
            if with_numbers and cell in numbers:
                self._text("number", cell, str(numbers[cell]), size, ink, weight="normal")

    def _draw_mark(self, tag: str, cell: int, side: str, opacity: float = 1) -> None:
        shape, size = ("stone", 0.92) if self._game.has_stones else (side, 0.56)
        self._shape(tag, cell, shape, size, theme.side_colour(self._game, side), opacity)

    def _draw_coordinates(self) -> None:
        grid, px = self._grid, self._look.px
        font = self._look.font(min(px(15), max(px(12), grid.pitch / 4), grid.pitch * 0.7))
        for column in range(grid.columns):
            self._canvas.create_text(grid.centre(column + 1)[0], grid.bottom + px(13), font=font,
                                     text=ascii_lowercase[column], fill=theme.MUTED)
        for row in range(grid.rows):
            self._canvas.create_text(grid.left - px(7), grid.centre(row * grid.columns + 1)[1],
                                     text=str(grid.rows - row), font=font, fill=theme.MUTED,
                                     anchor="e")

    def _draw_suggestion(self, cell: int, reason: Optional[Reason], ink: str) -> set[int]:
        """A star, which no side plays, and a diamond on each threat that the move would make."""
        threats = reason.cells if reason and reason.kind in ("fork", "threat") else ()
        self._shape(f"star-{ink}", cell, "star", 1.15 if self._game.has_stones else 0.56,
                    self._inks[ink])
        for threat in threats:
            self._shape("threat", threat, "diamond", 0.46 if self._game.has_stones else 0.14,
                        self._inks[ink], shift=0 if self._game.has_stones else 0.33)
        return {cell, *threats}

    def _draw_lesson(self) -> set[int]:
        assert self._session.study.lesson
        verdict, _, answer = self._session.study.lesson
        drawn = self._draw_suggestion(answer.cell, answer.reason, "loss") if answer else set()
        return drawn | self._draw_suggestion(verdict.better, None, "win")

    def _draw_top_moves(self, taken: set[int]) -> set[int]:
        ranked = self._session.study.lines
        lines = [line for line in ranked
                 if line.moves[0] not in taken and ranked[0].score - line.score < FAR_WORSE]
        for line in lines:
            cell, ink = line.moves[0], self._inks[line.value]
            is_best = line is ranked[0]
            if self._game.has_stones:
                face = ink if is_best else theme.blend(ink, theme.WOOD, 0.3)
                text, size = coach.worth(line, is_brief=True), 0.46
                if line.value == "unknown" and self._grid.pitch >= self._look.px(36):
                    text, size = coach.worth(line), 0.3
                self._shape("top", cell, "tile", 0.86, face)
                self._text("worth", cell, text, size, "#ffffff")
            else:
                self._shape("top", cell, "tile", 0.94, ink, 0.24 if is_best else 0.1)
                self._draw_word("worth", cell, coach.worth(line), coach.worth(line, True), ink)
        return {line.moves[0] for line in lines}

    def _draw_values(self, values: dict[int, str], taken: set[int]) -> None:
        legal = self._session.study.legal_cells
        # On a large board where most moves lose, the news is which do not.
        is_grim = 2 * list(values.values()).count("loss") > len(legal)
        for cell in legal - taken:
            value = values.get(cell, "unknown")
            if not self._game.has_stones:
                if value == "win":
                    self._shape("shade", cell, "tile", 0.94, self._inks[value], 0.18)
                if value != "unknown":
                    self._draw_word("value", cell, value, value[0].upper(), self._inks[value])
            elif value != ("loss" if is_grim else "unknown"):
                self._shape(value, cell, "diamond", 0.7 if is_grim else 0.4, self._inks[value])

    def _draw_word(self, tag: str, cell: int, word: str, initial: str, ink: str) -> None:
        if self._grid.pitch >= self._look.px(72):
            self._text(tag, cell, word, 0.14, ink)
        else:
            self._text(tag, cell, initial, 0.36, ink)

    def _place(self, cell: int, shift: float) -> tuple[int, int]:
        """Shifted towards the top right."""
        (x, y), step = self._grid.centre(cell), round(shift * self._grid.pitch)
        return x + step, y - step

    def _shape(self, tag: str, cell: int, shape: str, size: float, colour: str,
               opacity: float = 1, shift: float = 0) -> None:
        picture = self._sprites.get(shape, size * self._grid.pitch, colour, opacity)
        self._canvas.create_image(self._place(cell, shift), image=picture, tags=(tag, f"@{cell}"))

    def _text(self, tag: str, cell: int, text: str, size: float, colour: str, shift: float = 0,
              weight: str = "bold") -> None:
        self._canvas.create_text(self._place(cell, shift), text=text, fill=colour,
                                 font=self._look.font(size * self._grid.pitch, weight),
                                 tags=(tag, f"@{cell}"))
