"""A table and those who are connected to it. Nobody hears of a change until it is on the disk."""

import asyncio
import logging
from collections.abc import Callable
from typing import Protocol

from parlour.core.errors import ParlourError
from parlour.core.language import _
from parlour.net.protocol import NetworkError, Player, Seat, Times
from parlour.net.server.limits import Limits
from parlour.net.server.referee import Referee
from parlour.net.server.store import Store

log = logging.getLogger("parlour.server")

_RETRY_SECONDS = 2.0
#: An empty room stays in memory for so long, since people who drop out usually come straight back.
_LINGER_SECONDS = 60.0


class Listener(Protocol):
    key: str

    async def catch_up(self, room: "Room") -> None: ...

    async def dismiss(self, reason: NetworkError) -> None: ...


class Room:
    """Hold `lock` to read the referee: without it, a change may be under way that is not yet stored."""

    def __init__(
        self, id: str, referee: Referee, store: Store, limits: Limits, vacate: Callable[["Room"], object]
    ) -> None:
        self.id, self.referee = id, referee
        self.lock = asyncio.Lock()
        self.visitors: list[Listener] = []
        self._store, self._limits, self._vacate = store, limits, vacate
        self._stored = referee.write()
        #: The keys that have been here since the table was read from the disk.
        self._seen: set[str] = set()
        self._running: tuple[Seat, ...] = ()
        self._stuck = False
        self._alarm: asyncio.TimerHandle | None = None
        self._waking: asyncio.Task[None] | None = None
        self._set_alarm()

    async def admit(self, visitor: Listener) -> None:
        self.stop_alarm()
        async with self.lock:
            try:
                await self._make_room_for(visitor)
                self.visitors.append(visitor)
                await self._tell_all()
                await self._carry_on()
            finally:
                self._set_alarm()

    async def release(self, visitor: Listener) -> None:
        async with self.lock:
            if visitor in self.visitors:
                self.visitors.remove(visitor)
                await self._tell_all()
                self._set_alarm()

    async def change(self, action: Callable[[Referee], bool]) -> None:
        """Do something that returns whether it has changed the table. Raises `ParlourError`."""
        async with self.lock:
            if await self._commit(action):
                await self._carry_on()

    def stop_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None

    # What visitors are told.

    def players(self) -> tuple[Player | None, Player | None]:
        keys = {visitor.key for visitor in self.visitors}
        first, second = (s and Player(s.name, s.key in keys) for s in self.referee.ledger.sitters)
        return first or None, second or None

    def watchers(self) -> int:
        return sum(self.referee.seat_of(visitor.key) is None for visitor in self.visitors)

    def times(self) -> Times | None:
        if not (clocks := self.referee.clocks):
            return None
        return Times((round(clocks.left(0), 2), round(clocks.left(1), 2)), self._running)

    # The rest needs the lock.

    async def _make_room_for(self, visitor: Listener) -> None:
        if self.referee.seat_of(visitor.key) is None:
            if self.watchers() >= self._limits.watchers:
                raise NetworkError("limit", _("This table has no room for more watchers"))
            return
        # The oldest may be dead without anyone's knowing, and must not keep its player out.
        own = [other for other in self.visitors if other.key == visitor.key]
        if len(own) >= self._limits.connections_to_seat:
            self.visitors.remove(own[0])
            await own[0].dismiss(NetworkError("limit", _("This seat is open in too many other places")))

    async def _commit(self, action: Callable[[Referee], bool]) -> bool:
        changed = False
        try:
            if not (changed := action(self.referee)):
                return False
            self.referee.run_clocks(set())  # nobody pays for the disk
            stored = self.referee.write()
            await self._store.save(self.id, stored)
        except Exception as error:
            if changed or not isinstance(error, ParlourError):
                self.referee = Referee.read(self._stored, self._limits.moves)
                self._running = self.referee.run_clocks(self._seen)
            raise
        self._stored = stored
        await self._tell_all()
        return True

    async def _carry_on(self) -> None:
        """A failure here is nobody's refusal: it is tried again."""
        try:
            while await self._commit(Referee.carry_on):
                pass
        except Exception:
            if not self._stuck:
                log.exception("Table %s cannot go on", self.id)
            self._stuck = True
        else:
            self._stuck = False
        self._set_alarm()

    async def _tell_all(self) -> None:
        if self.referee.clocks:
            self._seen |= {v.key for v in self.visitors if self.referee.seat_of(v.key) is not None}
            self._running = self.referee.run_clocks(self._seen)
        for visitor in self.visitors.copy():
            await visitor.catch_up(self)

    def _set_alarm(self) -> None:
        """For the next flag to fall, for another try, or for leaving an empty room."""
        self.stop_alarm()
        later, clocks = asyncio.get_running_loop().call_later, self.referee.clocks
        if self._stuck and self.visitors:
            self._alarm = later(_RETRY_SECONDS, self._ring)
        elif clocks and self._running and not self._stuck:
            self._alarm = later(min(map(clocks.left, self._running)) + 0.01, self._ring)
        elif not self.visitors:
            self._alarm = later(_LINGER_SECONDS, self._vacate, self)

    def _ring(self) -> None:
        async def wake() -> None:
            async with self.lock:
                await self._carry_on()

        self._waking = asyncio.create_task(wake())
