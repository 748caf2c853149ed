"""The archive: imported games, in one SQLite file, to be searched and explored. See docs/files.md."""

import sqlite3
import time
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from parlour.core import files
from parlour.core.errors import FileError, ParlourError
from parlour.core.keys import keys_of
from parlour.core.language import _
from parlour.core.match import Match
from parlour.storage import index, positions
from parlour.storage.records import Archived, Record, folded

FILE_NAME = "archive.sqlite"
VERSION = 1
_SCHEMA = f"""
    CREATE TABLE names (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, folded TEXT NOT NULL);
    CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        game INTEGER NOT NULL,
        first INTEGER NOT NULL,
        second INTEGER NOT NULL,
        event INTEGER NOT NULL,
        date INTEGER NOT NULL,
        result INTEGER NOT NULL,
        year INTEGER,
        winner INTEGER NOT NULL,
        moves INTEGER NOT NULL
    );
    CREATE INDEX games_by_first ON games (first, game);
    CREATE INDEX games_by_second ON games (second, game);
    CREATE INDEX games_by_event ON games (event, game);
    CREATE INDEX games_by_year ON games (game, year, winner);
    CREATE TABLE records (id INTEGER PRIMARY KEY, options INTEGER, tags TEXT, moves TEXT, whole BLOB);
    CREATE TABLE digests (digest INTEGER PRIMARY KEY, game INTEGER NOT NULL);
    {index.SCHEMA}
"""
_PATIENCE = 60  # seconds to wait while another import writes; reading never waits
#: Up to so many games of a position are looked up one by one, to see whether they fit the rest of a search.
_FEW_GAMES = 4000
_RESULTS = {
    None: None,
    "1-0": index.FIRST_WON,
    "0-1": index.SECOND_WON,
    "draw": index.DRAWN,
    "*": index.UNKNOWN,
}


class ExploredMove(NamedTuple):
    """A move, and how the games with it went for its mover. `games` also counts those without a result."""

    move: str
    games: int
    wins: int
    draws: int
    losses: int
    #: The other moves that come to the same, the board being symmetric. The counts are of them all.
    equivalents: tuple[str, ...] = ()


class Query(NamedTuple):
    """What games must have. Each word of a text must be somewhere in the name, in any case and accents."""

    #: A game's id.
    game: str | None = None
    #: On either side. With both, they played each other.
    player: str = ""
    opponent: str = ""
    event: str = ""
    #: Years, both included.
    since: int | None = None
    until: int | None = None
    #: The first seat won, the second did, neither did, or nobody knows.
    result: Literal["1-0", "0-1", "draw", "*"] | None = None
    #: The main line reaches the position at this match's cursor, turned or not; and goes on with `move`.
    position: Match | None = None
    move: str | None = None


class Listed(NamedTuple):
    """What a list shows of a game. Text that is not known is ""."""

    id: int
    game: str
    players: tuple[str, str]
    event: str
    date: str
    result: str
    moves: int


class Page(NamedTuple):
    #: Of all the games that fit.
    total: int
    games: list[Listed]


