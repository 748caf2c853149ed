"""What happened on the board, and its sound, as plain data that every front end can play."""

from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from parlour.core.board import EMPTY
from parlour.core.grid import Cell, Grid


class Change(Struct, frozen=True, tag="change"):
    """A cell, or the rectangle with that top left corner, becomes `piece`, which may be `EMPTY`.

    `wave` holds the change back by so many beats, so that one step can ripple outwards.
    """

    cell: Cell
    piece: int
    flip: bool = False
    wave: int = 0
    width: int = 1
    height: int = 1
    animated: bool = True

    def area(self, grid: Grid) -> list[Cell]:
        return [self.cell + grid.cell(x, y) for y in range(self.height) for x in range(self.width)]


class Move(Struct, frozen=True, tag="move"):
    """`piece` travels from the first waypoint, which may be above the board, to the last.

    A clone leaves the original where it stood.
    """

    waypoints: tuple[Cell, ...]
    piece: int
    motion: Literal["roll", "drop", "jump"] = "roll"
    clone: bool = False
    animated: bool = True


class Replace(Struct, frozen=True, tag="replace"):
    """The whole board becomes `cells`."""

    cells: bytes
    flip: bool = False
    animated: bool = True


Operation: TypeAlias = Change | Move | Replace
#: Operations that happen together: all moving pieces leave before any arrives.
Step: TypeAlias = Sequence[Operation]


def apply_step(grid: Grid, cells: bytes, step: Step) -> bytes:
    """The cells after `step`."""
    after = bytearray(cells)
    for operation in step:
        if isinstance(operation, Move) and not operation.clone and operation.waypoints[0] >= 0:
            after[operation.waypoints[0]] = EMPTY
    for operation in step:
        match operation:
            case Change():
                for cell in operation.area(grid):
                    after[cell] = operation.piece
            case Move():
                after[operation.waypoints[-1]] = operation.piece
            case Replace():
                after[:] = operation.cells
    return bytes(after)


def apply_steps(grid: Grid, cells: bytes, steps: Iterable[Step]) -> bytes:
    for step in steps:
        cells = apply_step(grid, cells, step)
    return cells


def difference(before: bytes, after: bytes) -> list[Step]:
    """The steps of a game that describes none: new pieces land, then the others flip or leave."""
    changed = [cell for cell, (old, new) in enumerate(zip(before, after, strict=True)) if old != new]
    landing = [Change(cell, after[cell]) for cell in changed if before[cell] == EMPTY]
    others = [Change(cell, after[cell], flip=after[cell] != EMPTY) for cell in changed if before[cell]]
    return [step for step in (landing, others) if step]


def footprint(grid: Grid, steps: Sequence[Step]) -> tuple[Cell, ...]:
    """Where a move was made, as opposed to what it caused: the cells of its first step."""
    cells: list[Cell] = []
    for operation in steps[0] if steps else ():
        match operation:
            case Change():
                cells += operation.area(grid)
            case Move(motion="jump"):
                cells += operation.waypoints
            case Move():
                cells += operation.waypoints[0], operation.waypoints[-1]
    return tuple(cell for cell in cells if cell >= 0)


_OfPieces: TypeAlias = Literal["pick", "place", "flip", "drop", "roll", "jump", "capture", "clear", "crown"]
_OfScenes: TypeAlias = Literal["beep", "tick", "right", "wrong", "tie"]
#: The sounds that a game may ask for.
Cue: TypeAlias = Literal[_OfPieces, _OfScenes, "win", "lose", "draw", "refuse"]


def usual_cue(step: Step) -> Cue:
    """What the first operation of a step sounds like."""
    match step[0]:
        case Move(motion=motion):
            return motion
        case Change(piece=piece) if piece == EMPTY:
            return "clear"
        case operation:
            return "flip" if operation.flip else "place"
