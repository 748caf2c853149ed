"""Game time, and the players' clocks."""

import re
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from parlour.core.errors import OptionError, quote
from parlour.core.language import _

MOST_MINUTES = 180
MOST_INCREMENT = 180


class Stopwatch:
    def __init__(self, seconds: float = 0, now: Callable[[], float] = time.monotonic) -> None:
        self._banked = seconds
        self._now = now
        self._since: float | None = None

    @property
    def seconds(self) -> float:
        return self._banked + (0 if self._since is None else self._now() - self._since)

    @property
    def running(self) -> bool:
        return self._since is not None

    def run(self, running: bool) -> None:
        self._banked = self.seconds
        self._since = self._now() if running else None


class TimeControl(NamedTuple):
    """Minutes to start with, and seconds added after each move. Written `5+3`."""

    minutes: int
    increment: int

    def __str__(self) -> str:
        return f"{self.minutes}+{self.increment}"

    @classmethod
    def read(cls, text: str) -> "TimeControl":
        found = re.fullmatch(r"\s*([0-9]{1,3})\s*(?:\+\s*([0-9]{1,3})\s*)?", text)
        control = cls(int(found[1]), int(found[2] or 0)) if found else None
        if not control or not 1 <= control.minutes <= MOST_MINUTES or control.increment > MOST_INCREMENT:
            message = _(
                "A clock is 1 to {minutes} minutes plus 0 to {seconds} seconds, as in 5+3, not {text}"
            )
            raise OptionError(message.format(minutes=MOST_MINUTES, seconds=MOST_INCREMENT, text=quote(text)))
        return control


class Clocks:
    """A clock for each seat, which runs while that seat is to move."""

    _GRACE = 10.0
    _MOVES_AHEAD = 25

    def __init__(
        self, control: TimeControl, left: Sequence[float], now: Callable[[], float] = time.monotonic
    ) -> None:
        self.control = control
        self._given = list(left)
        self._used = [Stopwatch(0, now) for _seat in left]

    def left(self, seat: int) -> float:
        return max(0.0, self._given[seat] - self._used[seat].seconds)

    @property
    def running(self) -> int | None:
        return next((seat for seat, watch in enumerate(self._used) if watch.running), None)

    def run(self, *running: int | None) -> None:
        for seat, watch in enumerate(self._used):
            watch.run(seat in running)

    def moved(self, seat: int) -> None:
        self._given[seat] += self.control.increment

    def revive(self) -> None:
        """Give a moment to whoever has run out, or taking back a loss on time would only repeat it."""
        for seat, watch in enumerate(self._used):
            if self.left(seat) == 0:
                self._given[seat] = watch.seconds + self._GRACE

    def allowance(self, seat: int) -> float:
        """The seconds that the computer can afford for one move."""
        left = self.left(seat)
        return min(left / self._MOVES_AHEAD + self.control.increment / 2, left / 2)


def show_time(seconds: float) -> str:
    """
    >>> show_time(221), show_time(3725)
    ('3:41', '1:02:05')
    """
    minutes, seconds = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
