"""The table screen, where the other player is somewhere else."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QDialog

from parlour.core.errors import ParlourError
from parlour.core.intents import Intent
from parlour.core.language import _
from parlour.desktop.network.invitation import Invitation
from parlour.desktop.network.porter import Porter
from parlour.desktop.shell import Shell
from parlour.desktop.table_screen import TableScreen
from parlour.desktop.widgets import Button, panel, row
from parlour.net.client.table import RemoteTable
from parlour.table.news import News
from parlour.table.table import Table

_ONLY_AT_THE_END = (Intent.HINT, Intent.RATE, Intent.REVIEW, Intent.SAVE, Intent.COPY_GAME)


class RemoteScreen(TableScreen):
    table: RemoteTable

    def __init__(
        self,
        shell: Shell,
        table: RemoteTable,
        ask: Callable[[Intent], object],
        porter: Porter,
        sit: Callable[[Table], None],
    ) -> None:
        super().__init__(shell, table, ask)
        self._porter = porter
        self._question, self._was_connected = "", True
        self._seat_is_free = None in table.state.players
        table.eager, table.on_rematch = True, sit
        agree = Button(_("Agree"), partial(table.answer, True), "primary")
        self.answers = panel(row(agree, Button(_("Decline"), partial(table.answer, False))))
        self.answers.hide()
        self.status.add(self.answers)
        self.buttons[Intent.UNDO].setText(_("Take back"))
        self.buttons[Intent.INVITE].setText(_("Link"))
        self.buttons[Intent.REDO].hide()
        if self._seat_is_free and table.seat is not None and not table.state.outcome:
            QTimer.singleShot(0, self, self._show_invitation)

    # Intents.

    def can(self, intent: Intent) -> bool:
        table, over = self.table, self.table.state.outcome is not None
        if intent in _ONLY_AT_THE_END and not over:
            return False
        return {
            Intent.PAUSE: False,
            Intent.RESIGN: table.seat is not None and not over,
            Intent.OFFER_DRAW: table.can_offer and not over,
            Intent.REMATCH: table.can_offer and over,
        }.get(intent, super().can(intent))

    def act(self, intent: Intent) -> bool:
        if intent is Intent.REMATCH:
            self.table.offer("rematch")
        elif intent is Intent.INVITE:
            self._show_invitation()
        elif intent in (Intent.SAVE, Intent.COPY_GAME) and not self.can(intent):
            with self.table.refusals_as_news():
                self.table.require_whole_record()
        else:
            return super().act(intent)
        return True

    def _answer_scene(self, request: str) -> None:
        self._ask(Intent.BACK if request == "leave" else Intent.REMATCH)

    def _show_invitation(self) -> None:
        links, hosted = self._porter.links_to(self.table), self.table.visit.ticket.hosted
        Invitation(self, links, hosted=hosted, seat_is_free=self._seat_is_free).open()

    # News.

    def _hear(self, news: News) -> None:
        table = self.table
        if self._seat_is_free and None not in table.state.players:
            self._seat_is_free = False
            for invitation in self.findChildren(Invitation):
                invitation.done(QDialog.DialogCode.Accepted)
            self._call_player()
        if (table.question, table.connected) != (self._question, self._was_connected) or table.holdup:
            self._remark = News("changed")
        if table.question and table.question != self._question:
            self._shell.announce(table.question)
            self._call_player()
        if self._was_connected and not table.connected and table.visit.ticket.hosted:
            self._porter.take_over()
        if news.kind == "moved" and table.human_to_move is not None:
            QApplication.alert(self)
        self._question, self._was_connected = table.question, table.connected
        super()._hear(news)

    def _call_player(self) -> None:
        self._shell.sound("right")
        QApplication.alert(self)

    def _refresh(self) -> None:
        super()._refresh()
        if self.answers.isVisible() and not self.table.question and self.answers.focusWidget():
            self.stage.setFocus()
        self.answers.setVisible(bool(self.table.question))
        self.onwards.setVisible(self.can(Intent.REMATCH) and bool(self.onwards.text()))
        if not self.table.state.outcome:
            self.buttons[Intent.HINT].hide()

    def _say_status(self) -> None:
        if self.table.question and not self._remark.text:
            self.status.say(self.table.question, "accent")
        else:
            super()._say_status()

    def _keep_time(self) -> None:
        """The clocks run on while the player looks back."""
        if self.table.state.outcome:
            self._seconds.stop()
        elif not self._seconds.isActive():
            self._seconds.start(200 if self.table.sitting.clocks else 1000)


def screen_for(
    shell: Shell, table: Table, ask: Callable[[Intent], object], porter: Porter, sit: Callable[[Table], None]
) -> RemoteScreen:
    """A table that cannot be shown is left, so that its seat can be taken up in text mode."""
    assert isinstance(table, RemoteTable)
    try:
        return RemoteScreen(shell, table, ask, porter, sit)
    except ParlourError:
        table.close()
        raise
