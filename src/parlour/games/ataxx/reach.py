"""How far pieces reach on a board of one size."""

from parlour.core.bits import Bits, bits_of, members
from parlour.core.grid import Cell, Grid


class Reach:
    """Tables and whole-board shifts. None of them knows about pieces or gaps."""

    def __init__(self, grid: Grid) -> None:
        self._width = grid.width
        self._board = (1 << len(grid.cells)) - 1
        left_edge = bits_of(grid.cells[:: grid.width])
        self._off_left_edge = self._board ^ left_edge
        self._off_right_edge = self._board ^ (left_edge << grid.width - 1)

        #: From each cell, the cells one step away, and those two steps away.
        self.near = [self.within_one(1 << cell) ^ (1 << cell) for cell in grid.cells]
        self.far = [self.within_two(1 << cell) ^ self.within_one(1 << cell) for cell in grid.cells]
        #: From each cell, every jump: where it lands and how it is written.
        self.jumps = [
            [(1 << target, grid.name(source) + grid.name(target)) for target in members(self.far[source])]
            for source in grid.cells
        ]
        #: For each move, the cell that it vacates, which is none for a clone, and where it lands.
        self.ends: dict[str, tuple[Bits, Cell]] = {grid.name(cell): (0, cell) for cell in grid.cells}
        for source, jumps in enumerate(self.jumps):
            self.ends |= {move: (1 << source, target.bit_length() - 1) for target, move in jumps}

    def within_one(self, cells: Bits) -> Bits:
        """`cells` and their neighbours."""
        wider = cells | (cells & self._off_left_edge) >> 1 | (cells & self._off_right_edge) << 1
        return (wider | wider >> self._width | wider << self._width) & self._board

    def within_two(self, cells: Bits) -> Bits:
        return self.within_one(self.within_one(cells))
