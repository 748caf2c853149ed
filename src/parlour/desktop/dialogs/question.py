"""Questions: Yes or No, as a screen or in a dialog, and which of several."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from parlour.core.intents import DIRECTIONS, Intent
from parlour.core.language import _
from parlour.desktop.widgets.basic import STRETCH, Button, Dialog, Screen, Text, column, row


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
        self.setLayout(column(STRETCH, *parts, 8, answers, *below, STRETCH, spacing=10, margins=(36, 24)))
        self.setAccessibleName(text)
        self.first_focus = self.yes

    def pop_up(self, parent: QWidget) -> None:
        dialog = Dialog(parent, "Parlour")
        dialog.setLayout(column(self))
        dialog.setMinimumWidth(400)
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


def ask_which(parent: QWidget, text: str, answers: Mapping[str, Callable[[], object]]) -> None:
    """`answers` has what to do by each button's label. Esc chooses none."""

    def choose(action: Callable[[], object]) -> None:
        dialog.accept()
        action()

    dialog = Dialog(parent, "Parlour")
    buttons = [Button(label, partial(choose, action), "answer") for label, action in answers.items()]
    heading = Text(text, "heading", centred=True)
    dialog.setLayout(column(heading, row(*buttons, spacing=12), spacing=18, margins=(36, 24)))
    dialog.open()
    buttons[0].setFocus()
