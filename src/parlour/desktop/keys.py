"""Qt's key events, put through the one key map."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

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
