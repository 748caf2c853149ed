"""What a table knows beside the moves. It is kept in the match's tags, so files and the library have it."""

import time
from collections.abc import Callable

from parlour.core.errors import OptionError, quote
from parlour.core.language import _
from parlour.core.match import Match
from parlour.session.clocks import Clocks, Stopwatch, TimeControl
from parlour.session.seats import read_seats, usual_seats, write_seats

SEATS, SECONDS, CLOCK, TIME_LEFT, HELPED, DAILY = "Seats", "Seconds", "Clock", "TimeLeft", "Helped", "Daily"

_MOST_SECONDS = 10**9


class Sitting:
    """Raises `OptionError` if one of the tags is wrong."""

    def __init__(self, match: Match, now: Callable[[], float] = time.monotonic) -> None:
        self._tags = tags = match.tags
        game = match.game
        self.seats = read_seats(tags[SEATS], game) if SEATS in tags else usual_seats(game)
        #: At a network table: the seats that are played elsewhere, and everybody's name.
        self.afar: tuple[int, ...] = ()
        self.names: tuple[str, ...] = ()
        self.game_time = Stopwatch(_read_seconds(SECONDS, tags.get(SECONDS, "0"), 1)[0], now)
        #: An undo or a hint was used, so a result is ranked apart.
        self.helped = HELPED in tags
        self.clocks: Clocks | None = None
        if CLOCK in tags:
            control = TimeControl.read(tags[CLOCK])
            if len(game.seats) != 2:
                raise OptionError(_("Clocks are for games of two players"))
            left = _read_seconds(TIME_LEFT, tags[TIME_LEFT], 2) if TIME_LEFT in tags else None
            self.clocks = Clocks(control, left or [control.minutes * 60.0] * 2, now)

    @property
    def humans(self) -> tuple[int, ...]:
        """The seats that are played from this screen."""
        return tuple(seat for seat, level in enumerate(self.seats) if level is None and seat not in self.afar)

    def write_tags(self) -> None:
        self._tags[SEATS] = write_seats(self.seats)
        self._tags[SECONDS] = f"{self.game_time.seconds:.0f}"
        if self.helped:
            self._tags[HELPED] = "yes"
        if self.clocks:
            self._tags[TIME_LEFT] = f"{self.clocks.left(0):.1f},{self.clocks.left(1):.1f}"


def set_foreign_tags_aside(match: Match) -> None:
    """Other programs write a `Clock` tag too, in their own way. What we cannot read is kept by a new name."""
    try:
        Sitting(match)
    except OptionError:
        for name in {SECONDS, CLOCK, TIME_LEFT} & match.tags.keys():
            match.tags[f"Recorded{name}"] = match.tags.pop(name)


def _read_seconds(tag: str, text: str, count: int) -> list[float]:
    try:
        times = [float(part) for part in text.split(",")]
    except ValueError:
        times = []
    if len(times) != count or not all(0 <= seconds <= _MOST_SECONDS for seconds in times):
        raise OptionError(_("The tag {tag} must give seconds, not {text}").format(tag=tag, text=quote(text)))
    return times
