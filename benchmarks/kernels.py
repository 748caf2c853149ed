"""How many positions each kernel's search visits in a second of CPU time, and how fast its perft counts."""

from time import process_time

import parlour
from parlour.engines.tournament import random_openings
from parlour.search.budget import Budget
from parlour.search.compiled.engine import load
from parlour.search.levels import DEEPEST
from parlour.search.tree import Root

PLIES = (4, 10, 16, 22)
NODES = 2_000_000
LEAVES = 20_000_000


def games_by_kernel():
    """Each preset for two that has a kernel, once."""
    games = {}
    for game in parlour.catalogue().values():
        for preset in None, *game.presets:
            variant = game.with_options(preset)
            if variant._kernel and len(variant.seats) == 2:
                games.setdefault(variant._kernel, (f"{game.id} {preset or ''}".strip(), variant))
    return games.values()


def perft_speed(engine, game):
    depth = leaves = 0
    while leaves < LEAVES:
        depth, began = depth + 1, process_time()
        leaves = engine.perft(game.start(), depth)
    return leaves / (process_time() - began)


def main():
    for name, game in games_by_kernel():
        engine, nodes = load(game._kernel), 0
        matches = [next(random_openings(game, plies, seed)) for plies in PLIES for seed in range(3)]
        began = process_time()
        for match in matches:
            root = Root(game, match.state, match.mover(), tuple(match.legal_moves()), True)
            nodes += engine.deepen(root, dict.fromkeys(root.moves, 0), DEEPEST, Budget(None, NODES), 1).nodes
        search, perft = nodes / (process_time() - began), perft_speed(engine, game)
        print(f"{name}: search {search / 1e6:.1f} M nodes/s, perft {perft / 1e6:.0f} M leaves/s")


if __name__ == "__main__":
    main()
