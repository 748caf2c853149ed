"""The steps through a game's rules that searches share."""

from typing import Any, NamedTuple

from parlour.core.dice import Dice
from parlour.core.game import Game

# Nobody looks at what these roll.
_IDLE_DICE = Dice(0)


class Root(NamedTuple):
    """Where a search starts."""

    game: Game[Any]
    state: Any
    seat: int
    moves: tuple[str, ...]
    #: No legal move is missing from `moves`.
    has_all_moves: bool


def candidates(game: Game[Any], state: Any, seat: int) -> tuple[list[str], bool]:
    """The moves to consider, and whether they are known to be all the legal ones."""
    promising = game.promising_moves(state, seat)
    if promising is None:
        return list(game.moves(state, seat)), True
    return list(promising), False


def is_chance_due(game: Game[Any], state: Any) -> bool:
    return game.chance(state, _IDLE_DICE) is not None


def after_chance(game: Game[Any], state: Any, dice: Dice) -> Any:
    """One of the positions that the chance which is due, if any, may lead to."""
    while (result := game.chance(state, dice)) is not None:
        state = game.play_chance(state, result)
    return state


def solo_value(game: Game[Any], state: Any) -> tuple[float, bool]:
    """The score to expect in a one-player game, and whether the game is over."""
    if outcome := game.outcome(state):
        return game.exact_value(state, outcome, 0), True
    return game.evaluate(state, 0), False
