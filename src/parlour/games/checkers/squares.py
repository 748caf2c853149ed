"""The board, with its dark squares numbered as in PDN."""

import re
from functools import cache, cached_property

from parlour.core.bits import Bits, bits_of
from parlour.core.errors import UnreadableMoveError, quote
from parlour.core.grid import DIAGONAL, Cell, Grid
from parlour.core.language import _


class Squares(Grid):
    """Dark squares count from 1 as a page is read. Light ones have no number, and go by column and row.

    >>> squares = Squares(8)
    >>> squares.name(1), squares.name(0), squares.find("032")
    ('1', 'a8', 62)
    """

    def __init__(self, size: int) -> None:
        super().__init__(size, size)
        #: The cell of each square, from square 1.
        self.numbered = tuple(cell for cell in self.cells if sum(self.place(cell)) % 2)
        self.dark = bits_of(self.numbered)
        self._numbers = {cell: str(number) for number, cell in enumerate(self.numbered, 1)}
        self._cells_by_number = {number: cell for cell, number in self._numbers.items()}

    def cell_label(self, cell: Cell) -> str:
        return self._numbers.get(cell, "")

    def name(self, cell: Cell) -> str:
        return self._numbers.get(cell) or super().name(cell)

    def find(self, name: str) -> Cell:
        typed = name.strip().lower()
        if (cell := self._cells_by_number.get(typed.lstrip("0"))) is not None:
            return cell
        if re.fullmatch(r"[a-z][0-9]{1,2}", typed):
            return super().find(typed)
        message = _("There is no square {name}: on this {size}×{size} board they run from 1 to {last}")
        raise UnreadableMoveError(message.format(name=quote(name), size=self.width, last=len(self.numbered)))

    def home_rows(self, count: int, *, top: bool) -> Bits:
        """The dark squares of so many rows at the top, or else at the bottom."""
        rows = (1 << count * self.width) - 1
        return self.dark & (rows if top else rows << (self.height - count) * self.width)

    def between(self, one: Cell, other: Cell) -> Bits:
        """The cells between two on the same diagonal."""
        stride = (other - one) // self.distance(one, other)
        return bits_of(range(one + stride, other, stride))

    @cached_property
    def rays(self) -> dict[Cell, list[tuple[Cell, ...]]]:
        """From each dark square, the four diagonals: two upwards, then two downwards."""
        return {cell: [tuple(self.ray(cell, way)) for way in DIAGONAL] for cell in self.numbered}


#: Games of one size share their squares, and so the moves that `notation` remembers for them.
squares_of = cache(Squares)
