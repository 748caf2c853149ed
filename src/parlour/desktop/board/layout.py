"""Where a board's cells lie in a widget."""

import math

from PySide6.QtCore import QPointF, QRectF, QSizeF

from parlour.core.grid import Cell, Grid
from parlour.desktop.drawing import snapped


class Layout:
    """The board is as large as fits, and each cell is a whole number of pixels."""

    def __init__(
        self, grid: Grid, size: QSizeF, scale: float, *, labelled: bool, headroom: bool, turned: bool
    ) -> None:
        """`headroom` leaves a row above the frame, for a piece that waits to be dropped."""
        self.grid, self.size, self.scale, self.turned = grid, size, scale, turned
        rows = grid.height + 0.95 * headroom
        span = min(size.width() / grid.width, size.height() / rows) * max(grid.width, grid.height)
        self.shadow = min(10.0, span / 36)
        self.border = snapped(min(max(span * 0.04, 16), 30) if labelled else min(span * 0.03, 22), scale)
        around = 2 * (self.border + self.shadow)
        side = min((size.width() - around) / grid.width, (size.height() - around) / rows)
        self.side = max(1, math.floor(side * scale)) / scale
        left = (size.width() - self.side * grid.width) / 2
        top = (size.height() - self.side * rows) / 2 + self.side * (rows - grid.height)
        self._left, self._top = snapped(left, scale), snapped(top, scale)
        self.area = QRectF(self._left, self._top, self.side * grid.width, self.side * grid.height)
        self.frame = self.area.adjusted(-self.border, -self.border, self.border, self.border)

    def corner(self, column: float, row: float) -> QPointF:
        """The top left of a cell-sized square, which may lie between cells or above the board."""
        if self.turned:
            column, row = self.grid.width - 1 - column, self.grid.height - 1 - row
        over_frame = min(row, 0) * (self.border - 0.03 * self.side)
        return QPointF(self._left + column * self.side, self._top + row * self.side + over_frame)

    def rect(self, cell: Cell) -> QRectF:
        return QRectF(self.corner(*self.grid.place(cell)), QSizeF(self.side, self.side))

    def place_at(self, point: QPointF) -> tuple[float, float]:
        """The column and row of a square that is centred on `point`."""
        column, row = (point.x() - self._left) / self.side - 0.5, (point.y() - self._top) / self.side - 0.5
        return (self.grid.width - 1 - column, self.grid.height - 1 - row) if self.turned else (column, row)

    def cell_at(self, point: QPointF, whole_columns: bool = False) -> Cell | None:
        """With `whole_columns`, a point above or below the board counts as the nearest cell of its column."""
        column, row = (math.floor(part + 0.5) for part in self.place_at(point))
        if whole_columns:
            row = min(max(row, 0), self.grid.height - 1)
        inside = 0 <= column < self.grid.width and 0 <= row < self.grid.height
        return self.grid.cell(column, row) if inside else None
