"""The computer player, as programs see it."""

from collections.abc import Generator
from contextlib import suppress
from itertools import groupby
from math import inf
from numbers import Real
from random import SystemRandom

from parlour.core.errors import OptionError, quote
from parlour.core.language import _
from parlour.core.match import SEED, Match
from parlour.core.options import Number
from parlour.core.view import View
from parlour.search.analysis import Analysis, final
from parlour.search.budget import Limits
from parlour.search.levels import LEVELS, STRONGEST
from parlour.search.thinking import stream

_LEVEL = Number(_("Level"), STRONGEST, min(LEVELS), STRONGEST).named("level")
_THREADS = Number(_("Threads"), 1, 1, 256).named("threads")
_LINES = Number(_("Lines"), 1, 1, 1_000_000).named("lines")


class Computer:
    """A player of any game, from level 1 to 8.

    `seconds` is the most that a move may take; level 8 uses all of it, by default 1, and `threads` too.
    Below level 8, the same `seed` gives the same move in the same match.

    >>> import parlour
    >>> match = parlour.new(next(iter(parlour.catalogue())))
    >>> Computer(level=2).choose(match) in match.legal_moves()
    True
    """

    def __init__(
        self, level: int = STRONGEST, seconds: float | None = None, threads: int = 1, seed: int | None = None
    ) -> None:
        self.level = _LEVEL.read(level)
        self.seconds = LEVELS[self.level].seconds if seconds is None else read_seconds(seconds)
        self.threads = _THREADS.read(threads)
        self.seed = SystemRandom().getrandbits(63) if seed is None else SEED.read(seed)

    def choose(self, match: Match, seat: int | None = None) -> str:
        """A move, which is not played. `seat` is needed only if several are to move."""
        return final(stream(match.view(match.mover(seat)), self._limits())).move

    def _limits(self) -> Limits:
        return Limits(LEVELS[self.level], self.seconds, self.threads, self.seed, wants_value=False)

    def __repr__(self) -> str:
        return f"Computer(level={self.level}, seconds={self.seconds}, threads={self.threads})"


def think(
    match: Match,
    lines: int = 3,
    seconds: float | None = None,
    threads: int = 1,
    book: bool = True,
    *,
    seat: int | None = None,
) -> Generator[list[Analysis], None, None]:
    """The best `lines` moves, best first, each time that they improve.

    It ends when they are solved or after `seconds`; `break` or Ctrl-C stops it sooner.
    `book` allows the game's opening book, whose move leads until the search has a proof of its own.
    """
    seconds = None if seconds is None else read_seconds(seconds)
    limits = Limits(seconds=seconds, threads=_THREADS.read(threads), lines=_LINES.read(lines), uses_book=book)
    return (answer for answer, _repeats in groupby(stream(match.view(match.mover(seat)), limits)))


def analyse(
    match: Match, seconds: float | None = 1.0, threads: int = 1, book: bool = True, *, seat: int | None = None
) -> Analysis:
    """The best move and its value: the last answer of `think`, for one line."""
    return final(think(match, 1, seconds, threads, book, seat=seat))


def analyse_view(view: View, seconds: float) -> Analysis:
    return final(stream(view, Limits(seconds=seconds)))


def read_seconds(given: object) -> float:
    with suppress(OverflowError):
        if isinstance(given, Real) and not isinstance(given, bool) and 0 <= float(given) < inf:
            return float(given)
    raise OptionError(_("seconds must be a number, 0 or more, not {given}").format(given=quote(given)))
