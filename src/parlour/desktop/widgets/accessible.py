"""Puts the parts of a painted widget, such as a board's cells, into Qt's accessibility tree."""

from functools import cache

from PySide6.QtCore import QObject, QPoint, QRect, Qt
from PySide6.QtGui import QAccessible, QAccessibleEvent, QAccessibleInterface, QMouseEvent, QWindow
from PySide6.QtWidgets import QAccessibleWidget, QWidget


class Surface(QWidget):
    """A widget that paints its own parts, numbered from 0, and says what they are."""

    def __init__(self) -> None:
        super().__init__()
        _install()
        self._was_pressed = False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._was_pressed:  # and not the second half of the double click that opened this game
            self.mousePressEvent(event)

    def part_count(self) -> int:
        return 0

    def part_name(self, part: int) -> str:
        return ""

    def part_rect(self, part: int) -> QRect:
        return QRect()

    def focused_part(self) -> int | None:
        return None

    def tell_focus(self) -> None:
        """Have a screen reader read the part that the cursor is on."""
        if QAccessible.isActive() and self.hasFocus() and (part := self.focused_part()) is not None:
            event = QAccessibleEvent(self, QAccessible.Event.Focus)
            event.setChild(part)
            QAccessible.updateAccessibility(event)


@cache
def _install() -> None:
    QAccessible.installFactory(_interface_for)


def _interface_for(_class_name: str, widget: QObject) -> QAccessibleInterface | None:
    if isinstance(widget, Surface) and widget.focusPolicy() != Qt.FocusPolicy.NoFocus:
        return _Whole(widget)
    return None


class _Whole(QAccessibleWidget):
    """Qt crashes unless each part has one interface, which is registered, and deleted with the widget."""

    def __init__(self, surface: Surface) -> None:
        super().__init__(surface, QAccessible.Role.Grouping)
        self._surface = surface
        self._parts: dict[int, _Part] = {}
        self._ids: list[int] = []
        ids = self._ids
        surface.destroyed.connect(lambda: [QAccessible.deleteAccessibleInterface(id) for id in ids])

    def childCount(self) -> int:
        return self._surface.part_count()

    def child(self, index: int) -> QAccessibleInterface | None:  # type: ignore[override]
        if not 0 <= index < self.childCount():
            return None
        if index not in self._parts:
            self._parts[index] = _Part(self._surface, index)
            self._ids.append(QAccessible.registerAccessibleInterface(self._parts[index]))
        return self._parts[index]

    def indexOfChild(self, child: QAccessibleInterface) -> int:
        return child.index if isinstance(child, _Part) else -1

    def childAt(self, x: int, y: int) -> QAccessibleInterface | None:  # type: ignore[override]
        point = self._surface.mapFromGlobal(QPoint(x, y))
        under = (part for part in range(self.childCount()) if self._surface.part_rect(part).contains(point))
        return self.child(next(under, -1))

    def focusChild(self) -> QAccessibleInterface | None:  # type: ignore[override]
        part = self._surface.focused_part()
        return self.child(part) if part is not None and self._surface.hasFocus() else None


class _Part(QAccessibleInterface):
    def __init__(self, surface: Surface, index: int) -> None:
        super().__init__()
        self._surface = surface
        self.index = index

    def isValid(self) -> bool:
        return self.index < self._surface.part_count()

    def role(self) -> QAccessible.Role:
        return QAccessible.Role.Button  # a cell's role would promise a table's interface

    def text(self, kind: QAccessible.Text) -> str:
        return self._surface.part_name(self.index) if kind == QAccessible.Text.Name and self.isValid() else ""

    def rect(self) -> QRect:
        rect = self._surface.part_rect(self.index) if self.isValid() else QRect()
        return rect.translated(self._surface.mapToGlobal(QPoint()))

    def state(self) -> QAccessible.State:
        state = QAccessible.State()
        state.focusable = True
        state.focused = self._surface.hasFocus() and self._surface.focused_part() == self.index
        return state

    def parent(self) -> QAccessibleInterface:
        return QAccessible.queryAccessibleInterface(self._surface)

    def window(self) -> QWindow:
        return self._surface.window().windowHandle()

    # A part is a leaf, and no object stands behind it.

    def object(self) -> None:  # type: ignore[override]
        return None

    def childCount(self) -> int:
        return 0

    def child(self, index: int) -> None:  # type: ignore[override]
        return None

    def childAt(self, x: int, y: int) -> None:  # type: ignore[override]
        return None

    def indexOfChild(self, child: QAccessibleInterface) -> int:
        return -1

    def setText(self, kind: QAccessible.Text, text: str) -> None:
        pass
