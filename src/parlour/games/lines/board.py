"""The board: where balls can get to, by which way, and what vanishes when one lands."""

from collections.abc import Iterator
from functools import cached_property
from math import floor, log
from typing import NamedTuple

from parlour.core.board import EMPTY, placed
from parlour.core.grid import Cell, Grid

SHORTEST_LINE = 5


class Region(NamedTuple):
    """Empty cells that are joined, and the balls around them. Each such ball can reach each such cell."""

    spaces: list[Cell]
    balls: list[Cell]


class LinesGrid(Grid):
    """A grid on which balls roll along empty cells, never diagonally."""

    def reach(self, cells: bytes, start: Cell) -> dict[Cell, Cell]:
        """Each empty cell that can be reached from `start`, nearest first, and the cell before it."""
        beside, visited = self._beside, bytearray(cells)
        came_from: dict[Cell, Cell] = {}
        queue = [start]
        for cell in queue:
            for near in beside[cell]:
                if visited[near] == EMPTY:
                    visited[near] = True
                    came_from[near] = cell
                    queue.append(near)
        return came_from

    def route(self, cells: bytes, start: Cell, target: Cell) -> tuple[Cell, ...]:
        """A shortest way, with both its ends. The ball on `start` must be able to reach `target`."""
        came_from, way = self.reach(cells, start), [target]
        while way[-1] != start:
            way.append(came_from[way[-1]])
        return tuple(reversed(way))

    def regions(self, cells: bytes) -> Iterator[Region]:
        seen: set[Cell] = set()
        for cell, ball in enumerate(cells):
            if ball == EMPTY and cell not in seen:
                spaces = sorted({cell, *self.reach(cells, cell)})
                seen.update(spaces)
                balls = {near for space in spaces for near in self._beside[space] if cells[near]}
                yield Region(spaces, sorted(balls))

    @cached_property
    def _beside(self) -> list[tuple[Cell, ...]]:
        return [self.neighbours(cell) for cell in self.cells]


class Landing(NamedTuple):
    """What happens when a ball comes to rest, whether it was moved or is new."""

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
