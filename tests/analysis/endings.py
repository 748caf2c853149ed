"""Small endings with a choice in them, and whole reviews."""

from collections import deque

import parlour
from parlour.analysis.review import SECONDS, judge
from parlour.search.computer import stream
from playing import after_random_moves, move_values

#: Endings that any machine solves long before the time is up, so that no result depends on its speed.
AMPLE = 60
ENDINGS = {
    "reversi": (52, {}),
    "four-in-a-row": (10, {"width": 5, "height": 4}),
    "samegame": (0, {"width": 5, "height": 4}),
}


def from_here(match):
    return parlour.new(match.game, position=match.position)


def play_best(match):
    while match.to_move:
        values = move_values(match)
        match.play(max(values, key=values.get))


def with_a_choice(game):
    """An ending in which the mover can win or lose, or alone can halve the score."""
    plies, options = ENDINGS[game]
    for seed in range(100):
        match = from_here(after_random_moves(game, plies, seed, **options))
        values = move_values(match)
        best, worst = max(values.values()), min(values.values())
        if best > 2 * worst if game == "samegame" else best > 0 > worst:
            return match, values
    raise AssertionError("no such ending")


def reviewed(match, seconds=SECONDS, search=stream, **how):
    return deque(judge(match.game, match._turns(), search, seconds, **how), maxlen=1)[0]


def with_a_blunder(game):
    """The worst move of an ending, and then the best play."""
    match, values = with_a_choice(game)
    match.play(min(values, key=values.get))
    play_best(match)
    return match
