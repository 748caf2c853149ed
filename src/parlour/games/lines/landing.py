"""What happens when a ball comes to rest, whether it was moved or is new."""

from math import floor, log
from typing import NamedTuple

from parlour.core.board import EMPTY, placed
from parlour.core.grid import Cell, Grid

SHORTEST_LINE = 5


class Landing(NamedTuple):
    ball: int
    cell: Cell
    #: The cells of the lines that the ball completed.
    cleared: set[Cell]
    #: The board once those have vanished.
    cells: bytes

    @property
    def points(self) -> int:
        return floor(45 * log(len(self.cleared) / 4)) if self.cleared else 0


def land(grid: Grid, cells: bytes, ball: int, cell: Cell) -> Landing:
    cells = placed(cells, ball, [cell])
    cleared = grid.lines_through(cells, cell, SHORTEST_LINE)
    return Landing(ball, cell, cleared, placed(cells, EMPTY, cleared))
