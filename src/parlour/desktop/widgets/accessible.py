"""What screen readers get beyond Qt's own widgets: announcements, and the parts of a painted widget."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QMetaMethod, QRect, Qt, QTimer
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QAccessibleEvent,
    QFocusEvent,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QWidget

#: An announcement waits for the change of focus that may come with it, which would cut it short.
_FOCUS_MILLISECONDS = 50
_REGISTRY, _REGISTRY_PATH = "org.a11y.atspi.Registry", "/org/a11y/atspi/registry"


def announce(text: str) -> None:
    """Have a screen reader say `text` once, wherever the focus is."""
    if QAccessible.isActive():
        QTimer.singleShot(_FOCUS_MILLISECONDS, partial(_ask_reader, partial(_say, text)))


def _ask_reader(then: Callable[[bool], None]) -> None:
    """Find out whether the screen reader takes announcements. Orca before version 45 does not."""
    from PySide6.QtDBus import QDBusConnection, QDBusMessage, QDBusPendingCallWatcher

    if not (bus := QDBusConnection("a11y")).isConnected():  # Qt's own connection, where it uses AT-SPI
        then(True)
        return
    question = QDBusMessage.createMethodCall(_REGISTRY, _REGISTRY_PATH, _REGISTRY, "GetRegisteredEvents")
    call = QDBusPendingCallWatcher(bus.asyncCall(question), QApplication.instance())
    # PySide cannot unpack an array of structures, but it can print one.
    call.finished.connect(lambda: then(call.isError() or "Object:Announcement" in repr(call.reply())))
    call.finished.connect(call.deleteLater)


def _say(text: str, takes_announcements: bool) -> None:
    if not takes_announcements and (focus := QApplication.focusWidget()):
        usual = focus.accessibleDescription()
        _describe(focus, text)  # it reads a new description, which need not stay
        with _unreported():
            focus.setAccessibleDescription(usual)
    elif source := QApplication.activeWindow() or QApplication.instance():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, text))


def _describe(widget: QWidget, description: str) -> None:
    """In a list the focus is on a cell, whose model has to give it the list's description."""
    widget.setAccessibleDescription(description)
    if isinstance(widget, QAbstractItemView) and widget.currentIndex().isValid():
        cell = QAccessible.queryAccessibleInterface(widget).focusChild()
        QAccessible.updateAccessibility(QAccessibleEvent(cell, QAccessible.Event.DescriptionChanged))


@contextmanager
def _unreported() -> Iterator[None]:
    """Qt sends the screen reader no events meanwhile."""
    was_active = QAccessible.isActive()
    QAccessible.setActive(False)
    try:
        yield
    finally:
        QAccessible.setActive(was_active)


class Surface(QWidget):
    """A widget that paints its own parts, numbered from 0, and says what they are.

    While a screen reader listens, an unseen button lies on each part. Qt owns their interfaces; those
    that are written in Python can be deleted while its bridge to the screen reader still uses them.
    The buttons come and go unreported, since Orca falls seconds behind over an event for each.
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

    def follow_focus(self, part: int | None) -> None:
        """A part has been given the focus, perhaps by the screen reader. None: one has lost it."""

    def describe_parts(self) -> None:
        """Call this when the parts have changed."""
        count = self.part_count() if QAccessible.isActive() and self.isVisible() else 0
        if any(button.hasFocus() for button in self._buttons[count:]):
            self.setFocus()
        for part, button in enumerate(self._buttons[:count]):
            button.setAccessibleName(self.part_name(part))
        with _unreported():
            self._buttons += (_Part(self, part) for part in range(len(self._buttons), count))
            for part, button in enumerate(self._buttons):
                if part < count:
                    button.setGeometry(self.part_rect(part))
                button.setVisible(part < count)

    def hide_parts(self) -> None:
        with _unreported():
            for button in self._buttons:
                button.hide()

    def tell_focus(self) -> None:
        """Have a screen reader read the part that the cursor is on."""
        self.describe_parts()
        part = self.focused_part()
        if QAccessible.isActive() and self.isVisible() and self.hasFocus() and part is not None:
            self._buttons[part].setFocus()

    def tell_focus_soon(self) -> None:
        """For a focus event, after which Qt tells of the whole widget."""
        QTimer.singleShot(0, self, self.tell_focus)

    def hasFocus(self) -> bool:
        return super().hasFocus() or QApplication.focusWidget() in self._buttons

    def focusNextPrevChild(self, onwards: bool) -> bool:
        """Tab leaves a part as it would leave the whole."""
        if (part := self.focusWidget()) in self._buttons:
            self.setTabOrder(self, part)
        policy = self.focusPolicy()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        has_moved = super().focusNextPrevChild(onwards)
        self.setFocusPolicy(policy)
        return has_moved

    def connectNotify(self, signal: QMetaMethod) -> None:
        """The only sign of a screen reader that starts late: Qt watches a widget that it is asked about."""
        if QAccessible.isActive() and signal.name() == b"destroyed":
            QTimer.singleShot(0, self, self.describe_parts)

    def showEvent(self, event: QShowEvent) -> None:
        self.describe_parts()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.describe_parts()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._was_pressed:  # and not the second half of the double click that opened this game
            self.mousePressEvent(event)


class _Part(QAbstractButton):
    def __init__(self, surface: Surface, part: int) -> None:
        super().__init__(surface)
        self._surface, self._part = surface, part
        self.setAccessibleName(surface.part_name(part))
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.clicked.connect(self._press)

    def _press(self) -> None:
        if self.isVisible():  # Qt clicks a tenth of a second after it is asked to, and the part may have gone
            self._surface.press_part(self._part)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._surface.follow_focus(self._part)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._surface.follow_focus(None)

    def hideEvent(self, event: QHideEvent) -> None:
        if not self._surface.isVisible():  # Qt has begun to hide them all, and would report each
            self._surface.hide_parts()

    def paintEvent(self, event: QPaintEvent) -> None:
        pass

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()
