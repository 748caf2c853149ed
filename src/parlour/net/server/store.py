"""The server's SQLite file. One thread commits all waiting tables together, so a slow disk is paid once."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from parlour.core import files
from parlour.core.language import _
from parlour.net.protocol import NetworkError

T = TypeVar("T")

_VERSION = 1
_MOST_ROWS = 300  # an older SQLite takes 999 values in a statement
#: A commit costs as much CPU time as a move. So when moves come thick, the next waits for more to join it.
_GATHER_SECONDS = 0.01
_SCHEMA = f"""
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    CREATE TABLE IF NOT EXISTS tables (id TEXT PRIMARY KEY, updated REAL NOT NULL, ledger BLOB NOT NULL);
    PRAGMA user_version = {_VERSION};
"""


class Store:
    """Every method raises `NetworkError` if the disk or the file fails."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = FileLock(f"{path}.lock", blocking=False, thread_local=False)
        self._thread = ThreadPoolExecutor(1, "store")
        self._connection: sqlite3.Connection | None = None
        self._waiting: list[tuple[str, bytes, asyncio.Future[BaseException | None]]] = []
        self._committing: asyncio.Task[None] | None = None

    async def open(self) -> None:
        try:
            await self._in_thread(lambda: None)
        except NetworkError as error:
            message = _("The server cannot use {path}: {cause}")
            cause = _("another server has it") if error.code == "in-use" else error.__cause__
            text = message.format(path=files.shown(self._path), cause=cause)
            raise NetworkError(error.code, text) from None

    async def close(self) -> None:
        if self._committing:
            await self._committing
        await asyncio.wrap_future(self._thread.submit(self._disconnect))
        self._thread.shutdown()
        self._lock.release()

    async def load(self, id: str) -> bytes | None:
        statement = "SELECT ledger FROM tables WHERE id = ?"
        row = await self._in_thread(lambda: self._database.execute(statement, (id,)).fetchone())
        return bytes(row[0]) if row else None

    async def save(self, id: str, table: bytes) -> None:
        """Returns once it is on the disk."""
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((id, table, stored))
        self._committing = self._committing or asyncio.create_task(self._commit_all())
        if error := await stored:
            raise error

    async def sweep(self, idle_seconds: float) -> int:
        """Delete the idle tables, and count the rest."""

        def sweep() -> int:
            self._database.execute("DELETE FROM tables WHERE updated < ?", (time.time() - idle_seconds,))
            return int(self._database.execute("SELECT count(*) FROM tables").fetchone()[0])

        return await self._in_thread(sweep)

    def commit(self, rows: list[tuple[str, float, bytes]]) -> None:
        """One statement, since each call into SQLite has to win the interpreter back from the busy loop."""
        self._database.execute(
            f"INSERT INTO tables VALUES {', '.join(['(?, ?, ?)'] * len(rows))}"
            " ON CONFLICT (id) DO UPDATE SET updated = excluded.updated, ledger = excluded.ledger",
            [value for row in rows for value in row],
        )

    async def _commit_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:_MOST_ROWS], self._waiting[_MOST_ROWS:]
            rows = [(id, time.time(), table) for id, table, _stored in batch]
            (error,) = await asyncio.gather(
                self._in_thread(partial(self.commit, rows)), return_exceptions=True
            )
            for *_row, stored in batch:
                if not stored.cancelled():
                    stored.set_result(error)
            if len(batch) + len(self._waiting) > 1:
                await asyncio.sleep(_GATHER_SECONDS)
        self._committing = None

    async def _in_thread(self, work: Callable[[], T]) -> T:
        def connected() -> T:
            try:
                if not self._connection:
                    self._connect()
                return work()
            except (sqlite3.Error, OSError) as error:
                self._disconnect()  # so that storing resumes when the disk allows
                code = "in-use" if isinstance(error, Timeout) else "disk"
                message = _("The server cannot store the game: {cause}")
                raise NetworkError(code, message.format(cause=files.cause_of(error))) from error

        return await asyncio.get_running_loop().run_in_executor(self._thread, connected)

    @property
    def _database(self) -> sqlite3.Connection:
        assert self._connection
        return self._connection

    def _connect(self) -> None:
        if not self._lock.is_locked:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        # Each size of batch is another statement, and a cached one would hold on to its values.
        self._connection = sqlite3.connect(self._path, timeout=1, isolation_level=None, cached_statements=0)
        if self._connection.execute("PRAGMA user_version").fetchone()[0] > _VERSION:
            raise sqlite3.NotSupportedError(_("it belongs to a newer Parlour"))
        self._connection.executescript(_SCHEMA)

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None
