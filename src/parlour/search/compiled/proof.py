"""Closing in on the exact value of a position with a game's solver, one bar at a time."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from math import inf
from typing import Any

from parlour.search.budget import SpentError
from parlour.search.compiled.kernel import Solver

#: `prove(board, bar, most_nodes=…)`, as in `Solver.prove`. Raises `SpentError`.
Prove = Callable[..., int]

_BEYOND = 999


class Proof:
    """Bounds on what each move is worth. They stay true when a search is cut short."""

    def __init__(self, prove: Prove, solver: Solver[Any], children: Mapping[str, Any], guess: int) -> None:
        """`children` has the board after each move, the likeliest first."""
        self._prove, self._solver, self._children, self._static_eval = prove, solver, children, guess
        self._lows = dict.fromkeys(children, -_BEYOND)
        self._highs = dict.fromkeys(children, _BEYOND)

    @property
    def low(self) -> int:
        return max(self._lows.values())

    @property
    def high(self) -> int:
        return max(self._highs.values())

    @property
    def move(self) -> str:
        """A move that is worth `low` or more."""
        return max(self._lows, key=self._lows.__getitem__)

    @property
    def hopes(self) -> list[str]:
        """The moves that may yet be the best."""
        return [move for move, high in self._highs.items() if high > self.low or move == self.move]

    def settle_result(self) -> None:
        """Find whether it is a win, a draw or a loss. Raises `SpentError`."""
        for bound in (0, -1) if self._static_eval >= 0 else (-1, 0):
            if self.low <= bound < self.high:
                self._test(bound)

    def settle_value(self, most_nodes: float = inf) -> None:
        """Go on until `low` meets `high`, or one step takes more than `most_nodes`."""
        with suppress(SpentError):
            while self.low < self.high:
                self._test(self._solver.next_bound(self.low, self.high, self._static_eval), most_nodes)

    def _test(self, bound: int, most_nodes: float = inf) -> None:
        for move in self._in_order():
            if self._highs[move] > bound:
                value = -self._prove(self._children[move], -bound - 1, most_nodes=most_nodes)
                if value > bound:
                    self._lows[move] = value
                    return
                self._highs[move] = value

    def _in_order(self) -> Iterable[str]:
        return dict.fromkeys([self.move, *self._children])
