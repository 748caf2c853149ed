"""A beam search, ever wider, for one-player games without chance."""

from collections.abc import Sequence
from contextlib import suppress
from heapq import nlargest
from operator import attrgetter
from typing import Any, NamedTuple

from parlour.search.analysis import Analysis
from parlour.search.budget import Budget, SpentError
from parlour.search.tree import Root, candidates, is_chance_due, solo_value

_WIDEST = 2**14  # bounds the memory of a search with no time limit


class ChanceError(Exception):
    """The game has chance, so no line can be planned."""


class _Path(NamedTuple):
    value: float
    state: Any
    line: tuple[str, ...]


class Beam:
    """Each sweep follows the most promising positions, move by move, to the end of the game."""

    def __init__(self, root: Root, budget: Budget) -> None:
        self._game, self._root, self._moves, self._budget = root.game, root.state, root.moves, budget
        self._is_thorough = root.has_all_moves
        self._finished: _Path | None = None
        #: The answer on a board so large that not even one sweep ends in time.
        self._unfinished = _Path(0, root.state, root.moves[:1])

    def search(self) -> Analysis:
        """The best whole game found; exact once a sweep has dropped nothing. Raises `ChanceError`."""
        width, exhausted = 1, False
        with suppress(SpentError):
            while width <= _WIDEST and not (exhausted := self._sweep(width)):
                width *= 2
        best = self._finished or self._unfinished
        exact = exhausted and self._is_thorough and self._finished is not None
        return Analysis(best.line[0], best.value, exact, best.line, len(best.line), self._budget.nodes)

    def _sweep(self, width: int) -> bool:
        """Keep `width` positions after each move. True if there were never more."""
        beam, followed, exhausted = [_Path(0, self._root, ())], {self._root}, True
        while beam:
            reached: dict[Any, _Path] = {}
            for path in beam:
                self._extend(path, reached, followed)
            exhausted &= len(reached) <= width
            beam = nlargest(width, reached.values(), key=attrgetter("value"))
            followed.update(path.state for path in beam)  # or a puzzle could go round in circles
        return exhausted

    def _extend(self, path: _Path, reached: dict[Any, _Path], followed: set[Any]) -> None:
        for move in self._moves_after(path):
            self._budget.visit()
            state = self._game.play(path.state, move)
            if state in reached or state in followed:
                continue
            if is_chance_due(self._game, state):
                raise ChanceError
            value, is_over = solo_value(self._game, state)
            longer = _Path(value, state, (*path.line, move))
            if not is_over:
                reached[state] = longer
                self._unfinished = max(self._unfinished, longer, key=self._progress)
            elif self._finished is None or value > self._finished.value:
                self._finished = longer

    def _moves_after(self, path: _Path) -> Sequence[str]:
        if not path.line:
            return self._moves
        moves, are_all = candidates(self._game, path.state, 0)
        self._is_thorough &= are_all
        return moves

    def _progress(self, path: _Path) -> tuple[int, float]:
        return 0 if path.state is self._root else len(path.line), path.value
