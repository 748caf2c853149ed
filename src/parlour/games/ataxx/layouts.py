"""The board before the first move: where the gaps are, and the pieces in the corners."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from parlour.core.board import EMPTY, placed
from parlour.core.grid import Cell, Grid
from parlour.games.ataxx.position import BLUE, GAP, RED


class _Place(NamedTuple):
    """Where a column or row is, measured from the nearer edge, which makes every layout symmetric."""

    from_edge: int
    side: int

    @property
    def from_middle(self) -> int:
        return (self.side - 1) // 2 - self.from_edge


def _centre(*places: _Place) -> bool:
    return all(place.from_middle <= place.side // 12 for place in places)


def _pillars(*places: _Place) -> bool:
    return all(0 <= (place.side - 1) // 3 - place.from_edge <= place.side // 14 for place in places)


def _diamond(*places: _Place) -> bool:
    radius = (min(place.side for place in places) - 1) // 4
    return sum(place.from_middle for place in places) == radius


def _cross(*places: _Place) -> bool:
    # The arms stop short of the edge: on an even board they are too thick to jump.
    return any(place.from_middle == 0 for place in places) and all(place.from_edge for place in places)


def _lattice(*places: _Place) -> bool:
    return all(place.from_edge % 2 for place in places)


_IS_GAP: Mapping[str, Callable[[_Place, _Place], bool]] = {
    "none": lambda column, row: False,
    "centre": _centre,
    "pillars": _pillars,
    "diamond": _diamond,
    "cross": _cross,
    "lattice": _lattice,
}


def opening(grid: Grid, gaps: str) -> bytes:
    """No layout touches the edge, so the corners are open and joined by the rim."""

    def is_gap(cell: Cell) -> bool:
        column, row = grid.place(cell)
        return _IS_GAP[gaps](
            _Place(min(column, grid.width - 1 - column), grid.width),
            _Place(min(row, grid.height - 1 - row), grid.height),
        )

    cells = bytes(GAP if is_gap(cell) else EMPTY for cell in grid.cells)
    cells = placed(cells, RED, [grid.cells[0], grid.cells[-1]])
    return placed(cells, BLUE, [grid.cells[grid.width - 1], grid.cells[-grid.width]])
