"""`parlour play --server`: opening a table for a friend, or going back to it."""

from typing import Any

from parlour.core.errors import OptionError, quote
from parlour.core.game import Game
from parlour.core.language import _
from parlour.net import links, protocol
from parlour.session.clocks import TimeControl
from parlour.session.factory import SessionFactory
from parlour.session.session import Session
from parlour.storage import settings

_SEATINGS: dict[str, protocol.Seat] = {"human friend": 0, "human human": 0, "friend human": 1}


class HostRequest:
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

    def open(self, factory: SessionFactory) -> Session:
        from parlour.net.client import arrival
        from parlour.net.client.session import NetworkSession

        name = self._name or factory.preferences.get(settings.NAME)
        visit = arrival.open_table(self._server, self._game, name, self._seat or 0, self._clock or "")
        return NetworkSession(factory, visit)

    def resume(self, factory: SessionFactory) -> Session:
        """The last unfinished table of this kind on that server, or else a new one."""
        from parlour.net.client import arrival
        from parlour.net.client.seats import seat_tokens
        from parlour.net.client.session import NetworkSession

        for seat_token in seat_tokens():
            fits = (
                (seat_token.server, seat_token.game, seat_token.finished)
                == (self._server, self._game.id, False)
                and self._asked.items() <= seat_token.options.items()
                and self._seat in (None, seat_token.seat)
                and self._clock in (None, seat_token.clock)
            )
            try:
                if fits and (visit := arrival.return_to(seat_token)):
                    return NetworkSession(factory, visit)
            except protocol.NetworkError as error:
                if error.code != "no-table":
                    raise
        return self.open(factory)


def _read_seat(text: str) -> protocol.Seat:
    if (seat := _SEATINGS.get(" ".join(text.lower().replace(",", " ").split()))) is None:
        message = _("With --server, the seats are human,friend or friend,human, not {text}")
        raise OptionError(message.format(text=quote(text)))
    return seat
