"""The library's SQLite file: opening it, its schema, and its failures in plain words."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from parlour.core import files
from parlour.core.errors import FileError
from parlour.core.language import _

_PATIENCE = 3.0  # seconds to wait for another window

#: Version n of the schema is the first n scripts. A released script never changes.
_MIGRATIONS = (
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        revision INTEGER NOT NULL DEFAULT 0,
        game TEXT NOT NULL,
        updated REAL NOT NULL,
        moves INTEGER NOT NULL,
        finished INTEGER NOT NULL,
        winner INTEGER,
        score INTEGER,
        seats TEXT NOT NULL,
        daily TEXT NOT NULL,
        untouched INTEGER NOT NULL,
        record TEXT NOT NULL
    );
    CREATE INDEX games_by_game ON games (game, updated);
    CREATE INDEX games_untouched ON games (game) WHERE untouched;
    CREATE INDEX games_listed ON games (updated, game, moves, finished, winner, score, seats, daily);
    CREATE TABLE results (
        game_id INTEGER NOT NULL,
        game TEXT NOT NULL,
        options TEXT NOT NULL,
        level INTEGER,
        verdict TEXT NOT NULL,
        score INTEGER,
        helped INTEGER NOT NULL,
        name TEXT NOT NULL,
        daily TEXT NOT NULL,
        ended REAL NOT NULL,
        PRIMARY KEY (game_id, helped)
    );
    CREATE INDEX results_by_game ON results (game)
    """,
)


class Database:
    """Opened on first use, and again after a failure, so that saving resumes when the disk allows."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None

    def query(self, statement: str, *values: object) -> list[Any]:
        with self._explaining_failure():
            if not self._connection and not self.path.exists():
                return []
            try:
                return self._connected().execute(statement, values).fetchall()
            except sqlite3.OperationalError as error:
                if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY or self._has_log():
                    raise
                self.close()
                with suppress(sqlite3.Error):
                    return self._query_without_writing(statement, values)
                raise

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, committed when the block ends."""
        with self._explaining_failure(), self._connected() as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    @contextmanager
    def _explaining_failure(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            self.close()
            path, cause = files.shown(self.path), files.cause_of(error)
            damaged = getattr(error, "sqlite_errorname", "").startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT"))
            if damaged and (aside := files.set_aside(self.path, "-wal", "-shm")):
                message = _("The library was damaged, so it has been set aside as {path}")
                raise FileError(message.format(path=files.shown(aside))) from error
            message = _("The library {path} cannot be used: {cause}")
            raise FileError(message.format(path=path, cause=cause)) from error

    def _has_log(self) -> bool:
        log = Path(f"{self.path}-wal")
        return log.exists() and log.stat().st_size > 0

    def _query_without_writing(self, statement: str, values: tuple[object, ...]) -> list[Any]:
        """Even to read, SQLite makes files beside the library, which a read-only or full disk forbids."""
        with closing(sqlite3.connect(f"{self.path.absolute().as_uri()}?immutable=1", uri=True)) as connection:
            self._version(connection)
            return connection.execute(statement, values).fetchall()

    def _connected(self) -> sqlite3.Connection:
        if not self._connection:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(self.path, timeout=_PATIENCE, isolation_level=None)
            if self._version(self._connection) < len(_MIGRATIONS):
                self._migrate(self._connection)
            # With a write-ahead log, this survives a killed process, and no move waits for the disk.
            self._connection.execute("PRAGMA synchronous = NORMAL")
        return self._connection

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(_MIGRATIONS):
            raise sqlite3.NotSupportedError(_("it belongs to a newer Parlour"))
        return version

    def _migrate(self, connection: sqlite3.Connection) -> None:
        deadline = time.monotonic() + _PATIENCE
        while True:
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                break
            except sqlite3.OperationalError as error:
                # This pragma does not wait when two windows create the library at the same moment.
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for script in _MIGRATIONS[self._version(connection) :]:
                for statement in script.split(";"):
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {len(_MIGRATIONS)}")
