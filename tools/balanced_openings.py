"""Mine a game's deck of balanced openings: random lines that the engine finds level.

No two lead to the same position, turned or not. The search is timed, so another run gives another deck; and
since a seed must keep its deal, a deck that has been released is never mined again.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from random import Random
from time import process_time
from typing import NamedTuple

import parlour
from parlour.core.keys import keys_of


class Recipe(NamedTuple):
    moves: int
    count: int
    #: The search goes at least so deep, and its value, on the scale of `Game.evaluate`, is within the margin.
    #: With no depth, the position must be proven a draw.
    depth: int = 0
    margin: int = 0


RECIPES = {
    "reversi": Recipe(moves=8, count=500, depth=11, margin=32),
    "ataxx": Recipe(moves=4, count=100, depth=10, margin=20),
    "checkers": Recipe(moves=4, count=200, depth=14, margin=15),
    "four-in-a-row": Recipe(moves=10, count=60),
}
TRIES = 50_000
SECONDS_TO_PROVE = 0.3


def candidates(game: parlour.Game, moves: int) -> Iterator[parlour.Match]:
    random, seen = Random(1), set()
    for _ in range(TRIES):
        match = parlour.new(game)
        while len(match.moves) < moves and not match.outcome:
            match.play(random.choice(match.legal_moves()))
        if not match.outcome and (key := keys_of(game).of(match.state)) not in seen:
            seen.add(key)
            yield match


def is_level(match: parlour.Match, recipe: Recipe) -> bool:
    if len(match.legal_moves()) < 2:
        return False
    if not recipe.depth:
        found = parlour.analyse(match, SECONDS_TO_PROVE, book=False)
        return found.exact and found.value == 0
    seconds = 0.005
    while True:
        found = parlour.analyse(match, seconds, book=False)
        is_deep = found.depth >= recipe.depth
        # A shallow search is enough to throw out most lines.
        if found.exact or abs(found.value) > recipe.margin * (1 if is_deep else 2):
            return False
        if is_deep:
            return True
        seconds *= 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=RECIPES)
    name = parser.parse_args().game
    dealing, recipe = parlour.new(name).game.with_options("balanced"), RECIPES[name]
    lines = []
    for match in candidates(dealing.with_options(None, **dealing._rule_options), recipe.moves):
        if is_level(match, recipe):
            lines.append(" ".join(match.moves))
        if len(lines) == recipe.count:
            break
    heading = f"# Balanced openings, mined by `python -m tools.balanced_openings {name}`."
    Path(dealing._deck).write_text("\n".join([heading, *sorted(lines)]) + "\n", encoding="utf-8")
    print(f"{len(lines)} openings in {process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
