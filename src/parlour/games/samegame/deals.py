"""Deals, at random or sure to be clearable.

Players share seeds, so what these functions make of given dice must never change.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from operator import eq
from typing import NamedTuple

from parlour.core.dice import Dice
from parlour.core.grid import Cell
from parlour.games.samegame.board import TileGrid

#: The groups that a board is built from: so many tiles in each of some neighbouring columns.
_SHAPES = ((2,), (3,), (1, 1), (1, 1), (1, 1), (1, 1, 1), (2, 1), (1, 2))
_UNPAINTED = b"\xff"
#: A board is finished from left to right, so that a dead end is always among the latest groups.
_WORKING_COLUMNS = 3
#: For the same reason, none of them may rise further than this above one to its left.
_DEEPEST_SHAFT = 10
#: For each group, the best mixed of so many choices is taken, out of at most so many tries.
_CHOICES, _TRIES = 2, 60


class Deal(NamedTuple):
    cells: bytes
    #: The cells to click, in order, to clear the board.
    solution: list[Cell]


class _PartialDeal(NamedTuple):
    """A board that is being built, and a cell of the group that was pushed in last."""

    columns: tuple[bytes, ...]
    newest: Cell


def at_random(grid: TileGrid, colours: int, dice: Dice) -> bytes:
    """Any full board that has a move."""
    while True:
        cells = bytes(1 + dice.below(colours) for _cell in grid.cells)
        if grid.has_group(cells):
            return cells


def solvable(grid: TileGrid, colours: int, dice: Dice) -> Deal:
    # Two colours leave little room to push a group in, but their random boards are easily cleared.
    return _found_by_play(grid, colours, dice) if colours == 2 else _built_backwards(grid, colours, dice)


def _found_by_play(grid: TileGrid, colours: int, dice: Dice) -> Deal:
    """The first random board that aimless play happens to clear."""
    while True:
        cells = left = at_random(grid, colours, dice)
        solution: list[Cell] = []
        while groups := list(islice(grid.groups(left), _CHOICES)):
            group = dice.choice(groups)
            solution.append(group[0])
            left = grid.without(left, group)
        if not any(left):
            return Deal(cells, solution)


def _built_backwards(grid: TileGrid, colours: int, dice: Dice) -> Deal:
    """A game played backwards: each group is pushed in among tiles of other colours, and lifts those above.

    Later groups split and shear the earlier ones, so few are left to be seen.
    """
    stages = [_PartialDeal((b"",) * grid.width, 0)]
    setbacks = Counter[tuple[int, int]]()
    while (first := _first_unfinished(grid, stages[-1].columns)) is not None:
        if choices := list(islice(_next_deals(grid, stages[-1].columns, first, colours, dice), _CHOICES)):
            nearby = slice(max(first - 1, 0), first + _WORKING_COLUMNS + 1)
            stages.append(min(choices, key=lambda stage: _pattern(stage.columns[nearby], colours)))
        else:
            # A dead end. The more often it is met, the further back its cause must lie.
            setbacks[where := (first, len(stages[-1].columns[first]))] += 1
            del stages[max(1, len(stages) - 1 - dice.below(2 * setbacks[where])) :]
    return Deal(grid.stacked(stages[-1].columns), [stage.newest for stage in reversed(stages[1:])])


def _first_unfinished(grid: TileGrid, columns: Sequence[bytes]) -> int | None:
    return next((number for number, column in enumerate(columns) if len(column) < grid.height), None)


def _next_deals(
    grid: TileGrid, columns: tuple[bytes, ...], first: int, colours: int, dice: Dice
) -> Iterator[_PartialDeal]:
    """Random ways to push one more group into the working columns."""
    places = [
        (shape, left)
        for shape in _SHAPES
        for left in range(first, first + _WORKING_COLUMNS - len(shape) + 1)
        if _fits(grid, columns, first, left, shape)
    ]
    for _try in range(_TRIES if places else 0):
        shape, left = dice.choice(places)
        right = left + len(shape)
        level = dice.below(min(map(len, columns[left:right])) + 1)
        pushed = list(columns)
        for number, count in enumerate(shape, left):
            bottom = max(level - dice.below(count), 0)
            pushed[number] = columns[number][:bottom] + _UNPAINTED * count + columns[number][bottom:]
        touching = _touching(pushed, range(left, right))
        if free := [colour for colour in range(1, colours + 1) if colour not in touching]:
            paint = bytes([dice.choice(free)])
            pushed[left:right] = (column.replace(_UNPAINTED, paint) for column in pushed[left:right])
            yield _PartialDeal(tuple(pushed), grid.cell(left, grid.height - 1 - level))


def _fits(grid: TileGrid, columns: Sequence[bytes], first: int, left: int, shape: Sequence[int]) -> bool:
    """The shape stays on the board, and columns are begun and finished in order.

    An empty column on the left would close, and a shaft between high ones is hard to fill.
    """
    if left + len(shape) > grid.width:
        return False
    before = len(columns[left - 1]) if left else grid.height
    heights = [before, *(len(columns[number]) + count for number, count in enumerate(shape, left))]
    in_order = all(one == grid.height for one, other in pairwise(heights) if other == grid.height)
    highest = min(grid.height, min(map(len, columns[first : left + len(shape)])) + _DEEPEST_SHAFT)
    return before > 0 and max(heights[1:]) <= highest and in_order


def _touching(columns: Sequence[bytes], numbers: range) -> set[int]:
    """The colours beside the unpainted tiles, which lie in the columns with these numbers."""
    touching: set[int] = set()
    for number in numbers:
        bottom, top = columns[number].index(_UNPAINTED), columns[number].rindex(_UNPAINTED)
        touching.update(columns[number][max(bottom - 1, 0) : top + 2])
        for column in columns[max(number - 1, 0) : number + 2]:
            touching.update(column[bottom : top + 1])
    return touching


def _pattern(columns: Sequence[bytes], colours: int) -> int:
    """How far the like neighbours, upright and sideways, are from the number that chance would give."""
    upright = sum(_excess(column, column[1:], colours) for column in columns)
    sideways = sum(_excess(one, other, colours) for one, other in pairwise(columns))
    return upright**2 + sideways**2


def _excess(one: bytes, other: bytes, colours: int) -> int:
    return colours * sum(map(eq, one, other)) - min(len(one), len(other))
