"""Simple ideas of what an opponent will throw next, each from one kind of habit."""

from collections.abc import Iterator

from parlour.games.rock_paper_scissors.mixtures import POINTS, leaning, reply
from parlour.games.rock_paper_scissors.throws import LETTERS, steps

#: How much of a count of throws is kept each round.
_FADES = (0.8, 0.95, 1.0)
#: Longer situations come up too seldom to be counted; echoes cover them.
_LONGEST_SITUATION = 3
_LONGEST_ECHO = 20


class _Tally:
    """The throws of both sides, mixed. Ours count too, since the opponent may be reading us."""

    __slots__ = ("own", "theirs")

    def __init__(self) -> None:
        self.own = self.theirs = 0j

    def add(self, own: complex, theirs: complex, fade: float = 1) -> None:
        self.own = self.own * fade + own
        self.theirs = self.theirs * fade + theirs


class Predictors:
    """`span` is the most rounds that a habit may look back."""

    def __init__(self, span: int) -> None:
        self._span = span
        # Five ways to tell the story so far, with one character for each round.
        self._own = self._theirs = self._pairs = self._results = self._shifts = ""
        self._favourites = {fade: _Tally() for fade in _FADES}
        self._sequels: dict[tuple[int, int, str], _Tally] = {}
        self._situations = list(self._recognise())

    def learn(self, own: str, theirs: str) -> None:
        for fade, tally in self._favourites.items():
            tally.add(POINTS[own], POINTS[theirs], fade)
        for tally, origin in self._situations:
            tally.add(POINTS[own] / origin, POINTS[theirs] / origin)
        result = steps(theirs, own)
        self._shifts += str(3 * steps(self._theirs[-1:] or theirs, theirs) + result)
        self._results += str(result)
        self._pairs += str(3 * LETTERS.index(own) + LETTERS.index(theirs))
        self._own += own
        self._theirs += theirs
        self._situations = list(self._recognise())

    def __iter__(self) -> Iterator[complex]:
        """Always as many, in the same order. One that has nothing to say is 0."""
        for back in range(1, self._span + 1):
            for run in (self._own, self._theirs):
                yield POINTS[run[-back]] if len(run) >= back else 0j
        yield 1  # always the same throw
        for tally in self._favourites.values():
            for mixture in (tally.theirs, tally.own):
                yield leaning(mixture)
                yield reply(mixture)
        for tally, origin in self._situations:
            yield leaning(tally.theirs) * origin
            yield leaning(tally.own) * origin
        for run in (self._own, self._theirs, self._pairs) if self._span else ():
            sequel = _after_echo(run)
            yield POINTS[self._theirs[sequel]] if sequel else 0j
            yield POINTS[self._own[sequel]] if sequel else 0j

    def _recognise(self) -> Iterator[tuple[_Tally, complex]]:
        """What followed each situation that holds now, and the throw from which that is measured.

        Measured from their last throw, "stay after a win" is one habit to learn, not three.
        """
        last = POINTS[self._theirs[-1]] if self._theirs else 1
        stories = (
            (self._own, 1),
            (self._theirs, 1),
            (self._pairs, 1),
            (self._results, last),
            (self._shifts, last),
        )
        for length in range(1, min(self._span, _LONGEST_SITUATION) + 1):
            for kind, (story, origin) in enumerate(stories):
                yield self._sequels.setdefault((kind, length, story[-length:]), _Tally()), origin


def _after_echo(run: str) -> int:
    """The round that came next when the run last ended most like it does now; 0 if it never did."""
    sequel, end = 0, len(run) - 1
    for length in range(1, min(_LONGEST_ECHO, len(run) - 1) + 1):
        start = run.rfind(run[-length:], 0, end)
        if start < 0:
            break
        sequel = end = start + length
    return sequel
