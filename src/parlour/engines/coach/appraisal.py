"""What a position is worth to one seat, whoever is to move and whether or not the game is over."""

from collections.abc import Callable
from functools import lru_cache
from math import tanh
from typing import Any, NamedTuple, TypeAlias

from parlour.ai.analysis import Analysis
from parlour.ai.tree import after_chance, is_chance_due
from parlour.ai.values import is_decided, worth
from parlour.core.dice import Dice
from parlour.core.errors import OptionError
from parlour.core.game import Game
from parlour.core.grid_game import GridGame
from parlour.core.language import _
from parlour.core.view import View

#: Searches a view for so many seconds, here or in a worker, and waits for the answer.
Analyse: TypeAlias = Callable[[View, float], Analysis]

#: Makes a clear lead, which is 100, an advantage of a half.
_SPREAD = 182


class Appraisal(NamedTuple):
    """`value` is as in `Analysis`."""

    value: float
    exact: bool
    line: tuple[str, ...] = ()

    @property
    def standing(self) -> float:
        """Between two players, on the one scale that has both guesses and results."""
        return worth(int(self.value)) if self.exact else self.value

    @property
    def advantage(self) -> float:
        """Between two players, from -1 for a lost game to 1 for a won one."""
        return tanh(self.standing / _SPREAD)

    @property
    def is_settled(self) -> bool:
        """The result is known, if not its size."""
        return self.exact or is_decided(int(self.value))

    @property
    def is_won(self) -> bool:
        """Between two players, by proof."""
        return self.is_settled and self.value > 0

    def reversed(self) -> "Appraisal":
        return self._replace(value=0 - self.value)


def appraise(game: Game[Any], state: Any, seat: int, analyse: Analyse, seconds: float) -> Appraisal:
    if outcome := game.outcome(state):
        return Appraisal(game.exact_value(state, outcome, seat), exact=True)
    mover = game.to_move(state)[0]
    found = analyse(View(game, mover, game.view(state, mover), (), (mover,), None), seconds)
    appraisal = Appraisal(found.value, found.exact, found.line or (found.move,))
    return appraisal if mover == seat else appraisal.reversed()


@lru_cache(maxsize=16)
def can_be_judged(game: Game[Any]) -> bool:
    """It is played in turn on a board, and once it is dealt, luck has no part in it."""
    if not isinstance(game, GridGame) or len(game.seats) > 2:
        return False
    dealt = after_chance(game, game.start(), Dice(0))
    if game.outcome(dealt):
        return True
    seat, *others = game.to_move(dealt)
    return not others and not is_chance_due(game, game.play(dealt, next(iter(game.moves(dealt, seat)))))


def require_judgeable(game: Game[Any]) -> None:
    if not can_be_judged(game):
        message = _("The moves of {game} cannot be judged, because luck has a part in what follows them")
        raise OptionError(message.format(game=game.name))
