"""What searches share: their root, steps through a game's rules, and the tables that last."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from parlour.core.dice import Dice
from parlour.core.game import Game
from parlour.search.analysis import Stream, is_decided

T = TypeVar("T")

# Nobody looks at what these roll.
_IDLE_DICE = Dice(0)


class Root(NamedTuple):
    """Where a search starts."""

    game: Game
    state: Any
    seat: int
    moves: tuple[str, ...]
    #: No legal move is missing from `moves`.
    has_all_moves: bool


def candidates(game: Game, state: Any, seat: int) -> tuple[list[str], bool]:
    """The moves to consider, and whether they are known to be all the legal ones."""
    promising = game.promising_moves(state, seat)
    if promising is None:
        return list(game.moves(state, seat)), True
    return list(promising), False


def is_chance_due(game: Game, state: Any) -> bool:
    return game.chance(state, _IDLE_DICE) is not None


def after_chance(game: Game, state: Any, dice: Dice) -> Any:
    """One of the positions that the chance which is due, if any, may lead to."""
    while (result := game.chance(state, dice)) is not None:
        state = game.play_chance(state, result)
    return state


@lru_cache(maxsize=2)
def lasting_table(scope: Hashable, make: Callable[..., T], *arguments: int) -> T:
    """The transposition table that the strongest level keeps from one search in `scope` to the next."""
    return make(*arguments)


def until_decided(answers: Stream) -> Stream:
    """Drops the lasting tables at a proof. A win has no length, so only a new table finds the shortest."""
    for lines in answers:
        if is_decided(lines[0].value) or (lines[0].exact and lines[0].value):
            lasting_table.cache_clear()
        yield lines
