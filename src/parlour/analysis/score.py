"""What a position or a move is worth to one seat: as a score, as a rating, and in words."""

from collections.abc import Callable, Iterator, Mapping
from math import tanh
from typing import Any, NamedTuple, TypeAlias

from parlour.core.errors import OptionError
from parlour.core.game import Game, View
from parlour.core.language import _
from parlour.search.analysis import Analysis, is_decided, worth

#: Searches a view for so many seconds, here or in a worker, and waits for the answer.
Analyse: TypeAlias = Callable[[View, float], Analysis]

#: Makes a clear lead, which is 100, an advantage of a half.
_SPREAD = 182
#: The seconds that all ratings share: a glance, so that figures appear at once, and then a closer look.
_PASSES = (0.3, 3.0)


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


def score_of(game: Game, state: Any, seat: int, analyse: Analyse, seconds: float) -> Score:
    if outcome := game.outcome(state):
        return Score(game.exact_value(state, outcome, seat), exact=True)
    mover = game.to_move(state)[0]
    found = analyse(View(game, mover, game.view(state, mover), (), (mover,), None), seconds)
    score = Score(found.value, found.exact, found.line or (found.move,))
    return score if mover == seat else score.reversed()


class Rating(NamedTuple):
    #: Higher is better for the mover.
    rank: float
    proven: bool
    #: `=` and the result, in the game's units if its size is known; or `≈` and an estimate.
    label: str


def rate(game: Game, state: Any, analyse: Analyse) -> Iterator[Mapping[str, Rating]]:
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


def reason_for(game: Game, state: Any, seat: int, move: str, found: Score | None) -> str:
    """What the move does and where it leads, to follow the move's name; "" if neither is known.

    Only what the rules show or a search has proven is said.
    `found` is the score of this very move. If it is exact, the move must be the best one or a win.
    """
    does, leads = game.explain(state, seat, move), ""
    if found and found.exact:
        leads = game.explain_value(state, seat, int(found.value))
    elif found and len(game.seats) == 2 and found.is_won:
        leads = _("wins by force")
    return _("{does}, and {leads}").format(does=does, leads=leads) if does and leads else does or leads


def can_be_judged(game: Game) -> bool:
    """One or two seats play it in turn, and once it is dealt, luck has no part in it."""
    has = game.capabilities
    return len(game.seats) <= 2 and not (has.chance or has.at_once)


def require_judgeable(game: Game) -> None:
    if len(game.seats) > 2:
        message = _("The moves of {game} cannot be judged, because it has more than two players")
    else:
        message = _("The moves of {game} cannot be judged, because luck has a part in what follows them")
    if not can_be_judged(game):
        raise OptionError(message.format(game=game.name))
