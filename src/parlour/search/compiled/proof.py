"""Finds exact values by null-window searches that narrow their bounds, as MTD(f) does."""

from collections.abc import Callable, Mapping
from itertools import takewhile
from math import inf
from typing import Any

from parlour.search.compiled.kernel import Solver

_BEYOND = 999


class Proof:
    """Bounds on what each move is worth. They stay true when `prove` raises `SpentError`."""

    def __init__(
        self, prove: Callable[..., int], solver: Solver[Any], children: Mapping[str, Any], guesses: list[int]
    ) -> None:
        """`children` has the board after each move, the likeliest first. Each guess asks for one value."""
        self._prove, self._solver, self._children, self._guesses = prove, solver, children, guesses
        self.lows = dict.fromkeys(children, -_BEYOND)
        self.highs = dict.fromkeys(children, _BEYOND)

    def bounds(self, rank: int = 0) -> tuple[int, int]:
        """On the value of the best move, or of the one so many places below it, whichever that may be."""
        return sorted(self.lows.values())[-1 - rank], sorted(self.highs.values())[-1 - rank]

    def is_exact(self, rank: int) -> bool:
        return len(set(self.bounds(rank))) == 1

    def ranking(self) -> list[str]:
        return sorted(self.lows, key=lambda move: -self.lows[move])

    def leaders(self) -> list[str]:
        """The best moves that are wanted, for as long as each is exact or is proven not to lose."""
        ranks = takewhile(lambda n: self.is_exact(n) or self.bounds(n)[0] >= 0, range(len(self._guesses)))
        return self.ranking()[: len(list(ranks))]

    def contenders(self) -> list[str]:
        """The other moves that may yet be among those wanted."""
        wanted, leaders = self.ranking()[: len(self._guesses)], self.leaders()
        hopeful = (
            move for move, high in self.highs.items() if high > self.lows[wanted[-1]] or move in wanted
        )
        return [move for move in hopeful if move not in leaders]

    def narrow_result(self) -> bool:
        """Take one step towards telling wins, draws and losses apart. False if none was left."""
        for rank, guess in enumerate(self._guesses):
            if any(self._test(rank, bound) for bound in ((0, -1) if guess >= 0 else (-1, 0))):
                return True
        return False

    def narrow_value(self, most_nodes: float = inf) -> bool:
        """Take one step towards the exact values. False if none was left."""
        for rank, guess in enumerate(self._guesses):
            if not self.is_exact(rank):
                return self._test(rank, self._solver.next_bound(*self.bounds(rank), guess), most_nodes)
        return False

    def _test(self, rank: int, bound: int, most_nodes: float = inf) -> bool:
        """Find on which side of `bound` the value at `rank` lies. False if that was known."""
        was_open = False
        for move in dict.fromkeys([self.ranking()[0], *self._children]):
            low, high = self.bounds(rank)
            if low <= bound < high and self.lows[move] <= bound < self.highs[move]:
                value, was_open = -self._prove(self._children[move], -bound - 1, most_nodes=most_nodes), True
                (self.lows if value > bound else self.highs)[move] = value
        return was_open
