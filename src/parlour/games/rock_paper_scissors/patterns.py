"""The computer's throw: it looks for habits in earlier rounds, and knows nothing else."""

from typing import NamedTuple

from parlour.core.dice import Dice
from parlour.games.rock_paper_scissors.forecast import Forecaster
from parlour.games.rock_paper_scissors.mixtures import best_replies
from parlour.games.rock_paper_scissors.throws import LETTERS


class _Learner(NamedTuple):
    #: The percentage of its throws that heed what it has learnt. The others are random.
    attention: int
    #: How many rounds it remembers.
    memory: int
    #: How many rounds a habit may look back. With 0 it sees only favourites.
    span: int


#: The top level is not here: it always pays attention, and forgets nothing.
_LEARNERS = {
    1: _Learner(0, 0, 0),
    2: _Learner(25, 6, 0),
    3: _Learner(35, 8, 1),
    4: _Learner(50, 10, 1),
    5: _Learner(65, 12, 2),
    6: _Learner(80, 14, 2),
    7: _Learner(92, 16, 3),
}
_MASTER_SPAN = 5

# Learning a long match afresh for every throw would be slow, so the last few forecasters are kept.
# A forecast depends on its rounds alone, so this changes no throw.
_MOST_KEPT = 8
_kept: dict[tuple[str, str], Forecaster] = {}


def throw(own: str, theirs: str, level: int, dice: Dice) -> str:
    """The next throw of the player who has thrown `own` against `theirs`."""
    if not (learner := _LEARNERS.get(level)):
        return dice.choice(best_replies(_master_forecast(own, theirs)))
    if dice.below(100) >= learner.attention:
        return dice.choice(LETTERS)
    recent = slice(-learner.memory, None)
    return dice.choice(best_replies(Forecaster(learner.span).forecast(own[recent], theirs[recent])))


def _master_forecast(own: str, theirs: str) -> complex:
    earlier = [runs for runs in list(_kept) if own.startswith(runs[0]) and theirs.startswith(runs[1])]
    # Taken out while it is in use, so that two threads never share one.
    forecaster = _kept.pop(max(earlier, default=("", "")), None) or Forecaster(_MASTER_SPAN)
    forecast = forecaster.forecast(own, theirs)
    _kept[own, theirs] = forecaster
    for runs in list(_kept)[:-_MOST_KEPT]:
        _kept.pop(runs, None)
    return forecast
