"""The floor that balls roll on: where they can get to, and by which way."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from parlour.core.board import EMPTY
from parlour.core.grid import Cell, Grid


class Room(NamedTuple):
    """Empty cells that are joined, and the balls around them. Each such ball can reach each such cell."""

    spaces: list[Cell]
    balls: list[Cell]


class Floor(Grid):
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

    def rooms(self, cells: bytes) -> Iterator[Room]:
        seen: set[Cell] = set()
        for cell, ball in enumerate(cells):
            if ball == EMPTY and cell not in seen:
                spaces = sorted({cell, *self.reach(cells, cell)})
                seen.update(spaces)
                balls = {near for space in spaces for near in self._beside[space] if cells[near]}
                yield Room(spaces, sorted(balls))

    @cached_property
    def _beside(self) -> list[tuple[Cell, ...]]:
        return [self.neighbours(cell) for cell in self.cells]
