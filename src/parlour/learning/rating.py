"""Ratings by Glickman's Glicko-2, the measured ratings of the levels, and the strength that matches a player.

A game keeps the ratings of its levels beside its rules, in `levels.toml`, with a table for each preset.
"""

import inspect
import tomllib
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from math import exp, log, pi, sqrt
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from parlour.core.dice import Dice
from parlour.core.errors import OptionError, quote
from parlour.core.game import Game
from parlour.core.language import _
from parlour.search.levels import LEVELS, STRONGEST

#: Points of rating in one unit of Glicko-2's own scale, on which a difference is the logarithm of the odds.
_SCALE = 400 / log(10)
#: Glickman's τ: how fast the volatility may change.
_TAU = 0.5
_TOLERANCE = 1e-6

# The levels span some 3,000 points, and Glicko-2 alone moves a rating by at most 1,000 in ten even games.
# So a new player has a very high volatility, which falls by a factor with each game.
_FIRST_DEVIATION, _FIRST_VOLATILITY = 350.0, 6.0
_SETTLING, _SETTLED_VOLATILITY = 0.7, 0.12
_LOWEST = 100.0
#: A rating that is less sure than this is provisional.
_SURE = 200
#: So many idle days are one rating period.
_PERIOD = 7
#: How far a measured rating, of a level or a puzzle, is taken to be from the truth.
_MEASURED_DEVIATION = 60.0
#: A result between players who are further apart is as surprising as can be, and larger odds would overflow.
_MOST_LOG_ODDS = 30


class Rating(Struct, frozen=True):
    """A player's strength. `Rating()` is a new player's."""

    value: float = 1000.0
    #: The standard deviation of `value`.
    deviation: float = _FIRST_DEVIATION
    #: How much the strength is expected to change from one game to the next, on Glicko-2's own scale.
    volatility: float = _FIRST_VOLATILITY

    @property
    def is_provisional(self) -> bool:
        return self.deviation > _SURE


def updated(rating: Rating, opponent: Rating | float, score: float, days_idle: float = 0) -> Rating:
    """After one game or puzzle: `score` is 1 for a win, 0.5 for a draw and 0 for a loss.

    A number as the opponent is the rating of a level or a puzzle. Idle days make the rating less sure.
    """
    if not 0 <= score <= 1:
        raise OptionError(_("A score must be from 0 to 1, not {given}").format(given=quote(score)))
    if not isinstance(opponent, Rating):
        opponent = Rating(opponent, _MEASURED_DEVIATION)
    # Glicko-2 learns less from an unsure opponent. This keeps a new player's rating from setting too soon.
    opponent = replace(opponent, deviation=max(opponent.deviation, _SCALE * rating.volatility))
    drift = (_SETTLED_VOLATILITY * _SCALE) ** 2 * max(0, days_idle) / _PERIOD
    deviation = min(sqrt(rating.deviation**2 + drift), max(rating.deviation, _FIRST_DEVIATION))
    after = after_period(replace(rating, deviation=deviation), [(opponent, score)])
    is_settling = after.volatility * _SETTLING > _SETTLED_VOLATILITY
    return Rating(
        max(_LOWEST, after.value), after.deviation, after.volatility * (_SETTLING if is_settling else 1)
    )


def after_period(rating: Rating, games: Iterable[tuple[Rating, float]]) -> Rating:
    """One rating period of Glicko-2, with one game or more: each an opponent, and the score against them."""
    information = surprise = 0.0
    for opponent, score in games:
        weight = 1 / sqrt(1 + 3 * (opponent.deviation / _SCALE / pi) ** 2)
        expected = expected_score(weight * (rating.value - opponent.value))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
    variance = (rating.deviation / _SCALE) ** 2
    volatility = _volatility(rating.volatility, variance + 1 / information, surprise / information)
    variance = 1 / (1 / (variance + volatility**2) + information)
    return Rating(rating.value + _SCALE * variance * surprise, _SCALE * sqrt(variance), volatility)


def expected_score(lead: float) -> float:
    """Of a player who is rated so much higher than the opponent.

    >>> round(expected_score(400), 3)
    0.909
    """
    return 1 / (1 + exp(-max(-_MOST_LOG_ODDS, min(_MOST_LOG_ODDS, lead / _SCALE))))


def _volatility(before: float, variance: float, improvement: float) -> float:
    """The likeliest one, given that the games suggest an `improvement` which has this `variance`."""
    start = log(before**2)

    def slope(guess: float) -> float:
        spread = variance + exp(guess)
        return exp(guess) * (improvement**2 - spread) / (2 * spread**2) - (guess - start) / _TAU**2

    # The first term of the slope is never below -1/2, nor above 0 once the spread explains the improvement.
    low, high = start - _TAU**2, start
    while slope(high) > 0:
        high += _TAU**2
    return exp(root_of(slope, low, high) / 2)


def root_of(falling: Callable[[float], float], low: float, high: float) -> float:
    """Where a function that is above 0 at `low`, and not at `high`, crosses it. By bisection."""
    while high - low > _TOLERANCE:
        middle = (low + high) / 2
        low, high = (middle, high) if falling(middle) > 0 else (low, middle)
    return high


def is_rated(game: Game) -> bool:
    """Whether the levels have been measured with the game's rules and board."""
    return bool(_measured(game))


def level_rating(game: Game, level: float) -> float | None:
    """Of a level, or of a strength between two. None if the game is not rated."""
    _require_strength(level)
    return _interpolated(_measured(game), level) if is_rated(game) else None


def matching_level(game: Game, rating: Rating | float) -> float:
    """The strength, from 1 to 8, against which the player wins about half. The game must be rated."""
    if not is_rated(game):
        raise OptionError(_("The levels of {game} have no ratings with these options").format(game=game.name))
    value = rating.value if isinstance(rating, Rating) else rating
    return round(_interpolated([(points, level) for level, points in _measured(game)], value), 2)


def level_for_move(strength: float, seed: int) -> int:
    """The level that makes one move, drawn by lot: at 3.25, a quarter are level 4's and the rest level 3's.

    Each move needs a seed of its own.
    """
    _require_strength(strength)
    return int(strength) + (Dice(seed).below(2**32) < strength % 1 * 2**32)


def file_of(game: Game) -> Path:
    return Path(inspect.getfile(type(game))).with_name("levels.toml")


def _require_strength(strength: float) -> None:
    if not min(LEVELS) <= strength <= STRONGEST:
        message = _("A strength must be from {low} to {high}, not {given}")
        raise OptionError(message.format(low=min(LEVELS), high=STRONGEST, given=quote(strength)))


@cache
def _measured(game: Game) -> Sequence[tuple[float, float]]:
    """Each strength that was measured, and its rating, the weakest first."""
    tables = tomllib.loads(file.read_text("utf-8")) if (file := file_of(game)).is_file() else {}
    for preset, table in tables.items():
        if preset in game.presets and game.with_options(preset)._rule_options == game._rule_options:
            return sorted(map(tuple, table["ratings"]))
    return ()


def _interpolated(points: Sequence[tuple[float, float]], x: float) -> float:
    """On straight lines between the points, and level beyond the first and the last."""
    index = min(max(bisect_left(points, (x,)), 1), len(points) - 1)
    (left, low), (right, high) = points[index - 1 : index + 1]
    return low + (high - low) * min(max((x - left) / (right - left), 0), 1)
