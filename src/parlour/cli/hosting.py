"""`parlour play --server`: opening a table for a friend, or going back to it."""

from typing import Any

from parlour.core.errors import OptionError, quote
from parlour.core.game import Game
from parlour.core.language import _
from parlour.net import links, protocol
from parlour.storage import settings
from parlour.table.clocks import TimeControl
from parlour.table.house import House
from parlour.table.table import Table

_SEATINGS: dict[str, protocol.Seat] = {"human friend": 0, "human human": 0, "friend human": 1}


class Wish:
    """The table that the arguments ask for. Raises `OptionError` before anything is sent."""

    def __init__(
        self,
        server: str,
        game: Game[Any],
        options: dict[str, Any],
        preset: str | None,
        seats: str | None,
        clock: str | None,
        name: str | None,
    ) -> None:
        protocol.require_two_seats(game)
        self._server = links.read_server(server)
        self._game = game.with_options(preset, **options)
        self._asked = self._game.options if preset is not None else options
        self._seat = None if seats is None else _read_seat(seats)
        self._clock = None if clock is None else str(TimeControl.read(clock))
        self._name = None if name is None else protocol.read_name(name)

    def open(self, house: House) -> Table:
        from parlour.net.client import arrival
        from parlour.net.client.table import sit_down

        name = self._name or house.preferences.get(settings.NAME)
        visit = arrival.open_table(self._server, self._game, name, self._seat or 0, self._clock or "")
        return sit_down(house, visit)

    def resume(self, house: House) -> Table:
        """The last unfinished table of this kind on that server, or else a new one."""
        from parlour.net.client import arrival
        from parlour.net.client.table import sit_down
        from parlour.net.client.tickets import tickets

        for ticket in tickets():
            fits = (
                (ticket.server, ticket.game, ticket.finished) == (self._server, self._game.id, False)
                and self._asked.items() <= ticket.options.items()
                and self._seat in (None, ticket.seat)
                and self._clock in (None, ticket.clock)
            )
            try:
                if fits and (visit := arrival.return_to(ticket)):
                    return sit_down(house, visit)
            except protocol.NetworkError as error:
                if error.code != "no-table":
                    raise
        return self.open(house)


def _read_seat(text: str) -> protocol.Seat:
    if (seat := _SEATINGS.get(" ".join(text.lower().replace(",", " ").split()))) is None:
        message = _("With --server, the seats are human,friend or friend,human, not {text}")
        raise OptionError(message.format(text=quote(text)))
    return seat
