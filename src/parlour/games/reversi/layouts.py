"""The discs that stand on the board before the first move."""

from parlour.core.dice import Dice
from parlour.core.grid import Cell, Grid

_MOST_PAIRS = 6


def centre(grid: Grid) -> tuple[Cell, Cell, Cell, Cell]:
    """The four middle cells in reading order. On an odd side they lean towards a1, the top left."""
    corner = grid.cell(grid.width // 2 - 1, grid.height // 2 - 1)
    return corner, corner + 1, corner + grid.width, corner + grid.width + 1


def standard(grid: Grid) -> tuple[list[Cell], list[Cell]]:
    """Dark's cells and Light's, crossed."""
    d4, e4, d5, e5 = centre(grid)
    return [e4, d5], [d4, e5]


def parallel(grid: Grid) -> tuple[list[Cell], list[Cell]]:
    """Dark's cells and Light's, side by side."""
    d4, e4, d5, e5 = centre(grid)
    return [d5, e5], [d4, e4]


def mirrored(grid: Grid, dice: Dice) -> tuple[list[Cell], list[Cell]]:
    """A random cluster round the centre, clear of the edges, in which each side mirrors the other."""
    d4, _, d5, _ = centre(grid)
    middle, _ = grid.place(d4)

    def mirror(cell: Cell) -> Cell:
        column, row = grid.place(cell)
        return grid.cell(2 * middle + 1 - column, row)

    def is_free(cell: Cell) -> bool:
        column, row = grid.place(cell)
        return cell not in left and 0 < column <= middle and 0 < row < grid.height - 1

    left = [d4, d5]
    while len(left) < _MOST_PAIRS:
        free = sorted({near for cell in left for near in grid.neighbours(cell) if is_free(near)})
        if not free:
            break
        left.append(dice.choice(free))
    pairs = [dice.shuffled([cell, mirror(cell)]) for cell in left]
    return [dark for dark, _ in pairs], [light for _, light in pairs]
