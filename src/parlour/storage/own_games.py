"""The games of the library as an archive, so that they too can be searched and explored."""

import sqlite3
from array import array
from collections.abc import Mapping
from contextlib import closing, suppress
from math import inf
from pathlib import Path
from time import monotonic

from parlour.core import folders
from parlour.core.errors import FileError
from parlour.core.match import Match
from parlour.core.tags import IMPORTED, SEATS, STUDY
from parlour.storage import index, profiles, records
from parlour.storage.archive import Archive, DamagedError, ExploredMove, insert
from parlour.storage.library import Library, names_of

FILE_NAME = "library-index.sqlite"


class OwnGames(Archive):
    """A game has the id that it has in the library. The file is made again if it is deleted or damaged."""

    #: For each game that was looked at, readable or not: how it stood in the library, and its edges.
    _schema = (
        Archive._schema + "; CREATE TABLE indexed (id INTEGER PRIMARY KEY, game TEXT, stamp TEXT, edges BLOB)"
    )

    def __init__(self, folder: Path, library: Library) -> None:
        super().__init__(folder, FILE_NAME)
        self._library = library

    def refresh(self, game: str, seconds: float = inf, leave_out: int | None = None) -> int:
        """Catch up with the library's matches of one game for about `seconds`, and say how many are left.

        `leave_out` is the id of one that is not to count, such as the one on show.
        """
        stamps = self._library.stamps(game)
        stamps.pop(leave_out or 0, None)
        try:
            return self._catch_up(game, stamps, seconds)
        except DamagedError:
            for ending in "", "-wal", "-shm":
                with suppress(OSError):
                    Path(f"{self.path}{ending}").unlink()
            return self._catch_up(game, stamps, seconds)

    def _catch_up(self, game: str, stamps: Mapping[int, str], seconds: float) -> int:
        deadline = monotonic() + seconds
        with self._reading() as database:
            indexed = dict(database.execute("SELECT id, stamp FROM indexed WHERE game = ?", (game,)))
        if indexed == stamps:
            return 0
        gone, due = (
            indexed.keys() - stamps.keys(),
            sorted(id for id in stamps if indexed.get(id) != stamps[id]),
        )
        read: dict[int, records.Archived | None] = {}
        while due and (not read or monotonic() < deadline):
            id = due.pop()
            read[id] = self._read(id)
        with self._writing() as database:
            for id in *gone, *read:
                _remove(database, id)
            games = {id: each for id, each in read.items() if each}
            insert(database, games)
            index.add(database, {id: each.edges for id, each in games.items()})
            rows = ((id, game, stamps[id], bytes(games[id].edges) if id in games else b"") for id in read)
            database.executemany("INSERT INTO indexed VALUES (?, ?, ?, ?)", rows)
        return len(due)

    def _read(self, id: int) -> records.Archived | None:
        try:
            match, _slot = self._library.fetch(id)
        except FileError:  # the library says why, when the game is opened
            return None
        if match.tags.keys() & {IMPORTED, STUDY}:  # it was not played here
            return None
        archived = records.of_match(match)
        first, second, *_others = *names_of(match.players, match.tags.get(SEATS, "")), ""
        return archived._replace(players=(first, second)) if archived.moves else None


def _remove(database: sqlite3.Connection, id: int) -> None:
    for (edges,) in database.execute("SELECT edges FROM indexed WHERE id = ?", (id,)).fetchall():
        index.remove(database, id, array("Q", edges))
    for table in "games", "records", "indexed":
        database.execute(f"DELETE FROM {table} WHERE id = ?", (id,))


def explore(match: Match, *, own: bool = False) -> list[ExploredMove]:
    """The moves that the imported games play in the position at the cursor, the commonest first.

    With `own`, the games are those of the library instead.
    """
    if not own:
        with closing(Archive(folders.home())) as archive:
            return archive.explore(match)
    home = profiles.folder_of(profiles.current())
    with closing(Library(home)) as library, closing(OwnGames(home, library)) as games:
        games.refresh(match.game.id)
        return games.explore(match)
