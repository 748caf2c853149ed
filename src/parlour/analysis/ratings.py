"""A value for every legal move."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from parlour.analysis.score import Analyse, Score, score_of
from parlour.core.game import Game
from parlour.core.language import _

#: The seconds that all the moves share: a glance, so that figures appear at once, and then a closer look.
_PASSES = (0.3, 3.0)


class Rating(NamedTuple):
    #: Higher is better for the mover.
    rank: float
    proven: bool
    #: `=` and the result, in the game's units if its size is known; or `≈` and an estimate.
    label: str


def rate(game: Game[Any], state: Any, analyse: Analyse) -> Iterator[Mapping[str, Rating]]:
    """The ratings so far, each time that one is added or improved."""
    seat = game.to_move(state)[0]
    open_moves = list(game.moves(state, seat))
    ratings: dict[str, Rating] = {}
    for seconds in _PASSES:
        moves, open_moves = open_moves, []
        for move in moves:
            found = score_of(game, game.play(state, move), seat, analyse, seconds / len(moves))
            if not found.exact:
                open_moves.append(move)
            ratings = {**ratings, move: _rating(found, alone=len(game.seats) == 1)}
            yield ratings


def _rating(found: Score, alone: bool) -> Rating:
    if alone:
        return Rating(found.value, found.exact, f"{'=' if found.exact else '≈'}{found.value:.0f}")
    if found.exact:
        return Rating(found.standing, True, f"={found.value:+.0f}".replace("-", "−") if found.value else "=0")
    if found.is_settled:
        return Rating(found.standing, True, "=" + (_("win") if found.is_won else _("loss")))
    percent = max(1, min(99, 50 + 50 * found.advantage))  # an estimate is never certain
    return Rating(found.standing, False, f"≈{percent:.0f}%")