class Archive:
    """Belongs to the thread that first uses it. Methods raise `FileError` if the disk or the file fails."""

    _schema = _SCHEMA

    def __init__(self, folder: Path, name: str = FILE_NAME) -> None:
        self.path = folder / name
        self._connection: sqlite3.Connection | None = None
        self._inode = 0

    # Reading.

    def explore(self, match: Match) -> list[ExploredMove]:
        """The moves that were played in the position at the cursor, the commonest first."""
        if not positions.can_explore(match.game) or match.outcome:
            return []
        key, seat, explored = keys_of(match.game).of(match.state), match.mover(), []
        with self._reading() as database:
            counts = index.counts(database, key)
            for code, moves in positions.moves_by_code(match).items() if counts else ():
                unknown, first, second, draws = (counts[code, result] for result in range(4))
                if not (games := unknown + first + second + draws):
                    continue
                move = moves[0]
                if len(moves) > 1:  # players have a habit, such as where to put the first disc
                    base, some = next(found for found in index.games(database, key, {code}) if found[1])
                    played = positions.move_from(self._load(database, base + max(some)), key)
                    move = played if played in moves else move
                wins, losses = (second, first) if seat else (first, second)
                others = tuple(other for other in moves if other != move)
                explored.append(ExploredMove(move, games, wins, draws, losses, others))
        return sorted(explored, key=lambda each: -each.games)

    def search(self, query: Query, offset: int = 0, limit: int = 50) -> Page:
        """`limit` of the games that fit, after the first `offset`. The last to be added comes first."""
        offset, limit = max(offset, 0), max(limit, 0)
        with self._reading() as database:
            where, values = _conditions(database, query)
            if query.position is None:
                total, ids = _page_of_rows(database, where, values, offset, limit)
            else:
                found = _reaching(database, query.position, query)
                total, ids = _page_of(
                    _fitting(database, found, where, values) if where else found, offset, limit
                )
            return Page(total, [_listed(database, id) for id in ids])

    def load(self, id: int) -> Match:
        """A game as it was imported, with its tags, comments and variations."""
        with self._reading() as database:
            return self._load(database, id)

    def open(self, id: int, at: Match, *, turn: bool = True) -> positions.Opened:
        """A game with its cursor where it reaches the position of `at`; with `turn`, facing the same way."""
        return positions.opened_at(self.load(id), at, turn=turn)

    def _load(self, database: sqlite3.Connection, id: int) -> Match:
        statement = f"""
            SELECT {_name("game")}, {_name("options")}, tags, records.moves, whole
            FROM games JOIN records USING (id) WHERE games.id = ?
        """
        if not (row := database.execute(statement, (id,)).fetchone()):
            raise FileError(_("That game is not in the archive"))
        try:
            return Record(*row).replay()
        except ParlourError as error:
            message = _("A game in the archive cannot be opened: {cause}")
            raise FileError(message.format(cause=error)) from error

    # Writing.

    def add(self, games: Sequence[Archived]) -> int:
        """Add, all or none, those that are not here yet, and say how many they are."""
        with self._writing() as database:
            (last,) = database.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()
            new: dict[int, Archived] = {}
            annotated = []
            for game in games:
                id = last + len(new) + 1
                if database.execute(
                    "INSERT OR IGNORE INTO digests VALUES (?, ?)", (game.digest, id)
                ).rowcount:
                    new[id] = game
                elif game.is_annotated:
                    annotated.append((game.record.whole, game.digest))
            insert(database, new)
            # A copy with comments or variations takes the place of a bare one.
            database.executemany(
                "UPDATE records SET tags = NULL, moves = NULL, whole = ?"
                " WHERE id = (SELECT game FROM digests WHERE digest = ?) AND whole IS NULL",
                annotated,
            )
            index.add_or_seal(database, {id: game.edges for id, game in new.items()})
        return len(new)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        """One state of the file, whatever an import does meanwhile. Reading makes no file."""
        with self._explaining_failure(), ExitStack() as stack:
            database = self._connected() if self.path.exists() else None
            if not database or not _version(database):
                database = stack.enter_context(closing(sqlite3.connect(":memory:", isolation_level=None)))
                database.executescript(self._schema)
            with database:
                database.execute("BEGIN")
                yield database

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._explaining_failure():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._connected() as database:
                if not _version(database):
                    _start_log(database)
                # With a write-ahead log, this survives a killed process, and a power cut does no damage.
                database.execute("PRAGMA synchronous = NORMAL")
                database.execute("BEGIN IMMEDIATE")
                if not _version(database):
                    for statement in *self._schema.split(";"), f"PRAGMA user_version = {VERSION}":
                        database.execute(statement)
                yield database

    def _connected(self) -> sqlite3.Connection:
        if not (self._connection and self.path.exists() and self.path.stat().st_ino == self._inode):
            self.close()  # the file may have been deleted and made again
            self._connection = sqlite3.connect(self.path, timeout=_PATIENCE, isolation_level=None)
            self._inode = self.path.stat().st_ino
        return self._connection

    @contextmanager
    def _explaining_failure(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            self.close()
            path, cause = files.shown(self.path), files.one_line(files.cause_of(error))
            if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                message = _("The archive {path} is damaged: delete it, and import the games again")
                raise DamagedError(message.format(path=path)) from error
            message = _("The archive {path} cannot be used: {cause}")
            raise FileError(message.format(path=path, cause=cause)) from error


class DamagedError(FileError):
    """The file is no sound database."""


def insert(database: sqlite3.Connection, games: Mapping[int, Archived]) -> None:
    """Write the rows of games, by their ids: all but their digests and edges."""

    @lru_cache(None)
    def number(name: str) -> int:
        row = database.execute("SELECT id FROM names WHERE name = ?", (name,)).fetchone()
        new = "INSERT INTO names (name, folded) VALUES (?, ?)"
        return int(row[0] if row else database.execute(new, (name, folded(name))).lastrowid or 0)

    headings, records = [], []
    for id, game in games.items():
        names = map(number, (game.record.game, *game.players, game.event, game.date, game.result))
        headings.append((id, *names, game.year, game.winner, game.moves))
        records.append((id, number(game.record.options), *game.record[2:]))
    database.executemany("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", headings)
    database.executemany("INSERT INTO records VALUES (?, ?, ?, ?, ?)", records)


def _start_log(database: sqlite3.Connection) -> None:
    """SQLite's own timeout does not cover two imports that create the file at once."""
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            database.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _version(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise sqlite3.NotSupportedError(_("it belongs to a newer Parlour"))
    return version


def _name(column: str) -> str:
    return f"(SELECT name FROM names WHERE names.id = {column})"


def _listed(database: sqlite3.Connection, id: int) -> Listed:
    names = ", ".join(map(_name, ("game", "first", "second", "event", "date", "result")))
    game, first, second, *rest = database.execute(
        f"SELECT {names}, moves FROM games WHERE id = ?", (id,)
    ).fetchone()
    return Listed(id, game, (first, second), *rest)


def _conditions(database: sqlite3.Connection, query: Query) -> tuple[str, dict[str, Any]]:
    """What `_reaching` leaves of a query, as SQL and its values. Users' text goes into no statement."""
    values: dict[str, Any] = {}
    for field, text in ("player", query.player), ("opponent", query.opponent), ("event", query.event):
        if words := folded(text).split():
            longest = "SELECT id, folded FROM names WHERE instr(folded, ?)"
            rows = database.execute(longest, (max(words, key=len),))
            values[field] = _json([id for id, name in rows if all(word in name for word in words)])

    def among(column: str, field: str) -> str:
        return f"{column} IN (SELECT value FROM json_each(:{field}))"

    conditions = [among("event", "event")] if "event" in values else []
    if sides := [field for field in ("player", "opponent") if field in values]:
        ways = (" AND ".join(map(among, way, sides)) for way in (("first", "second"), ("second", "first")))
        conditions.append(f"({' OR '.join(ways)})")
    # A name narrows a search far more than the game does, and the plus keeps SQLite from starting with that.
    game = f"{'+' * bool(conditions)}game = (SELECT id FROM names WHERE name = :game)"
    years = [None if year is None else min(max(year, 0), 9999) for year in (query.since, query.until)]
    for field, condition, value in (
        ("since", "year >= :since", years[0]),
        ("until", "year <= :until", years[1]),
        ("result", "winner = :result", None if query.position else _RESULTS[query.result]),
    ):
        if value is not None:
            conditions.append(condition)
            values[field] = value
    if query.position and conditions:  # the index by year begins with the game
        values["game"] = query.position.game.id
    elif query.game and not query.position:
        values["game"] = query.game
    return " AND ".join([game] * ("game" in values) + conditions), values


def _page_of_rows(
    database: sqlite3.Connection, where: str, values: dict[str, Any], offset: int, limit: int
) -> tuple[int, list[int]]:
    (total,) = database.execute(f"SELECT count(*) FROM games{where and ' WHERE ' + where}", values).fetchone()
    # Where many games fit, a page is soon found by going back from the last, and sorting them all is slow.
    table = "games NOT INDEXED" if total > _FEW_GAMES else "games"
    page = f"SELECT id FROM {table} WHERE {where or 'TRUE'} ORDER BY id DESC LIMIT :limit OFFSET :offset"
    bounds = {"limit": min(limit, total), "offset": min(offset, total)}
    return total, [id for (id,) in database.execute(page, values | bounds)]


def _reaching(database: sqlite3.Connection, match: Match, query: Query) -> list[index.Games]:
    """The games that fit a query's position, move and result."""
    if not positions.can_explore(match.game) or query.game not in (None, match.game.id):
        return []
    by_code, move = positions.moves_by_code(match), query.move
    codes = {index.END, *by_code} if move is None else {code for code in by_code if move in by_code[code]}
    return list(index.games(database, keys_of(match.game).of(match.state), codes, _RESULTS[query.result]))


def _fitting(
    database: sqlite3.Connection, found: list[index.Games], where: str, values: dict[str, Any]
) -> list[index.Games]:
    if sum(len(some) for _base, some in found) <= _FEW_GAMES:
        ids = _json([base + each for base, some in found for each in some])
        statement = f"SELECT games.id FROM json_each(:ids) CROSS JOIN games ON games.id = value WHERE {where}"
        return [(0, [id for (id,) in database.execute(statement, values | {"ids": ids})])]
    (listed,) = database.execute(f"SELECT json_group_array(id) FROM games WHERE {where}", values).fetchone()
    fitting = sorted(msgspec.json.decode(listed))
    narrowed: list[index.Games] = []
    for base, some in found:  # the latest come first, so each takes what is left from its base on
        if some:
            cut = bisect_left(fitting, base or min(some))
            narrowed.append((base, list({id - base for id in fitting[cut:]}.intersection(some))))
            del fitting[cut:]
    return narrowed


def _page_of(found: list[index.Games], offset: int, limit: int) -> tuple[int, list[int]]:
    total, ids = 0, list[int]()
    for base, some in found:
        if len(ids) < limit and total + len(some) > offset:
            ids += [
                base + each
                for each in sorted(some, reverse=True)[max(offset - total, 0) :][: limit - len(ids)]
            ]
        total += len(some)
    return total, ids


def _json(numbers: list[int]) -> str:
    return msgspec.json.encode(numbers).decode()
