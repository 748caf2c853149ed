"""Rate a game's levels from the matches in its `levels.toml`, after adding any that are asked for.

The ratings are those that make all the results likeliest, by the model of Bradley and Terry.
"""

import argparse
import tomllib
from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np

from parlour.core.game import Game
from parlour.core.match import Match
from parlour.core.registry import find_game
from parlour.engines.tournament import random_openings, tournament
from parlour.learning.rating import expected_score, file_of, level_for_move, root_of
from parlour.search.computer import Computer
from parlour.search.levels import STRONGEST

#: The rating of level 1.
ANCHOR = 700
OPENING_PLIES = 2
#: Levels that count nodes get time enough to count them on a slow machine.
NO_HURRY = 60
HEADING = """\
# Written by `python -m tools.level_ratings`. A rating is a strength and its points.
# A match is two strengths, the number of games, and the points of the first.
"""


class Strength:
    """A computer that plays at a level, or between two, with a new seed for each move."""

    def __init__(self, strength: float, seed: int) -> None:
        self._strength, self._seeds = strength, count(seed << 32)

    def choose(self, match: Match, seat: int | None = None) -> str:
        level = level_for_move(self._strength, seed := next(self._seeds))
        return Computer(level, None if level == STRONGEST else NO_HURRY, seed=seed).choose(match, seat)


def play(game: Game, first: float, second: float, games: int, seed: int) -> float:
    """The first one's points."""
    players = Strength(first, 2 * seed), Strength(second, 2 * seed + 1)
    *_earlier, tally = tournament(*players, random_openings(game, OPENING_PLIES, seed), games)
    return tally.wins + tally.draws / 2


def performance(results: Sequence[tuple[float, float, float]]) -> float:
    """The likeliest rating, given for each opponent its rating, the games against it, and the points won."""

    def surplus(rating: float) -> float:
        return sum(points - games * expected_score(rating - opponent) for opponent, games, points in results)

    return root_of(surplus, -10_000, 10_000)


def fit(matches: Sequence[Sequence[float]]) -> list[list[float]]:
    """Each match counts one drawn game more, so that a score of 100% gives a finite gap."""
    strengths = sorted({strength for match in matches for strength in match[:2]})
    sides = np.array(
        [[(each == first) - (each == second) for each in strengths[1:]] for first, second, *_ in matches]
    )
    games, points = (np.array(matches)[:, 2:] + (1, 0.5)).T
    log_odds = np.zeros(len(strengths) - 1)
    for _step in range(30):  # of Newton's method
        expected = 1 / (1 + np.exp(-sides @ log_odds))
        curvature = sides.T * (games * expected * (1 - expected)) @ sides
        log_odds += np.linalg.solve(curvature, sides.T @ (points - games * expected))
    ratings = ANCHOR + 400 / np.log(10) * np.append(0, log_odds)
    return [[strength, round(rating)] for strength, rating in zip(strengths, ratings, strict=True)]


def as_toml(tables: dict[str, Any]) -> str:
    text = HEADING
    for preset, table in tables.items():
        text += f"\n[{preset}]\n"
        for name in "ratings", "matches":
            rows = (", ".join(f"{number:g}" for number in row) for row in table[name])
            text += f"{name} = [\n" + "".join(f"    [{row}],\n" for row in rows) + "]\n"
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("preset")
    parser.add_argument("pairs", nargs="*", help="such as 2:1.5")
    parser.add_argument("--games", type=int, default=60)
    arguments = parser.parse_intermixed_args()
    game = find_game(arguments.game).with_options(arguments.preset)
    file = file_of(game)
    tables = tomllib.loads(file.read_text()) if file.exists() else {}
    table = tables.setdefault(arguments.preset, {"matches": []})
    for pair in [None, *arguments.pairs]:
        if pair:
            first, second = map(float, pair.split(":"))
            points = play(game, first, second, arguments.games, seed=len(table["matches"]))
            table["matches"].append([first, second, arguments.games, points])
            print(f"{game.id} {arguments.preset} {pair}: {points:g} of {arguments.games}", flush=True)
        if table["matches"]:
            table["ratings"] = fit(table["matches"])
            file.write_text(as_toml(tables))


if __name__ == "__main__":
    main()
