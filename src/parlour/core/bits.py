"""Sets of cells as integers, so that one operation covers a whole board."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from parlour.core.grid import Cell

#: A set of cells, in which cell `n` is bit `n`.
Bits: TypeAlias = int


def bits_of(cells: Iterable[Cell]) -> Bits:
    return sum(1 << cell for cell in cells)


def members(bits: Bits) -> Iterator[Cell]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
