"""What a position is worth to one seat, whoever is to move and whether or not the game is over."""

from collections.abc import Callable
from math import tanh
from typing import Any, NamedTuple, TypeAlias

from parlour.core.errors import OptionError
from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.view import View
from parlour.search.analysis import Analysis, is_decided, worth

#: Searches a view for so many seconds, here or in a worker, and waits for the answer.
Analyse: TypeAlias = Callable[[View, float], Analysis]

#: Makes a clear lead, which is 100, an advantage of a half.
_SPREAD = 182


class Score(NamedTuple):
    """`value` is as in `Analysis`."""

    value: float
    exact: bool
    line: tuple[str, ...] = ()

    @property
    def standing(self) -> float:
        """Between two players, on the one scale that has both estimates and results."""
        return worth(int(self.value)) if self.exact else self.value

    @property
    def advantage(self) -> float:
        """Between two players, from -1 for a lost game to 1 for a won one."""
        return tanh(self.standing / _SPREAD)

    @property
    def is_settled(self) -> bool:
        """The result is known, if not its size."""
        return self.exact or is_decided(self.value)

    @property
    def is_won(self) -> bool:
        """Between two players, by proof."""
        return self.is_settled and self.value > 0

    def reversed(self) -> "Score":
        return self._replace(value=0 - self.value)


def score_of(game: Game[Any], state: Any, seat: int, analyse: Analyse, seconds: float) -> Score:
    if outcome := game.outcome(state):
        return Score(game.exact_value(state, outcome, seat), exact=True)
    mover = game.to_move(state)[0]
    found = analyse(View(game, mover, game.view(state, mover), (), (mover,), None), seconds)
    score = Score(found.value, found.exact, found.line or (found.move,))
    return score if mover == seat else score.reversed()


def can_be_judged(game: Game[Any]) -> bool:
    """One or two seats play it in turn, and once it is dealt, luck has no part in it."""
    has = game.capabilities
    return len(game.seats) <= 2 and not (has.chance or has.at_once)


def require_judgeable(game: Game[Any]) -> None:
    if len(game.seats) > 2:
        message = _("The moves of {game} cannot be judged, because it has more than two players")
    else:
        message = _("The moves of {game} cannot be judged, because luck has a part in what follows them")
    if not can_be_judged(game):
        raise OptionError(message.format(game=game.name))
