"""Under the board: what is happening, the move field, the scores and the game time."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from parlour.core.intents import Ask, Intent
from parlour.core.language import _
from parlour.desktop import keys
from parlour.desktop.widgets.basic import Button, Line, Text, panel, restyle, row
from parlour.session.session import Session
from parlour.session.view_model import ViewModel

_LONGEST_MOVE = 200
_ROOM_FOR_SCORES = 560


class MoveField(QLineEdit):
    #: The move has been played, or the player has thought better of it.
    done = Signal()

    def __init__(self, play: Callable[[str], bool]) -> None:
        super().__init__()
        self._play = play
        self.setAccessibleName(_("Type a move"))
        self.setPlaceholderText(self.accessibleName())
        self.setMaxLength(_LONGEST_MOVE)
        self.setFixedWidth(self.fontMetrics().height() * 10)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if keys.intent(event) is Intent.BACK:
            self.done.emit()
        elif not keys.is_enter(event):
            super().keyPressEvent(event)
            event.accept()
        elif not event.isAutoRepeat():
            self.selectAll()  # a refused move stays, ready to be typed over
            if not self.text().strip() or self._play(self.text().lstrip("/")):
                self.done.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self.window().focusWidget() is not self:
            self.hide()


class StatusLine(QWidget):
    #: Something here had the focus, and no longer needs it.
    done = Signal()

    def __init__(self, session: Session, ask: Ask, with_clocks: bool) -> None:
        super().__init__()
        self._session, self._with_clocks, self.question = session, with_clocks, ""
        self.message, self.field = Text(), MoveField(session.play)
        self.scores, self.time = Line(kind="muted"), Line(kind="muted")
        self.answers = panel(row(Button.of(Intent.AGREE, ask, "primary"), Button.of(Intent.DECLINE, ask)))
        self.onwards = Button("", lambda: self._go_on(ask), "primary")
        parts = self.field, self.message, self.answers, self.onwards, self.scores, self.time
        self.setLayout(row(*parts, spacing=12, grow=self.message))
        self.field.hide()
        self.field.done.connect(self.done)

    def open_field(self) -> None:
        is_secret = self._session.view.is_secret
        self.field.setEchoMode(QLineEdit.EchoMode.NoEcho if is_secret else QLineEdit.EchoMode.Normal)
        self.field.clear()
        self.field.show()
        self.field.setFocus()

    def draw(self, view: ViewModel) -> None:
        self.message.setText(view.status_line.text)
        restyle(self.message, view.status_line.tone)
        if self.question and not view.question and self.answers.focusWidget():
            self.done.emit()
        self.question = view.question
        self.answers.setVisible(bool(view.question))
        self.onwards.setText(view.onward.label if view.onward else "")
        self.onwards.setVisible(bool(view.onward))
        self.scores.setText(view.score_line)
        self.draw_times(view)

    def _go_on(self, ask: Ask) -> None:
        self.done.emit()
        if onward := self._session.view.onward:
            ask(onward.intent)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The height is fixed, so that a long message never moves the board."""
        is_wide = self.width() >= _ROOM_FOR_SCORES
        self.scores.setVisible(is_wide)
        self.time.setVisible(is_wide or self._with_clocks)
        self.setFixedHeight(self.fontMetrics().lineSpacing() * (2 if is_wide else 3) + 8)

    def draw_times(self, view: ViewModel) -> None:
        now = self._session.now()
        clocks = view.clock_line(now) if self._with_clocks else ""
        self.time.setText(f"{clocks}   {view.game_time.text(now) if view.game_time else ''}".strip())
