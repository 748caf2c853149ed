"""Forecasts an opponent's next throw from many hunches, each trusted as far as it has been right.

A hunch's record is the sum of the turns from what it said to what came. Multiplying by that record
corrects a hunch that is always a step behind or ahead, which is all that there is to second-guessing:
"they know that I know" is one more third of a turn.
"""

from math import exp

from parlour.games.rock_paper_scissors.mixtures import POINTS, gain, leaning, reply
from parlour.games.rock_paper_scissors.predictors import Predictors

#: How much of a record is kept each round. Short memories follow a fickle opponent; long ones see
#: a faint habit through noise.
_FADES = (0.7, 0.9, 0.97, 0.995)
#: In a vote, a hunch with twice the record has this power of two more say.
_SAY = 4
_STANDING_FADE = 0.99
#: A judge that has gained this much less than another is heeded e times less.
_DOUBT = 4


class Forecaster:
    """Each memory has two judges: one follows the best hunch, and one takes a vote."""

    def __init__(self, span: int) -> None:
        self._rounds = 0
        self._hunches = Predictors(span)
        self._said = list(self._hunches)
        self._records = {fade: [0j] * len(self._said) for fade in _FADES}
        self._verdicts = [0j] * 2 * len(_FADES)
        self._standings = [0.0] * len(self._verdicts)

    def forecast(self, own: str, theirs: str) -> complex:
        """Their next throw as a mixture. The runs must begin with those of the last call."""
        for pair in zip(own[self._rounds :], theirs[self._rounds :], strict=True):
            self._learn(*pair)
        top = max(self._standings)
        judges = zip(self._standings, self._verdicts, strict=True)
        return sum(exp((standing - top) / _DOUBT) * verdict for standing, verdict in judges)

    def _learn(self, own: str, theirs: str) -> None:
        came = POINTS[theirs]
        self._standings = [
            _STANDING_FADE * standing + gain(reply(verdict), came)
            for standing, verdict in zip(self._standings, self._verdicts, strict=True)
        ]
        turns = [came * said.conjugate() for said in self._said]
        self._rounds += 1
        self._hunches.learn(own, theirs)
        self._said = list(self._hunches)
        self._verdicts = []
        for fade, records in self._records.items():
            records[:] = [fade * record + turn for record, turn in zip(records, turns, strict=True)]
            corrected = [record * said for record, said in zip(records, self._said, strict=True)]
            self._verdicts.append(leaning(max(corrected, key=abs)))
            self._verdicts.append(leaning(sum(abs(hunch) ** _SAY * hunch for hunch in corrected)))
