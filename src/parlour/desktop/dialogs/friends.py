"""The way in to network play: invite a friend, follow a link, or go back to a table."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QWidget

from parlour.core.errors import OptionError
from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.registry import catalogue
from parlour.desktop.connector import Connector
from parlour.desktop.context import AppContext
from parlour.desktop.dialogs.question import Question
from parlour.desktop.widgets.basic import STRETCH, Button, Dialog, Text, column, panel, restyle, row
from parlour.desktop.widgets.fields import add_row, combo, field_for, new_form
from parlour.desktop.widgets.listing import Listing, short_time
from parlour.net import links
from parlour.net.client.seats import SeatToken, seat_tokens
from parlour.storage import settings


class Friends(Dialog):
    def __init__(self, parent: QWidget, context: AppContext, connector: Connector, game: Game | None) -> None:
        super().__init__(parent, _("Play a Friend"))
        self._context, self._connector = context, connector
        self.name, self.server = (
            field_for(option, context.preferences.get(option)) for option in (settings.NAME, settings.SERVER)
        )
        self.server.widget.setProperty("placeholderText", _("This computer"))
        pairs = {id: each.name for id, each in catalogue().items() if len(each.seats) == 2}
        self.games = combo(_("Game"), pairs, game.id if game else None)
        self.link = QLineEdit(_link_on_clipboard(), placeholderText=_("Paste the link that you were sent"))
        self.link.setAccessibleName(_("Invitation link"))
        self.link.returnPressed.connect(self._join)
        self.tables = Listing(_("Unfinished games"), (_("Game"), _("Against"), _("Last opened")))
        self.tables.chosen.connect(self._go_back)
        self.message = Text()
        self._lay_out()
        self._list_tables()
        connector.arrived.connect(self.accept)
        connector.complain = self._complain
        self.finished.connect(lambda: setattr(connector, "complain", context.notice))
        self.rejected.connect(connector.cancel)
        (self.link if self.link.text() else self.games if self.name.value else self.name.widget).setFocus()

    def _lay_out(self) -> None:
        invite, join = Button(_("Invite"), self._invite, "primary"), Button(_("Join"), self._join, "primary")
        for button in invite, join:
            button.setMinimumWidth(96)
        self.games.setMinimumWidth(120)
        form = new_form()
        self.name.add_to(form)
        form.addRow(Text(_("Start a game"), "heading"))
        self.server.add_to(form)
        add_row(form, _("Game"), panel(row(self.games, invite, grow=self.games)))
        form.addRow(Text(_("Join a game"), "heading"))
        add_row(form, _("Link"), panel(row(self.link, join, grow=self.link)))
        form.setVerticalSpacing(12)
        ways = row(STRETCH, Button(_("Forget"), self._forget), Button(_("Continue"), self._go_back))
        self._unfinished = panel(column(Text(_("Unfinished games"), "heading"), self.tables, ways))
        self.tables.setFixedHeight(self.fontMetrics().height() * 9)
        end = row(self.message, Button(_("Cancel"), self.reject), grow=self.message)
        self.setLayout(column(form, self._unfinished, end, spacing=14, margins=(22, 20)))
        self.resize(560, 0)

    def _list_tables(self) -> None:
        self.tables.fill([seat_token for seat_token in seat_tokens() if not seat_token.finished], _describe)
        self.tables.go_to(0)
        self._unfinished.setVisible(bool(self.tables.items))

    def _invite(self) -> None:
        if game := catalogue().get(self.games.currentData()):
            self._connect(lambda: self._connector.invite(game))

    def _join(self) -> None:
        self._connect(lambda: self._connector.join(self.link.text()))

    def _go_back(self) -> None:
        if seat_token := self.tables.current:
            self._connect(lambda: self._connector.return_to(seat_token))

    def _forget(self) -> None:
        def forget() -> None:
            seat_token.discard()
            self._list_tables()

        if seat_token := self.tables.current:
            Question(_("Give up your seat at this table for good?"), forget).pop_up(self)

    def _connect(self, connect: Callable[[], None]) -> None:
        try:
            for field in self.name, self.server:
                self._context.preferences.set(field.option, field.value)
        except OptionError as error:
            self._complain(str(error))
            return
        self.message.setText(_("Connecting…"))
        restyle(self.message, "muted")
        connect()

    def _complain(self, text: str) -> None:
        self.message.setText(text)
        restyle(self.message, "danger")
        self._context.announce(text)


def _describe(seat_token: SeatToken) -> tuple[str, ...]:
    name = game.name if (game := catalogue().get(seat_token.game)) else seat_token.game
    return name, seat_token.opponent or _("Nobody yet"), short_time(seat_token.updated)


def _link_on_clipboard() -> str:
    with suppress(OptionError):
        return str(links.read_link(QGuiApplication.clipboard().text()[:2000]))
    return ""
