"""Everything that a board shows at one moment, as plain data."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from parlour.core.grid import Cell
from parlour.core.marks import Marks


class Sprite(NamedTuple):
    """A piece that is not at rest. Its place is in cells, and need not be whole."""

    piece: int
    column: float
    row: float
    size: float = 1
    #: Below 1 it is seen edge on, as in a flip.
    breadth: float = 1
    opacity: float = 1
    #: How far it is raised towards the top of the screen, however the board is turned.
    lift: float = 0


class Badge(NamedTuple):
    """A move's rating, on the cell that leads to it."""

    text: str
    exact: bool
    best: bool


class Picture(Struct, frozen=True):
    cells: bytes
    marks: Marks = Marks()
    sprites: Sequence[Sprite] = ()
    last_move: Sequence[Cell] = ()
    hinted: Sequence[Cell] = ()
    #: The move that was played from here in the game under review, and the colour of its verdict.
    judged: Sequence[Cell] = ()
    verdict_colour: str = ""
    badges: Mapping[Cell, Badge] = {}
    #: Where to look after a refused move.
    refused: Sequence[Cell] = ()
    #: The piece that is picked up, which bounces where other activated pieces pulse.
    picked: Cell | None = None
    #: Where the caption goes.
    pointed_at: Cell | None = None
    cursor: Cell | None = None
    #: Seconds since the activated pieces began to move; 0 while they keep still.
    beat: float = 0
