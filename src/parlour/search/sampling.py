"""Trying each move against many rolls of the dice, for one-player games with chance."""

from contextlib import suppress

from parlour.core.dice import Dice
from parlour.search.analysis import Analysis
from parlour.search.budget import Budget, SpentError
from parlour.search.tree import Root, after_chance, solo_value

#: After so many rolls, the worse half of the moves is dropped.
_HEATS = (2, 4, 8, 16, 32, 64, 128, 256, 512)
_FINALISTS = 2


def sample(root: Root, budget: Budget, seed: int) -> Analysis:
    """The move with the best mean result. All meet the same rolls, so luck favours none."""
    game, state, moves = root.game, root.state, list(root.moves)
    results: dict[str, list[float]] = {}

    def mean(move: str) -> float:
        return sum(results[move]) / len(results[move]) if move in results else 0

    with suppress(SpentError):
        for roll in range(1, _HEATS[-1] + 1):
            for move in moves:
                budget.visit()
                landed = after_chance(game, game.play(state, move), Dice(seed, roll))
                results.setdefault(move, []).append(solo_value(game, landed)[0])
            if roll in _HEATS:
                moves = sorted(moves, key=mean, reverse=True)[: max(_FINALISTS, len(moves) // 2)]
    best = max((move for move in moves if move in results), key=mean, default=moves[0])
    return Analysis(best, mean(best), line=(best,), depth=1, nodes=budget.nodes)
