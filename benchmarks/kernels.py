"""How many positions each kernel's search visits in a second of CPU time, and how fast its perft counts."""

from time import process_time

import parlour
from parlour.ai.budget import Budget
from parlour.ai.compiled.engine import load
from parlour.ai.levels import DEEPEST
from parlour.ai.tree import Root
from parlour.engines.contest import random_openings

PLIES = (4, 10, 16, 22)
NODES = 2_000_000
PERFT_DEPTH = 9


def main():
    for game in parlour.catalogue().values():
        if not game._kernel:
            continue
        engine, nodes = load(game._kernel), 0
        matches = [next(random_openings(game, plies, seed)) for plies in PLIES for seed in range(3)]
        began = process_time()
        for match in matches:
            root = Root(game, match.state, match.mover(), tuple(match.legal_moves()), True)
            nodes += engine.deepen(root, dict.fromkeys(root.moves, 0), DEEPEST, Budget(None, NODES), 1).nodes
        searched = process_time()
        leaves = engine.perft(game.start(), PERFT_DEPTH)
        print(
            f"{game.id}: search {nodes / (searched - began) / 1e6:.1f} M nodes/s, "
            f"perft {leaves / (process_time() - searched) / 1e6:.0f} M leaves/s"
        )


if __name__ == "__main__":
    main()
