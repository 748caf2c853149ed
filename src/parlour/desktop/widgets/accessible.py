"""Puts the parts of a painted widget, such as a board's cells, into Qt's accessibility tree."""

from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QAccessible, QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget


class Surface(QWidget):
    """A widget that paints its own parts, numbered from 0, and says what they are.

    While a screen reader listens, an unseen button lies on each part. Qt owns their interfaces; those
    that are written in Python can be deleted while its bridge to the screen reader still uses them.
    """

    def __init__(self) -> None:
        super().__init__()
        self._was_pressed = False
        self._buttons: list[_Part] = []

    def part_count(self) -> int:
        return 0

    def part_name(self, part: int) -> str:
        raise NotImplementedError

    def part_rect(self, part: int) -> QRect:
        raise NotImplementedError

    def press_part(self, part: int) -> None:
        raise NotImplementedError

    def focused_part(self) -> int | None:
        return None

    def describe_parts(self) -> None:
        """Call this when the parts have changed."""
        count = self.part_count() if QAccessible.isActive() else 0
        for part in range(len(self._buttons), count):
            self._buttons.append(button := _Part(self))
            button.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            button.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
            button.clicked.connect(partial(self.press_part, part))
        if any(button.hasFocus() for button in self._buttons[count:]):
            self.setFocus()
        for part, button in enumerate(self._buttons):
            button.setVisible(part < count)
            if part < count:
                button.setGeometry(self.part_rect(part))
                button.setAccessibleName(self.part_name(part))

    def tell_focus(self) -> None:
        """Have a screen reader read the part that the cursor is on."""
        self.describe_parts()
        if QAccessible.isActive() and self.hasFocus() and (part := self.focused_part()) is not None:
            self._buttons[part].setFocus()

    def hasFocus(self) -> bool:
        return super().hasFocus() or QApplication.focusWidget() in self._buttons

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.describe_parts()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._was_pressed:  # and not the second half of the double click that opened this game
            self.mousePressEvent(event)


class _Part(QAbstractButton):
    def paintEvent(self, event: QPaintEvent) -> None:
        pass

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()
