"""What stands on a board, and how the board likes to be shown."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from msgspec import Struct

from parlour.core.grid import Cell, Grid

#: The nine colours that every theme can draw.
Colour: TypeAlias = Literal["red", "yellow", "blue", "green", "purple", "orange", "cyan", "dark", "light"]

EMPTY = 0


class Piece(Struct, frozen=True):
    """A kind of piece. `symbol` is its one character in text; one with no colour is a hole in the board."""

    name: str
    symbol: str
    colour: Colour | None
    crowned: bool = False


class Look(Struct, frozen=True):
    """The themes that suit a game, and the features of its board that every theme keeps."""

    board: str = "plain"
    pieces: str = "discs"
    #: Alternate cells are dark, with a dark one at the bottom left.
    chequered: bool = False
    #: The board stands upright: pieces enter above it and lie behind a frame with holes.
    rack: bool = False
    #: The last move's cells are marked. That is no help where pieces fall into them.
    last_move: bool = True
    #: Columns and rows are labelled.
    coordinates: bool = True


class Board(Struct, frozen=True):
    """`cells` has a byte for each cell of `grid`: `EMPTY`, or a number from 1 that picks from `pieces`."""

    grid: Grid
    pieces: tuple[Piece, ...]
    cells: bytes

    def piece_at(self, cell: Cell) -> Piece | None:
        return self.pieces[self.cells[cell] - 1] if self.cells[cell] else None


def placed(cells: bytes, piece: int, where: Iterable[Cell]) -> bytes:
    """A copy of `cells` with `piece`, which may be `EMPTY`, on each cell of `where`."""
    changed = bytearray(cells)
    for cell in where:
        changed[cell] = piece
    return bytes(changed)
