"""Questions: Yes or No, as a screen or in a dialog, and which of several."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QWidget

from parlour.core.intents import DIRECTIONS, Intent
from parlour.core.language import _
from parlour.desktop.widgets.basic import STRETCH, Button, Dialog, Screen, Text, column, row

_MARGINS = 36, 24


class Question(Screen):
    """Yes is selected, any direction toggles, and Esc means No."""

    answered = Signal()

    def __init__(
        self,
        text: str,
        yes: Callable[[], object],
        no: Callable[[], object] = lambda: None,
        *,
        detail: str = "",
        box: QCheckBox | None = None,
    ) -> None:
        super().__init__()
        self.text = Text(text, "heading", centred=True)
        self.yes = Button(_("Yes"), lambda: self._answer(yes), "answer")
        self.no = Button(_("No"), lambda: self._answer(no), "answer")
        parts: list[QWidget] = [self.text, Text(detail, "muted", centred=True)] if detail else [self.text]
        answers = row(STRETCH, self.yes, self.no, STRETCH, spacing=12)
        below = [row(STRETCH, box, STRETCH)] if box else []
        self.setLayout(column(STRETCH, *parts, 8, answers, *below, STRETCH, spacing=10, margins=_MARGINS))
        self.setAccessibleName(text)
        self.first_focus = self.yes

    def pop_up(self, parent: QWidget) -> None:
        dialog = Dialog(parent, "Parlour")
        dialog.setLayout(column(self))
        dialog.resize(400, 0)
        self.answered.connect(dialog.accept)
        dialog.open()
        self.take_focus()

    def act(self, intent: Intent) -> bool:
        if intent in DIRECTIONS:
            (self.no if self.focusWidget() is self.yes else self.yes).setFocus()
        elif intent is Intent.BACK:
            self.no.click()
        return intent in DIRECTIONS or intent is Intent.BACK

    def _answer(self, action: Callable[[], object]) -> None:
        self.answered.emit()
        action()


class Which(Dialog):
    """`answers` has what to do by each button's label. Esc chooses none."""

    def __init__(self, parent: QWidget, text: str, answers: Mapping[str, Callable[[], object]]) -> None:
        super().__init__(parent, "Parlour")
        buttons = [Button(label, partial(self._choose, act), "answer") for label, act in answers.items()]
        self._answers = row(*buttons, spacing=12)
        heading = Text(text, "heading", centred=True)
        self.setLayout(column(heading, self._answers, spacing=18, margins=_MARGINS))
        self.ensurePolished()
        self._width_of_row = self._answers.sizeHint().width() + 2 * _MARGINS[0]
        buttons[0].setFocus()

    def adapt(self, width: int) -> None:
        ways = QBoxLayout.Direction
        self._answers.setDirection(ways.LeftToRight if width >= self._width_of_row else ways.TopToBottom)

    def _choose(self, action: Callable[[], object]) -> None:
        self.accept()
        action()
