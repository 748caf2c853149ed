"""The computer player, as programs see it."""

from contextlib import suppress
from math import inf
from numbers import Real
from random import SystemRandom

from msgspec.structs import replace

from parlour.core.errors import OptionError, quote
from parlour.core.language import _
from parlour.core.match import SEED, Match
from parlour.core.options import Number
from parlour.core.view import View
from parlour.search.analysis import Analysis
from parlour.search.levels import LEVELS, STRONGEST
from parlour.search.thinking import Question, answer

_LEVEL = Number(_("Level"), STRONGEST, min(LEVELS), STRONGEST)
_LEVEL.name = "level"
_THREADS = Number(_("Threads"), 1, 1, 256)
_THREADS.name = "threads"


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
        return answer(self._question(match.view(match.mover(seat)))).move

    def _question(self, view: View) -> Question:
        return Question(view, LEVELS[self.level], self.seed, self.seconds, self.threads)

    def __repr__(self) -> str:
        return f"Computer(level={self.level}, seconds={self.seconds}, threads={self.threads})"


def analyse(
    match: Match, seconds: float | None = 1.0, threads: int = 1, book: bool = True, *, seat: int | None = None
) -> Analysis:
    """The best move and its value, after `seconds` of thought or as soon as the position is solved.

    With `seconds=None` the search goes on until it can learn no more; Ctrl-C interrupts it.
    `book` allows the game's opening book, whose move stands unless the search proves the exact value.
    """
    limit = None if seconds is None else read_seconds(seconds)
    view = match.view(match.mover(seat))
    threads = _THREADS.read(threads)
    return answer(replace(value_question(view, limit), threads=threads, uses_book=book))


def analyse_view(view: View, seconds: float) -> Analysis:
    return answer(value_question(view, seconds))


def value_question(view: View, seconds: float | None) -> Question:
    return Question(view, LEVELS[STRONGEST], 0, seconds, wants_value=True)


def read_seconds(given: object) -> float:
    with suppress(OverflowError):
        if isinstance(given, Real) and not isinstance(given, bool) and 0 <= float(given) < inf:
            return float(given)
    raise OptionError(_("seconds must be a number, 0 or more, not {given}").format(given=quote(given)))
