"""How soon "Match me" finds a new player's strength.

A simulated player has a hidden rating, and wins each game with the chance that the ratings give.
With `--real`, a fixed level stands in for the player, and every game is played.
"""

import argparse
from random import Random
from statistics import mean, median

from tools.level_ratings import OPENING_PLIES, Strength

import parlour
from parlour.engines.tournament import play_out, random_openings
from parlour.learning.rating import Rating, expected_score, level_rating, matching_level, updated

SETTLING, GAMES = 10, 20


def career(game, score_against):
    """The rating after the games that it has to settle in, and the mean score in those that follow."""
    rating, scores = Rating(), []
    for number in range(1, GAMES + 1):
        strength = matching_level(game, rating)
        scores.append(score_against(strength))
        rating = updated(rating, level_rating(game, strength), scores[-1])
        if number == SETTLING:
            settled = rating
    return settled, mean(scores[SETTLING:])


def simulated(game, level, random):
    hidden = level_rating(game, level)
    return lambda strength: float(random.random() < expected_score(hidden - level_rating(game, strength)))


def real(game, level, random):
    openings = random_openings(game, OPENING_PLIES, random.getrandbits(16))

    def score_against(strength):
        seat = random.randrange(2)
        players = [Strength(each, random.getrandbits(30)) for each in (level, strength)]
        winner = play_out(next(openings), players[:: -1 if seat else 1])
        return 0.5 if winner is None else float(winner == seat)

    return score_against


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("levels", nargs="*", type=float, default=[1.5, 2, 3, 4, 5, 6, 7])
    parser.add_argument("--preset")
    parser.add_argument("--players", type=int, default=1000, help="of each level")
    parser.add_argument("--real", action="store_true")
    arguments = parser.parse_intermixed_args()
    game, player = parlour.new(arguments.game, arguments.preset).game, real if arguments.real else simulated
    for level in arguments.levels:
        random, truth = Random(level), level_rating(game, level)
        careers = [career(game, player(game, level, random)) for _player in range(arguments.players)]
        errors = [rating.value - truth for rating, _score in careers]
        print(
            f"level {level:g} ({truth:.0f}): after {SETTLING} games, mean error {mean(errors):+.0f},"
            f" median size {median(map(abs, errors)):.0f};"
            f" score in the next {GAMES - SETTLING} {mean(score for _rating, score in careers):.0%}",
            flush=True,
        )


if __name__ == "__main__":
    main()
