"""The table screen, where the other player is somewhere else."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QDialog

from parlour.core.errors import ParlourError
from parlour.core.intents import Intent
from parlour.core.language import _
from parlour.desktop.connector import Connector
from parlour.desktop.context import AppContext
from parlour.desktop.dialogs.invitation import Invitation
from parlour.desktop.screens.game import GameScreen
from parlour.desktop.widgets.basic import Button, panel, row
from parlour.net.client.session import NetworkSession
from parlour.session.news import News
from parlour.session.session import Session

_ONLY_AT_THE_END = (Intent.HINT, Intent.RATE, Intent.REVIEW, Intent.SAVE, Intent.COPY_GAME)


class RemoteScreen(GameScreen):
    session: NetworkSession

    def __init__(
        self,
        context: AppContext,
        session: NetworkSession,
        ask: Callable[[Intent], object],
        connector: Connector,
        sit: Callable[[Session], None],
    ) -> None:
        super().__init__(context, session, ask)
        self._connector = connector
        self._question, self._was_connected = "", True
        self._seat_is_free = None in session.state.players
        session.eager, session.on_rematch = True, sit
        agree = Button(_("Agree"), partial(session.answer, True), "primary")
        self.answers = panel(row(agree, Button(_("Decline"), partial(session.answer, False))))
        self.answers.hide()
        self.status.add(self.answers)
        self.buttons[Intent.UNDO].setText(_("Take back"))
        self.buttons[Intent.INVITE].setText(_("Link"))
        self.buttons[Intent.REDO].hide()
        if self._seat_is_free and session.seat is not None and not session.state.outcome:
            QTimer.singleShot(0, self, self._show_invitation)

    # Intents.

    def can(self, intent: Intent) -> bool:
        session, over = self.session, self.session.state.outcome is not None
        if intent in _ONLY_AT_THE_END and not over:
            return False
        return {
            Intent.PAUSE: False,
            Intent.RESIGN: session.seat is not None and not over,
            Intent.OFFER_DRAW: session.can_offer and not over,
            Intent.REMATCH: session.can_offer and over,
        }.get(intent, super().can(intent))

    def act(self, intent: Intent) -> bool:
        if intent is Intent.REMATCH:
            self.session.offer("rematch")
        elif intent is Intent.INVITE:
            self._show_invitation()
        elif intent in (Intent.SAVE, Intent.COPY_GAME) and not self.can(intent):
            with self.session.refusals_as_news():
                self.session.require_whole_record()
        else:
            return super().act(intent)
        return True

    def _answer_scene(self, request: str) -> None:
        self._ask(Intent.BACK if request == "leave" else Intent.REMATCH)

    def _show_invitation(self) -> None:
        links, hosted = self._connector.links_to(self.session), self.session.visit.seat_token.hosted
        Invitation(self, links, hosted=hosted, seat_is_free=self._seat_is_free).open()

    # News.

    def _hear(self, news: News) -> None:
        session = self.session
        if self._seat_is_free and None not in session.state.players:
            self._seat_is_free = False
            for invitation in self.findChildren(Invitation):
                invitation.done(QDialog.DialogCode.Accepted)
            self._call_player()
        if (session.question, session.connected) != (self._question, self._was_connected) or session.holdup:
            self._remark = News("changed")
        if session.question and session.question != self._question:
            self._context.announce(session.question)
            self._call_player()
        if self._was_connected and not session.connected and session.visit.seat_token.hosted:
            self._connector.take_over()
        if news.kind == "moved" and session.human_to_move is not None:
            QApplication.alert(self)
        self._question, self._was_connected = session.question, session.connected
        super()._hear(news)

    def _call_player(self) -> None:
        self._context.sound("right")
        QApplication.alert(self)

    def _refresh(self) -> None:
        super()._refresh()
        if self.answers.isVisible() and not self.session.question and self.answers.focusWidget():
            self.stage.setFocus()
        self.answers.setVisible(bool(self.session.question))
        self.onwards.setVisible(self.can(Intent.REMATCH) and bool(self.onwards.text()))
        if not self.session.state.outcome:
            self.buttons[Intent.HINT].hide()

    def _say_status(self) -> None:
        if self.session.question and not self._remark.text:
            self.status.say(self.session.question, "accent")
        else:
            super()._say_status()

    def _keep_time(self) -> None:
        """The clocks run on while the player looks back."""
        if self.session.state.outcome:
            self._seconds.stop()
        elif not self._seconds.isActive():
            self._seconds.start(200 if self.session.sitting.clocks else 1000)


def screen_for(
    context: AppContext,
    session: Session,
    ask: Callable[[Intent], object],
    connector: Connector,
    sit: Callable[[Session], None],
) -> RemoteScreen:
    """A table that cannot be shown is left, so that its seat can be taken up in text mode."""
    assert isinstance(session, NetworkSession)
    try:
        return RemoteScreen(context, session, ask, connector, sit)
    except ParlourError:
        session.close()
        raise
