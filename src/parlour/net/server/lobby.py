"""All of a server's tables: opening them, finding them, and clearing the idle ones away."""

import asyncio
from base64 import b32encode
from hashlib import sha256

import msgspec
from msgspec.structs import replace

from parlour.core.errors import ParlourError
from parlour.core.language import _
from parlour.net.protocol import NetworkError, Open
from parlour.net.server.limits import HOUR, ConnectionLimit, Limits
from parlour.net.server.room import Room, log
from parlour.net.server.store import Store
from parlour.net.server.table import Table


def key_of(token: str) -> str:
    return sha256(f"seat {token}".encode()).hexdigest()[:32]


def _table_of(token: str) -> str:
    return b32encode(sha256(f"table {token}".encode()).digest()).decode().lower()[:12]


class Lobby:
    def __init__(self, store: Store, limits: Limits) -> None:
        self.limits, self.connection_limit = limits, ConnectionLimit(limits)
        self.rooms: dict[str, Room] = {}
        self._store = store
        self._count = 0

    async def open(self, asked: Open, address: str | None) -> Room:
        id = _table_of(asked.token)
        if room := await self._fetch(id):
            return room
        table = Table.open(asked, key_of(asked.token))
        if self._count >= self.limits.tables:
            raise NetworkError("limit", _("The server has no room for another table"))
        self.connection_limit.open_table(address)
        room = self._add(id, table)
        self._count += 1
        try:
            await room.change(replace)  # a copy counts as a change, and so is stored
        except NetworkError:
            self._count -= 1
            self._vacate(room)
            raise
        return room

    async def find(self, id: str) -> Room:
        if not (room := await self._fetch(id)):
            raise NetworkError("no-table", _("There is no such table: the link is wrong, or has expired"))
        return room

    async def sweep(self) -> None:
        self._count = await self._store.sweep(self.limits.idle_seconds)

    async def sweep_hourly(self) -> None:
        while True:
            await asyncio.sleep(HOUR)
            self.connection_limit.begin_hour()
            try:
                await self.sweep()
            except NetworkError as error:
                log.warning("%s", error)

    def close(self) -> None:
        for room in self.rooms.values():
            room.stop_timer()

    async def _fetch(self, id: str) -> Room | None:
        stored = None if id in self.rooms else await self._store.load(id)
        if stored is None:
            return self.rooms.get(id)
        try:
            table = await asyncio.to_thread(Table.read, stored)  # a long game would hold up the other tables
            return self.rooms.get(id) or self._add(id, table)  # somebody else may have asked for it meanwhile
        except (ParlourError, msgspec.DecodeError) as error:
            message = _("The server cannot read this table: {cause}")
            raise NetworkError("damaged", message.format(cause=error)) from error

    def _add(self, id: str, table: Table) -> Room:
        self.rooms[id] = Room(id, table, self._store, self.limits, self._vacate)
        return self.rooms[id]

    def _vacate(self, room: Room) -> None:
        if self.rooms.get(room.id) is room:
            del self.rooms[room.id]
