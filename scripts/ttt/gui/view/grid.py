"""Where the cells of a board lie on the screen."""

from typing import Optional

from ..game import Game


def star_lines(length: int) -> list[int]:
    """The lines that carry star points, as on a gomoku board."""
    inset = 3 if length >= 13 else 2
    ends = [inset, length - 1 - inset] if length >= 8 else []
    return ends + ([length // 2] if length % 2 and length >= 19 else [])


class Grid:
    """The largest board of square cells that fits a canvas, with a margin around it."""

    def __init__(self, game: Game, width: int, height: int, margin: int) -> None:
        self.columns, self.rows = game.width, game.height
        self.pitch = max(4, min((width - 2 * margin) // self.columns,
                                (height - 2 * margin) // self.rows))
        self.left = (width - self.pitch * self.columns) // 2
        self.top = (height - self.pitch * self.rows) // 2
        self.right = self.left + self.pitch * self.columns
        self.bottom = self.top + self.pitch * self.rows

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

    def star_points(self) -> set[int]:
        points = {row * self.columns + column + 1
                  for row in star_lines(self.rows) for column in star_lines(self.columns)}
        return points | ({self.middle()} if self.rows % 2 and self.columns % 2 else set())

    def _cell(self, column: int, row: int) -> Optional[int]:
        inside = 0 <= column < self.columns and 0 <= row < self.rows
        return row * self.columns + column + 1 if inside else None
