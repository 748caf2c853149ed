"""A quiet table of plain text, for every list that the desktop shows."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QDateTime,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from parlour.core.intents import Intent
from parlour.desktop import keys

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
#: The style sheet's border and padding, above and below.
_FRAME = 10
_SHOWN, _DESCRIPTION = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.AccessibleDescriptionRole)
_ARROWS = {
    Intent.UP: Qt.Key.Key_Up,
    Intent.DOWN: Qt.Key.Key_Down,
    Intent.LEFT: Qt.Key.Key_Left,
    Intent.RIGHT: Qt.Key.Key_Right,
}


class _Rows(QAbstractTableModel):
    """Only the rows on show are ever put into words, so a long list opens at once."""

    def __init__(self, parent: QTableView, headings: Sequence[str]) -> None:
        super().__init__(parent)
        self._table, self.headings = parent, headings
        self.items: Sequence[Any] = ()
        self.describe: Callable[[Any], Sequence[str]] = tuple

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.items)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.headings)

    def data(self, index: _Index, role: int = _SHOWN) -> str | None:
        if role == _DESCRIPTION:  # which is how an older screen reader is told things
            return self._table.accessibleDescription()
        return self.describe(self.items[index.row()])[index.column()] if role == _SHOWN else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _SHOWN) -> str | None:
        return self.headings[section] if role == _SHOWN and orientation == Qt.Orientation.Horizontal else None


class Listing(QTableView):
    #: The current row was chosen, by Enter, Space or a double click; with `one_click`, by any click.
    chosen = Signal()
    #: Another row or cell has become the current one.
    moved = Signal()

    def __init__(
        self, name: str, headings: Sequence[str] = ("",), when_empty: str = "", *, one_click: bool = False
    ) -> None:
        super().__init__()
        self._rows = _Rows(self, headings)
        self.when_empty = when_empty
        self.setModel(self._rows)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 14)
        header = self.horizontalHeader()
        header.setVisible(any(headings))
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        (self.clicked if one_click else self.doubleClicked).connect(self.chosen)
        self.selectionModel().currentChanged.connect(self.moved)

    def fill(self, items: Sequence[Any], describe: Callable[[Any], Sequence[str]] = tuple) -> None:
        self._rows.beginResetModel()
        self._rows.items, self._rows.describe = items, describe
        self._rows.endResetModel()
        self.updateGeometries()  # Qt would put this off, and until then could not scroll to a new row

    def extend(self, items: Sequence[Any]) -> None:
        """Add rows, and leave the player where they are in the list."""
        if items:
            self._rows.beginInsertRows(_ROOT, len(self.items), len(self.items) + len(items) - 1)
            self._rows.items = [*self.items, *items]
            self._rows.endInsertRows()

    def fix_width(self, column: int, sample: str) -> None:
        self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
        self.setColumnWidth(column, self.fontMetrics().horizontalAdvance(sample) + 26)

    def tighten(self) -> None:
        """Lower rows, for a list that shares a panel with others."""
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)

    def height_for(self, rows: int) -> int:
        header = self.horizontalHeader()
        heading = 0 if header.isHidden() else header.sizeHint().height()
        return heading + rows * self.verticalHeader().defaultSectionSize() + _FRAME

    @property
    def items(self) -> Sequence[Any]:
        return self._rows.items

    @property
    def current(self) -> Any:
        """The item of the current row, or None."""
        index = self.currentIndex()
        return self._rows.items[index.row()] if index.isValid() else None

    def go_to(self, row: int, column: int = 0) -> None:
        self.setCurrentIndex(self._rows.index(min(row, len(self._rows.items) - 1), column))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        intent = keys.intent(event)
        if intent is Intent.SELECT:
            self.chosen.emit()
        elif intent in _ARROWS:
            super().keyPressEvent(QKeyEvent(event.type(), _ARROWS[intent], Qt.KeyboardModifier.NoModifier))
        elif intent in (Intent.FIRST, Intent.LAST):
            self.go_to(0 if intent is Intent.FIRST else len(self._rows.items))
        elif intent in (Intent.PREVIOUS, Intent.NEXT):
            super().keyPressEvent(event)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._rows.items:
            with QPainter(self.viewport()) as painter:
                painter.setPen(self.palette().placeholderText().color())
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(12, 0, -12, 0), flags, self.when_empty)


def short_time(seconds: float) -> str:
    """A time since 1970, with the year first, as in the records of games."""
    return QDateTime.fromSecsSinceEpoch(int(seconds)).toString("yyyy-MM-dd HH:mm")


def short_date(seconds: float) -> str:
    return short_time(seconds).partition(" ")[0]
