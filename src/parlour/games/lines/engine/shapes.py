"""What the compiled search knows: a learnt worth for the way that balls lie in each small shape of cells.

A shape's *code* is its balls as a number in base colours + 1. Its *pattern* says only which cells are taken
and, in a line, which have the same colour, so one set of weights serves any board and any colours.
A part-built line has a *tally* too, whose worth depends on the *supply*: the balls that its colour has on the
board and in the preview.
"""

from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Numbers: TypeAlias = NDArray[np.signedinteger[Any]]

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
#: Weights count the cells that are yet to be freed, and this is one.
CELL = 256
#: Stands for a line of five. No other move gains half as much.
COMPLETE = 2**24

SIZE = 5
PAIRS = tuple(combinations(range(SIZE), 2))
PATTERNS = 2 ** (SIZE + len(PAIRS))
# The kinds of shape. The first three are lines; the others show how freely balls can roll.
KINDS = STRAIGHT, EDGE, DIAGONAL, CROSS, SQUARE = range(5)

#: The tallies after 0, which is none: the balls of the commonest colour in a line, and the others.
TALLIES = (None, (2, 0), (2, 1), (3, 0), (3, 1), (3, 2), (4, 0), (4, 1), (5, 0))
TALLY_COUNT = len(TALLIES)
#: A larger supply is no better than this.
PLENTY = 9

_WALL = (-99, -99)
_OFFSETS = (
    (STRAIGHT, [(step, 0) for step in range(SIZE)]),
    (STRAIGHT, [(0, step) for step in range(SIZE)]),
    (DIAGONAL, [(step, step) for step in range(SIZE)]),
    (DIAGONAL, [(-step, step) for step in range(SIZE)]),
    (CROSS, [(0, -1), (1, 0), (0, 1), (-1, 0), (0, 0)]),
    (SQUARE, [(0, 0), (1, 0), (1, 1), (0, 1), _WALL]),
)


class Weights(NamedTuple):
    #: By kind and pattern.
    patterns: NDArray[np.int16]
    #: By supply and tally, but for the last.
    tallies: NDArray[np.int16]


class Shapes(NamedTuple):
    """All the shapes of a board. The cell after its last is the wall, which is always taken."""

    kinds: Numbers
    cells: Numbers
    base: int

    def codes(self, boards: Numbers) -> Numbers:
        """Each shape's index in `table`, for a board with its wall, or for a row of them."""
        codes: Numbers = boards[..., self.cells] @ self.base ** np.arange(SIZE) + self.kinds * self.base**SIZE
        return codes

    def memberships(self) -> tuple[Numbers, Numbers]:
        """A row for each cell of each shape: the shape, and the cell's place value in its code.

        Then where each cell's rows begin: those of its lines, and those of its other shapes.
        """
        keys = (2 * self.cells + (self.kinds > DIAGONAL)[:, None]).ravel()
        order = np.argsort(keys, kind="stable")
        rows = np.stack([order // SIZE, self.base ** (order % SIZE)], axis=1)
        return rows, np.searchsorted(keys[order], np.arange(keys.max() + 1)).astype(np.int64)


def shapes_of(width: int, height: int, colours: int) -> Shapes:
    wall = width * height
    rows, columns = np.divmod(np.arange(wall)[:, None], width)
    kinds, cells = [], []
    for kind, offsets in _OFFSETS:
        across, down = columns + np.array(offsets)[:, 0], rows + np.array(offsets)[:, 1]
        inside = (across >= 0) & (across < width) & (down >= 0) & (down < height)
        at_edge = (across % (width - 1) == 0).all(axis=1) | (down % (height - 1) == 0).all(axis=1)
        fits = (inside.sum(axis=1) == SIZE - offsets.count(_WALL)) | (kind == CROSS)
        kinds.append(np.where(at_edge & (kind == STRAIGHT), EDGE, kind)[fits])
        cells.append(np.where(inside, down * width + across, wall)[fits])
    return Shapes(np.concatenate(kinds), np.concatenate(cells), colours + 1)


def patterns(balls: Numbers) -> Numbers:
    """A row for each kind, of the pattern that each column of `balls` makes."""
    taken = sum((balls[cell] > 0).astype(np.int16) << cell for cell in range(SIZE))
    alike = sum((balls[a] == balls[b]).astype(np.int16) << bit for bit, (a, b) in enumerate(PAIRS, SIZE))
    return np.stack([taken + alike * (kind <= DIAGONAL) for kind in KINDS])


def every_filling(base: int) -> Numbers:
    """A column of balls for each code, in order."""
    return np.indices([base] * SIZE, np.int8).reshape(SIZE, -1)[::-1]


def tallies(balls: Numbers) -> tuple[Numbers, Numbers]:
    """The colour and the tally of each column of `balls`, taken as a line."""
    colours, found = np.zeros((2, balls.shape[1]), np.int16)
    by_counts = np.zeros((SIZE + 1) ** 2, np.int16)
    by_counts[[(SIZE + 1) * own + others for own, others in filter(None, TALLIES)]] = range(1, TALLY_COUNT)
    taken = (balls > 0).sum(axis=0, dtype=np.int8)
    for ball in balls[:-1]:
        own = ((balls == ball) & (ball > 0)).sum(axis=0, dtype=np.int8)
        tally = by_counts.take(SIZE * own + taken)
        colours, found = np.where(tally, ball, colours), np.maximum(found, tally)
    return colours, found


def table(weights: Weights, base: int) -> NDArray[np.int32]:
    """For each code of each kind, its pattern's weight, and in the lowest byte its colour and tally."""
    balls = every_filling(base)
    found, (colour, tally) = patterns(balls), tallies(balls)
    entries = np.stack([weights.patterns[kind].take(found[kind]) for kind in KINDS]).astype(np.int32) << 8
    entries[: DIAGONAL + 1] += colour * TALLY_COUNT + tally
    return entries
