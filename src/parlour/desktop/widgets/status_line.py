"""Under the board: what is happening, the move field, the scores and the game time."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from parlour.core.intents import Intent
from parlour.core.language import _
from parlour.desktop import keys
from parlour.desktop.context import AppContext
from parlour.desktop.widgets.basic import Line, Text, restyle, row
from parlour.session import commentary
from parlour.session.clocks import show_time
from parlour.session.session import Session
from parlour.storage import settings

_LONGEST_MOVE = 200


class MoveField(QLineEdit):
    #: The move has been played, or the player has thought better of it.
    done = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setAccessibleName(_("Type a move"))
        self.setPlaceholderText(self.accessibleName())
        self.setMaxLength(_LONGEST_MOVE)
        self.setFixedWidth(self.fontMetrics().height() * 10)

    def open(self) -> None:
        watched = len(set(self._session.match.to_move) & set(self._session.sitting.humans)) > 1
        self.setEchoMode(QLineEdit.EchoMode.NoEcho if watched else QLineEdit.EchoMode.Normal)
        self.clear()
        self.show()
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if keys.intent(event) is Intent.BACK:
            self.done.emit()
        elif not keys.is_enter(event):
            super().keyPressEvent(event)
            event.accept()
        elif not event.isAutoRepeat():
            self.selectAll()  # a refused move stays, ready to be typed over
            if not self.text().strip() or self._session.play(self.text().lstrip("/")):
                self.done.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self.window().focusWidget() is not self:
            self.hide()


class StatusLine(QWidget):
    def __init__(self, context: AppContext, session: Session, with_clocks: bool) -> None:
        super().__init__()
        self._context, self._session, self._with_clocks = context, session, with_clocks
        self.message, self.field = Text(), MoveField(session)
        self.scores, self.time = Line(kind="muted"), Line(kind="muted")
        self._row = row(self.field, self.message, self.scores, self.time, spacing=16, grow=self.message)
        self.setLayout(self._row)
        self.field.hide()
        self.setFixedHeight(self.fontMetrics().lineSpacing() * 2 + 6)  # a long message never moves the board

    def add(self, part: QWidget) -> None:
        """Put something to press beside the message."""
        self._row.insertWidget(2, part)

    def say(self, text: str, kind: str = "") -> None:
        self.message.setText(text)
        restyle(self.message, kind)

    def refresh(self) -> None:
        self.scores.setText(commentary.scores(self._session))
        self.refresh_time()

    def refresh_time(self) -> None:
        sitting, times = self._session.sitting, list[str]()
        if self._with_clocks and (clocks := sitting.clocks):
            times += (
                f"{side} {show_time(clocks.left(seat))}" for seat, side in enumerate(self._session.game.seats)
            )
        if self._context.preferences.get(settings.GAME_TIME):
            times.append(show_time(sitting.game_time.seconds))
        self.time.setText("   ".join(times))
