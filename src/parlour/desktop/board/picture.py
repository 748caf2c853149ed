"""Everything that a board shows at one moment, as plain data."""

from collections.abc import Sequence
from typing import NamedTuple

from parlour.core.grid import Cell
from parlour.session.view_model import BoardModel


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


class Picture(BoardModel, frozen=True):
    """What the session shows, and what only the window knows."""

    sprites: Sequence[Sprite] = ()
    cursor: Cell | None = None
    #: Seconds since the activated pieces began to move; 0 while they keep still.
    beat: float = 0
