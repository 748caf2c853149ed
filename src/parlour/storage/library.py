"""The library: every game that was played here, in one SQLite file. See docs/files.md."""

import time
from pathlib import Path
from typing import Literal, NamedTuple

from parlour.core.errors import FileError, ParlourError
from parlour.core.language import _
from parlour.core.match import Match
from parlour.formats import saves
from parlour.storage.database import Database

FILE_NAME = "library.sqlite"


class Slot(NamedTuple):
    """Where a game is kept, and which revision of it this window has seen."""

    id: int
    revision: int


class Entry(NamedTuple):
    """What a list shows of a game, without replaying it."""

    id: int
    game: str
    updated: float
    moves: int
    finished: bool
    winner: int | None
    score: int | None
    seats: str
    daily: str


class Result(NamedTuple):
    """How a finished game went for the one human who played it."""

    game: str
    #: The options as JSON, since only games with the same options can be compared.
    options: str
    #: The computer's level; None in a one-player game.
    level: int | None
    verdict: Literal["won", "drawn", "lost"]
    score: int | None
    #: An undo or a hint was used.
    helped: bool
    name: str
    daily: str
    ended: float


class Library:
    """Every method raises `FileError` if the disk or the file fails."""

    def __init__(self, folder: Path) -> None:
        self.database = Database(folder / FILE_NAME)

    def keep(self, match: Match, slot: Slot | None = None) -> Slot:
        """Store `match`, and return the slot to pass next time.

        If another window has changed or deleted that slot, the match gets a new one: neither loses a move.
        """
        saved, outcome = saves.of_match(match), match.outcome
        row = {
            "game": match.game.id,
            "updated": time.time(),
            "moves": match._turn.move_count,
            "finished": outcome is not None,
            "winner": outcome.winner if outcome else None,
            "score": match.scores.get("Score"),
            "seats": match.tags.get("Seats", ""),
            "daily": match.tags.get("Daily", ""),
            "untouched": not match._tree.root.children and not saved.pending and saved.position is None,
            "record": saves.encode(saved),
        }
        with self.database.writing() as database:
            if slot:
                assignments = ", ".join(f"{column} = :{column}" for column in row)
                changed = database.execute(
                    f"UPDATE games SET {assignments}, revision = revision + 1"
                    " WHERE id = :id AND revision = :revision",
                    row | slot._asdict(),
                )
                if changed.rowcount:
                    return Slot(slot.id, slot.revision + 1)
            # A deal that nobody played would only clutter the list.
            database.execute("DELETE FROM games WHERE game = :game AND untouched", row)
            values = ", ".join(f":{column}" for column in row)
            added = database.execute(f"INSERT INTO games ({', '.join(row)}) VALUES ({values})", row)
            return Slot(added.lastrowid or 0, 0)

    def fetch(self, id: int) -> tuple[Match, Slot]:
        rows = self.database.query("SELECT record, revision FROM games WHERE id = ?", id)
        if not rows:
            raise FileError(_("That game is no longer in the library"))
        record, revision = rows[0]
        try:
            return saves.to_match(saves.decode(record)), Slot(id, revision)
        except ParlourError as error:
            raise FileError(
                _("A game in the library cannot be opened: {cause}").format(cause=error)
            ) from error

    def delete(self, id: int) -> None:
        """Remove a game. Its result stays in the scores."""
        with self.database.writing() as database:
            database.execute("DELETE FROM games WHERE id = ?", (id,))

    def entries(self) -> list[Entry]:
        """All games, the last played first."""
        return self._entries("ORDER BY updated DESC")

    def latest(self, game: str) -> Entry | None:
        return next(iter(self._entries("WHERE game = ? ORDER BY updated DESC LIMIT 1", game)), None)

    def daily(self, game: str, day: str) -> Entry | None:
        found = self._entries("WHERE game = ? AND daily = ? ORDER BY updated DESC LIMIT 1", game, day)
        return next(iter(found), None)

    def _entries(self, condition: str, *values: object) -> list[Entry]:
        rows = self.database.query(f"SELECT {', '.join(Entry._fields)} FROM games {condition}", *values)
        return list(map(Entry._make, rows))

    def add_result(self, slot: Slot, result: Result) -> None:
        """A game counts once without help and once with it, however often its end is undone and replayed."""
        with self.database.writing() as database:
            database.execute(
                f"INSERT INTO results (game_id, {', '.join(Result._fields)}) VALUES (?{', ?' * len(result)})"
                " ON CONFLICT (game_id, helped) DO UPDATE"
                " SET verdict = excluded.verdict, score = excluded.score, ended = excluded.ended"
                " WHERE coalesce(excluded.score > score, TRUE)",
                (slot.id, *result),
            )

    def results(self, game: str) -> list[Result]:
        """The best scores first, and of equal ones the earliest."""
        rows = self.database.query(
            f"SELECT {', '.join(Result._fields)} FROM results WHERE game = ? ORDER BY score DESC, ended", game
        )
        return list(map(Result._make, rows))

    def best_score(self, game: str, options: str) -> int | None:
        """The high score, of those made without help."""
        statement = "SELECT max(score) FROM results WHERE game = ? AND options = ? AND NOT helped"
        return next((best for (best,) in self.database.query(statement, game, options)), None)

    def close(self) -> None:
        self.database.close()
