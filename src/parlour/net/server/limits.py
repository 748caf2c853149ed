"""What a server allows. docs/network.md states each of these."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from parlour.core.language import _
from parlour.net.protocol import NetworkError

HOUR = 3600
DAY = 24 * HOUR


class Limits(NamedTuple):
    message_bytes: int = 4096
    #: Once its burst is spent, a connection's messages are read no faster than this.
    messages_a_second: float = 50
    burst: int = 200
    connections: int = 4000
    connections_from_address: int = 64
    connections_to_seat: int = 4
    watchers: int = 50
    tables: int = 10_000
    tables_from_address_in_an_hour: int = 30
    moves: int = 5000
    hello_seconds: float = 10
    silent_seconds: float = 90
    #: A table at which nothing has been stored for so long is deleted.
    idle_seconds: float = 30 * DAY
    #: A client that leaves so much unread is dropped, so that nobody waits for it.
    unread_bytes: int = 2**20


class ConnectionLimit:
    """Counts connections and new tables. The server's own machine, whose address is None, has no quota."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._connected: Counter[str | None] = Counter()
        self._opened: Counter[str | None] = Counter()
        self._total = 0

    def enter(self, address: str | None) -> None:
        """`leave` must follow, even if this refuses."""
        self._total += 1
        self._connected[address] += 1
        if self._total > self._limits.connections:
            raise NetworkError("busy", _("The server has too many connections: try again later"))
        if address and self._connected[address] > self._limits.connections_from_address:
            raise NetworkError("busy", _("The server has too many connections from your address"))

    def leave(self, address: str | None) -> None:
        self._total -= 1
        self._connected[address] -= 1
        if not self._connected[address]:
            del self._connected[address]

    def open_table(self, address: str | None) -> None:
        if address and self._opened[address] >= self._limits.tables_from_address_in_an_hour:
            raise NetworkError("limit", _("Too many tables have been opened from your address this hour"))
        self._opened[address] += 1

    def begin_hour(self) -> None:
        self._opened.clear()


class RateLimit:
    """A token bucket."""

    def __init__(self, limits: Limits, now: float) -> None:
        self._limits, self._tokens, self._at = limits, float(limits.burst), now
        self._rests_until = now

    @contextmanager
    def charging(self, now: Callable[[], float]) -> Iterator[None]:
        """Have the next message wait four times as long as this work takes, so that other tables go on."""
        began = now()
        try:
            yield
        finally:
            self._rests_until = now() + 4 * (now() - began)

    def delay(self, now: float) -> float:
        """The seconds that one more message has to wait."""
        rate = self._limits.messages_a_second
        self._tokens = min(self._limits.burst, self._tokens + (now - self._at) * rate) - 1
        self._at = now
        return max(0, -self._tokens / rate, self._rests_until - now)
