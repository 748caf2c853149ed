"""Makes sessions: of new games, of games from the library, and of games from files."""

import os
from datetime import date
from pathlib import Path

from parlour.core import files
from parlour.core.errors import FileError, OptionError
from parlour.core.game import Game
from parlour.core.grid_game import GridGame
from parlour.core.language import _
from parlour.core.match import Match
from parlour.core.tags import CLOCK, DAILY, SEATS, SECONDS, TIME_LEFT
from parlour.formats import exports, saves
from parlour.session.clocks import TimeControl, read_times
from parlour.session.resources import Resources
from parlour.session.seats import USUAL_LEVEL, Seats, read_seats, usual_seats, write_seats
from parlour.session.session import Session


def has_daily_deal(game: Game) -> bool:
    """It is a board that is dealt for one player."""
    return len(game.seats) == 1 and isinstance(game, GridGame) and game.capabilities.deal


def first_game(game: Game) -> Game:
    """What to offer somebody who has not played the game, and has chosen no options."""
    is_as_default = game.first_preset and game == game.with_options()
    return game.with_options(game.first_preset) if is_as_default else game


class SessionFactory(Resources):
    def start(
        self,
        game: Game,
        seats: Seats | None = None,
        seed: int | None = None,
        clock: TimeControl | None = None,
    ) -> Session:
        match = Match(game, seed)
        match.tags.update({"Date": date.today().isoformat(), SEATS: write_seats(seats or usual_seats(game))})
        if clock:
            match.tags[CLOCK] = str(clock)
        return Session(match, self)

    def rematch(self, session: Session, swap_sides: bool = True) -> Session:
        """A new game with the same options, players and clock."""
        seats = tuple(player.level for player in session.seated)
        return self.start(session.game, seats[::-1] if swap_sides else seats, clock=session.state.control)

    def last(self, game: Game) -> Session | None:
        """The last game of this kind that was played, finished or not."""
        with self.warning_of_errors():
            if entry := self.library.latest(game.id):
                return self.from_library(entry.id)
        return None

    def resume(self, game: Game) -> Session:
        """The last game of this kind if it is unfinished, else a new one like it."""
        last = self.last(game)
        if last and not last.state.outcome:
            return last
        # A game between named players was only visited, and says nothing of how this player likes to play.
        is_own = last and not any(last.match.players)
        return self.rematch(last, swap_sides=False) if last and is_own else self.start(first_game(game))

    def daily(self, game: Game, day: date) -> Session:
        """The deal that everybody gets on that day, as far as it has been played here."""
        with self.warning_of_errors():
            if entry := self.library.daily(game.id, day.isoformat()):
                return self.from_library(entry.id)
        session = self.start(game.with_options(), seed=int(day.strftime("%Y%m%d")))
        session.match.tags[DAILY] = day.isoformat()
        return session

    def from_library(self, id: int) -> Session:
        """Raises `ParlourError`."""
        match, slot = self.library.fetch(id)
        return Session(match, self, slot)

    def from_file(self, match: Match, path: str | os.PathLike[str] | None = None) -> Session:
        """A game from elsewhere, seated so that nothing plays by itself unless its tags say who plays."""
        seats = range(len(match.game.seats))
        if SEATS not in match.tags:
            _set_foreign_tags_aside(match)
            humans = seats if any(match.players) or match.outcome else match.to_move[:1]
            match.tags[SEATS] = write_seats(tuple(None if seat in humans else USUAL_LEVEL for seat in seats))
        try:
            return Session(match, self)
        except OptionError as error:
            if path is None:
                raise
            message = _("Cannot open {path}: {cause}")
            raise FileError(message.format(path=files.shown(path), cause=error)) from error

    def save(self, match: Match, path: str) -> list[str]:
        """As `Match.save`, but a file for another program names the players that sat here."""
        if Path(path).suffix.lower() == saves.SUFFIX or SEATS not in match.tags:
            return match.save(path)
        named, seats = match.copy(), read_seats(match.tags[SEATS], match.game)
        for tag, level in zip(match.game._player_tags, seats, strict=False):
            if level:
                named.tags.setdefault(tag, _("Parlour level {number}").format(number=level))
            elif seats.count(None) == 1:
                named.tags.setdefault(tag, self.player_name)
        named.save(path)
        return exports.export(match, Path(path).suffix).losses  # names that it never had are no loss


def _set_foreign_tags_aside(match: Match) -> None:
    """Other programs write a `Clock` tag too, in their own way. What we cannot read is kept by a new name."""
    try:
        read_times(match)
    except OptionError:
        for name in {SECONDS, CLOCK, TIME_LEFT} & match.tags.keys():
            match.tags[f"Recorded{name}"] = match.tags.pop(name)
