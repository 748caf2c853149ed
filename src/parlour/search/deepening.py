"""Iterative deepening over the moves at the root, for the plain and the compiled search alike."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple, Protocol

from parlour.search.analysis import INFINITY, WIN, Analysis, Stream, in_units, is_decided
from parlour.search.budget import SpentError
from parlour.search.levels import DEEPEST


class Search(Protocol):
    """An alpha-beta search below one position."""

    #: No move was left out, and no chance was sampled.
    is_thorough: bool

    @property
    def nodes(self) -> int: ...

    def value(self, move: str, depth: int, alpha: int, beta: int) -> tuple[int, bool]:
        """What `move` is worth to its maker, and whether that is sure: no deeper search would differ.

        A value of `alpha` or less is an upper bound, and one of `beta` or more a lower bound.
        Raises `SpentError`.
        """

    def line(self, move: str, longest: int) -> tuple[str, ...]:
        """`move` and the best play after it, as far as the transposition table has it."""


class _RootMove(NamedTuple):
    move: str
    value: int = 0
    depth: int = 0
    #: For the best move, this is true only if it is true of all.
    is_sure: bool = False


def deepen(search: Search, biases: Mapping[str, int], deepest: int, lines: int = 1) -> Stream:
    """Look one move further each time, until nothing is left to learn or the budget is spent.

    `biases` has the moves to choose from, and by how much each seems better than it is.
    """

    def report(found: _RootMove) -> Analysis:
        exact = found.is_sure and search.is_thorough and not any(biases.values())
        value = in_units(found.value) if exact else found.value
        line = search.line(found.move, DEEPEST if exact else found.depth)
        return Analysis(found.move, value, exact, line, found.depth, search.nodes)

    moves = list(biases)
    best = [_RootMove(move) for move in moves[:lines]]
    with suppress(SpentError):
        while best[0].depth < deepest and not best[0].is_sure:
            if best[0].depth:
                yield list(map(report, best))
            for better in _iteration(search, moves, biases, best):
                is_change, best = better[0].move != best[0].move, better
                moves = list(dict.fromkeys([*(each.move for each in best), *moves]))
                if is_change:
                    yield list(map(report, best))
    yield list(map(report, best))


def _iteration(
    search: Search, moves: list[str], biases: Mapping[str, int], earlier: list[_RootMove]
) -> Iterator[list[_RootMove]]:
    """The best moves, each time that they change. Those of `earlier` go first, so half a pass is of use."""
    depth, best = earlier[0].depth + 1, []
    for move in moves[: len(earlier)]:
        value, sure = search.value(move, depth, -INFINITY, INFINITY)
        best.append(_RootMove(move, value, depth, sure))
    all_sure = all(each.is_sure for each in best)
    yield _ranked(best, False)
    for move in moves[len(earlier) :]:
        # Ties go to the earlier move: it is the win that was seen first, or the loss that was seen last.
        last = best[-1]
        bound = last.value if is_decided(last.value) else last.value + biases[last.move] - biases[move]
        try:
            value, sure = search.value(move, depth, bound, bound + 1)
            if value > bound:
                value, sure = search.value(move, depth, bound, INFINITY)
        except SpentError:
            if len(best) == 1 and last.value < -WIN <= earlier[0].value:  # the others have just lost
                yield [earlier[0]._replace(move=move)]
            raise
        if value > bound:
            best[-1] = _RootMove(move, value, depth, sure)
            yield _ranked(best, False)
        all_sure &= sure
    yield _ranked(best, all_sure)


def _ranked(best: list[_RootMove], is_solved: bool) -> list[_RootMove]:
    best.sort(key=lambda each: -each.value)
    return [best[0]._replace(is_sure=is_solved), *best[1:]]
