"""The house seats people at tables, and has what tables share: the worker, the library, the preferences."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any

from parlour.core import files, folders
from parlour.core.errors import FileError, OptionError
from parlour.core.game import Game
from parlour.core.grid_game import GridGame
from parlour.core.language import _
from parlour.core.match import Match
from parlour.engines.worker import Worker
from parlour.formats import saves
from parlour.search.levels import STRONGEST
from parlour.session.clocks import TimeControl
from parlour.session.coach import Coach
from parlour.session.loop import Loop
from parlour.session.results import options_key, result_of
from parlour.session.seats import USUAL_LEVEL, Seats, read_seats, usual_seats, write_seats
from parlour.session.session import Session
from parlour.session.sitting import CLOCK, DAILY, HELPED, SEATS, set_foreign_tags_aside
from parlour.storage import settings
from parlour.storage.library import Library, Slot
from parlour.storage.preferences import Preferences


def has_daily_deal(game: Game[Any]) -> bool:
    """It is a board that is dealt for one player."""
    return len(game.seats) == 1 and isinstance(game, GridGame) and game.capabilities.deal


class SessionFactory:
    """Trouble with the disk never stops play: `warn` hears of each kind once."""

    def __init__(
        self, loop: Loop, warn: Callable[[str], None], now: Callable[[], float] = time.monotonic
    ) -> None:
        self.loop = loop
        self._warn = warn
        self._now = now
        self._warned: set[str] = set()
        #: The last attempt to store a game worked.
        self.saving = True
        self.worker, self._coach_worker = Worker(), Worker()
        self.library = Library(folders.home(), self.warn)
        self.preferences = Preferences(folders.home(), self.warn)

    @property
    def player_name(self) -> str:
        return self.preferences.get(settings.NAME) or _("Player")

    def start(
        self,
        game: Game[Any],
        seats: Seats | None = None,
        seed: int | None = None,
        clock: TimeControl | None = None,
    ) -> Session:
        match = Match(game, seed)
        match.tags.update({"Date": date.today().isoformat(), SEATS: write_seats(seats or usual_seats(game))})
        if clock:
            match.tags[CLOCK] = str(clock)
        return self.seat(match)

    def rematch(self, session: Session, swap_sides: bool = True) -> Session:
        """A new game with the same options, players and clock."""
        seats, clocks = session.sitting.seats, session.sitting.clocks
        return self.start(
            session.game, seats[::-1] if swap_sides else seats, clock=clocks.control if clocks else None
        )

    def try_again(self, session: Session) -> Session:
        """A copy of the game as far as the turn on show, for a human to play on against the computer."""
        timeline, seats = session.timeline, session.sitting.seats
        events = (event for turn in timeline.turns[: timeline.cursor + 1] for event in turn.events)
        match = Match(session.game, session.match.seed, timeline.saved().position, events)
        if seats.count(None) != 1:
            seats = tuple(None if seat in match.to_move else STRONGEST for seat in range(len(seats)))
        match.tags.update({"Date": date.today().isoformat(), SEATS: write_seats(seats), HELPED: "yes"})
        return self.seat(match)

    def coach(self, session: Session) -> Coach:
        return Coach(session, self.loop, self._coach_worker)

    def last(self, game: Game[Any]) -> Session | None:
        """The last game of this kind that was played, finished or not."""
        with self.going_on_regardless():
            if entry := self.library.latest(game.id):
                return self.take_out(entry.id)
        return None

    def resume(self, game: Game[Any]) -> Session:
        """The last game of this kind if it is unfinished, else a new one like it."""
        last = self.last(game)
        if last and not last.match.outcome:
            return last
        # A game between named players was only visited, and says nothing of how this player likes to play.
        return (
            self.rematch(last, swap_sides=False) if last and not any(last.match.players) else self.start(game)
        )

    def daily(self, game: Game[Any], day: date) -> Session:
        """The deal that everybody gets on that day, as far as it has been played here."""
        with self.going_on_regardless():
            if entry := self.library.daily(game.id, day.isoformat()):
                return self.take_out(entry.id)
        session = self.start(game.with_options(), seed=int(day.strftime("%Y%m%d")))
        session.match.tags[DAILY] = day.isoformat()
        return session

    def best_score(self, game: Game[Any]) -> int | None:
        """The high score with this game's options."""
        with self.going_on_regardless():
            return self.library.best_score(game.id, options_key(game))
        return None

    def take_out(self, id: int) -> Session:
        """A game from the library. Raises `ParlourError`."""
        return self.seat(*self.library.fetch(id))

    def save(self, match: Match, path: str) -> list[str]:
        """As `Match.save`, but a file for another program names the players that sat here."""
        is_ours = Path(path).suffix.lower() == saves.SUFFIX
        return (match if is_ours else self._with_names(match)).save(path)

    def _with_names(self, match: Match) -> Match:
        copy, game = match.copy(), match.game
        seats = read_seats(match.tags[SEATS], game) if SEATS in match.tags else ()
        for tag, level in zip(game._player_tags, seats, strict=False):
            if level:
                copy.tags.setdefault(tag, _("Parlour level {number}").format(number=level))
            elif seats.count(None) == 1:
                copy.tags.setdefault(tag, self.player_name)
        return copy

    def welcome(self, match: Match, path: str | os.PathLike[str] | None = None) -> Session:
        """A game from elsewhere, seated so that nothing plays by itself unless its tags say who plays."""
        seats = range(len(match.game.seats))
        if SEATS not in match.tags:
            set_foreign_tags_aside(match)
            humans = seats if any(match.players) or match.outcome else match.to_move[:1]
            match.tags[SEATS] = write_seats(tuple(None if seat in humans else USUAL_LEVEL for seat in seats))
        try:
            return self.seat(match)
        except OptionError as error:
            if path is None:
                raise
            message = _("Cannot open {path}: {cause}")
            raise FileError(message.format(path=files.shown(path), cause=error)) from error

    def seat(self, match: Match, slot: Slot | None = None) -> Session:
        """A table for `match`. Nothing is stored until it begins."""
        slot = slot or Slot()

        def keep(session: Session, just_ended: bool) -> None:
            session.sitting.write_tags()
            try:
                self.library.keep(match, slot, result_of(session, self.player_name) if just_ended else None)
                self._flush_later()
                self.saving = True
            except FileError as error:
                if self.saving:
                    self.warn(str(error))
                self.saving = False

        return Session(match, self.loop, self.worker, keep, self._now)

    def _flush_later(self) -> None:
        def flush() -> None:
            with self.going_on_regardless():
                self.library.flush()
            self._flush_later()

        if self.library.has_waiting:
            self.loop.post(flush, 0.5)

    def warn(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self._warn(message)

    @contextmanager
    def going_on_regardless(self) -> Iterator[None]:
        try:
            yield
        except (FileError, OptionError) as error:
            self.warn(str(error))

    def close(self) -> None:
        self.worker.close()
        self._coach_worker.close()
        self.library.close()
