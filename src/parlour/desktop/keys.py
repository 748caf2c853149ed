"""Qt's key events, put through the one key map."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence

from parlour.core.intents import Intent, intent_of

_COMMANDING = (
    Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
)


def key_name(event: QKeyEvent) -> str:
    """The key alone, or "" in a shortcut. Shift is ignored, since many keyboards need it for `/`."""
    return "" if event.modifiers() & _COMMANDING else QKeySequence(event.key()).toString()


def intent(event: QKeyEvent) -> Intent | None:
    return intent_of(key_name(event), event.isAutoRepeat())


def is_held_in_vain(event: QKeyEvent) -> bool:
    """A repeat of a key that must act only once, which Qt's own widgets would act on again."""
    return event.isAutoRepeat() and intent_of(key_name(event)) is not None and intent(event) is None


def is_enter(event: QKeyEvent) -> bool:
    """Where text is typed, Space and the letters are text, and only Enter selects."""
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class RepeatFilter(QObject):
    """Marks the repeats of a held key that Qt misses.

    X sends a repeat as a release and a press with one timestamp. Qt sees that only if the press has arrived
    by the time that it handles the release, and on a busy machine it may not have.
    """

    def __init__(self, application: QGuiApplication) -> None:
        super().__init__(application)
        self._released = 0, 0
        application.focusWindowChanged.connect(self._watch)

    def _watch(self, window: QObject | None) -> None:
        if window:
            window.installEventFilter(self)

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.isAutoRepeat():
            return False
        if event.type() == QEvent.Type.KeyRelease:
            self._released = event.key(), event.timestamp()
        elif event.type() == QEvent.Type.KeyPress and self._released == (event.key(), event.timestamp()):
            repeat = QKeyEvent(event.type(), event.key(), event.modifiers(), event.text(), True)
            QGuiApplication.sendEvent(window, repeat)
            return True
        return False
