"""The board: its groups of tiles, and how they settle when one is taken."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from parlour.core.board import EMPTY, placed
from parlour.core.grid import Cell, Grid

_GAP = bytes([EMPTY])


class TileGrid(Grid):
    """A grid on which tiles fall, and empty columns close to the left."""

    def group(self, cells: bytes, cell: Cell) -> list[Cell]:
        """The tile on `cell` and all that are joined to it by its colour."""
        return self._take_group(bytearray(cells), cell)

    def groups(self, cells: bytes) -> Iterator[list[Cell]]:
        """Each group of two or more, beginning with its first cell as a page is read."""
        left = bytearray(cells)
        for cell, tile in enumerate(left):
            if tile != EMPTY and len(group := self._take_group(left, cell)) > 1:
                yield group

    def has_group(self, cells: bytes) -> bool:
        return next(self.groups(cells), None) is not None

    def without(self, cells: bytes, group: Iterable[Cell]) -> bytes:
        """The board once `group` has gone and the rest has settled."""
        return self.settled(placed(cells, EMPTY, group))

    def settled(self, cells: bytes) -> bytes:
        return self.stacked(filter(None, self.columns(cells)))

    def columns(self, cells: bytes) -> list[bytes]:
        """The tiles of each column from the bottom up, without gaps."""
        return [cells[bottom :: -self.width].replace(_GAP, b"") for bottom in self._bottom_row]

    def stacked(self, columns: Iterable[bytes]) -> bytes:
        """The reverse of `columns`."""
        cells = bytearray(len(self.cells))
        for bottom, column in zip(self._bottom_row, columns, strict=False):
            cells[bottom :: -self.width] = column.ljust(self.height, _GAP)
        return bytes(cells)

    def falls(self, cells: bytes) -> Iterator[tuple[Cell, Cell]]:
        """From where to where each tile above a gap falls."""
        for bottom in self._bottom_row:
            rest = bottom
            for cell in range(bottom, -1, -self.width):
                if cells[cell] != EMPTY:
                    if cell != rest:
                        yield cell, rest
                    rest -= self.width

    def slides(self, cells: bytes) -> Iterator[tuple[Cell, Cell]]:
        """From where to where each tile beyond an empty column slides, once all have fallen."""
        closed = 0
        for bottom in self._bottom_row:
            if cells[bottom] == EMPTY:
                closed += 1
            elif closed:
                yield from ((cell, cell - closed) for cell in range(bottom, -1, -self.width) if cells[cell])

    def _take_group(self, cells: bytearray, cell: Cell) -> list[Cell]:
        beside, tile = self._beside, cells[cell]
        group, cells[cell] = [cell], EMPTY
        for member in group:
            for near in beside[member]:
                if cells[near] == tile:
                    cells[near] = EMPTY
                    group.append(near)
        return group

    @property
    def _bottom_row(self) -> range:
        return self.cells[-self.width :]

    @cached_property
    def _beside(self) -> list[tuple[Cell, ...]]:
        return [self.neighbours(cell) for cell in self.cells]
