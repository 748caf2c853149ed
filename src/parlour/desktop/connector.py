"""Takes the player to network tables, without ever making the window wait."""

from collections.abc import Callable
from contextlib import suppress
from threading import Lock, Thread
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from parlour.core.errors import ParlourError
from parlour.core.game import Game
from parlour.core.language import _
from parlour.desktop.context import AppContext
from parlour.net import links
from parlour.net.client.seats import SeatToken
from parlour.net.client.session import NetworkSession, sit_down
from parlour.net.client.visit import Visit
from parlour.session.clocks import TimeControl
from parlour.storage import settings

if TYPE_CHECKING:
    from parlour.net.host import Host

#: Another window may have been running the server, and takes a moment to let go of it.
_TAKE_OVER_SECONDS = 1.5


class Connector(QObject):
    #: With the table to sit down at.
    arrived = Signal(object)

    def __init__(self, parent: QObject, context: AppContext) -> None:
        super().__init__(parent)
        self._factory = context.factory
        #: Hears why an errand has failed.
        self.complain: Callable[[str], None] = context.notice
        self._host: Host | None = None
        self._making_host = Lock()
        self._errand: object = None
        self._closed = False

    def invite(self, game: Game[Any], clock: TimeControl | None = None) -> None:
        """Open a table on the player's chosen server, or else on one inside this window."""
        name, server = (self._factory.preferences.get(each) for each in (settings.NAME, settings.SERVER))

        def errand() -> Visit:
            from parlour.net.client import arrival

            address = links.read_server(server) if server else self._own_server().start()
            return arrival.open_table(address, game, name, clock=str(clock or ""), hosted=not server)

        self._run(errand)

    def join(self, link: str) -> None:
        name = self._factory.preferences.get(settings.NAME)

        def errand() -> Visit:
            from parlour.net.client import arrival

            return arrival.join(links.read_link(link), name)

        self._run(errand)

    def return_to(self, seat_token: SeatToken) -> None:
        def errand() -> Visit:
            from parlour.net.client import arrival

            if seat_token.hosted:
                seat_token.server = self._own_server().start()
            if not (visit := arrival.return_to(seat_token)):
                raise ParlourError(_("That table is open already"))
            return visit

        self._run(errand)

    def links_to(self, session: NetworkSession) -> list[str]:
        """One for each network that this machine is on, if the server is here."""
        seat_token = session.visit.seat_token
        servers = self._host.addresses() if seat_token.hosted and self._host else [seat_token.server]
        return [str(links.Link(server, seat_token.table)) for server in servers]

    def take_over(self) -> None:
        def start() -> None:
            if self._host and not self._closed:
                with suppress(ParlourError):
                    self._host.start()

        self._factory.loop.post(start, _TAKE_OVER_SECONDS)

    def cancel(self) -> None:
        self._errand = None

    def close(self) -> None:
        self._errand, self._closed = None, True
        if self._host:
            self._host.close()

    def _own_server(self) -> "Host":
        from parlour.net.host import Host

        with self._making_host:
            self._host = self._host or Host()
        return self._host

    def _run(self, errand: Callable[[], Visit]) -> None:
        def run() -> None:
            outcome: Visit | Exception
            try:
                outcome = errand()
            except Exception as error:  # the window's thread reports it
                outcome = error
            self._factory.loop.post(lambda: self._finish(errand, outcome))

        self._errand = errand
        Thread(target=run, daemon=True).start()

    def _finish(self, errand: object, outcome: Visit | Exception) -> None:
        if errand is not self._errand:
            if isinstance(outcome, Visit):
                outcome.leave()
            return
        try:
            if isinstance(outcome, Exception):
                raise outcome
            self.arrived.emit(sit_down(self._factory, outcome))
        except ParlourError as error:
            self.complain(str(error))
