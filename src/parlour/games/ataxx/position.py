"""A position of Ataxx. Its sets of cells are integers, so that one operation covers the whole board."""

from typing import NamedTuple

from parlour.core.bits import Bits, bits_of, members
from parlour.core.board import placed
from parlour.core.grid import Grid

RED, BLUE, GAP = 1, 2, 3


class Position(NamedTuple):
    """`mine` are the mover's pieces. A cell that is in none of the three sets is a gap."""

    mine: Bits
    theirs: Bits
    empty: Bits
    mover: int = 0
    plies_since_clone: int = 0
    move_number: int = 1

    @classmethod
    def from_cells(cls, cells: bytes, mover: int = 0, *counters: int) -> "Position":
        empty, *sides = (
            bits_of(cell for cell, piece in enumerate(cells) if piece == kind) for kind in range(GAP)
        )
        return cls(sides[mover], sides[1 - mover], empty, mover, *counters)

    @property
    def piece(self) -> int:
        return self.mover + 1

    def pieces_of(self, seat: int) -> Bits:
        return self.mine if seat == self.mover else self.theirs

    def cells(self, grid: Grid) -> bytes:
        gaps = (1 << len(grid.cells)) - 1 ^ self.mine ^ self.theirs ^ self.empty
        cells = placed(bytes(len(grid.cells)), GAP, members(gaps))
        return placed(placed(cells, RED, members(self.pieces_of(0))), BLUE, members(self.pieces_of(1)))
