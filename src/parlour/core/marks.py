"""Marks and click paths: how a board answers the pointer. None of this is history."""

from collections.abc import Mapping

from msgspec import Struct

from parlour.core.grid import Cell


class Marks(Struct, frozen=True):
    """Everything on a board that is not normal. `Marks()` clears it all."""

    #: Lively pieces: picked up, or about to be flipped or taken.
    activated: frozenset[Cell] = frozenset()
    #: Calm pieces, such as a winning row.
    highlighted: frozenset[Cell] = frozenset()
    #: Highlighted cells: the legal targets.
    targets: frozenset[Cell] = frozenset()
    #: Legal targets of a second kind, drawn differently.
    far_targets: frozenset[Cell] = frozenset()
    #: Pieces that are not there yet, on the board or waiting above it.
    ghosts: Mapping[Cell, int] = {}
    #: A word or two beside the pointer, such as the points at stake.
    caption: str = ""

    def __or__(self, other: "Marks") -> "Marks":
        return Marks(
            self.activated | other.activated,
            self.highlighted | other.highlighted,
            self.targets | other.targets,
            self.far_targets | other.far_targets,
            {**self.ghosts, **other.ghosts},
            other.caption or self.caption,
        )


class ClickPath(Struct, frozen=True):
    """The cells to click, in order, to make `move`. A move may have several paths.

    `far` shows its cells as far targets.
    """

    move: str
    cells: tuple[Cell, ...]
    far: bool = False
