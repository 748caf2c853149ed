"""Iterative deepening over the moves at the root, for the plain and the compiled search alike."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple, Protocol

from parlour.search.analysis import Analysis
from parlour.search.budget import SpentError
from parlour.search.values import INFINITY, WIN, in_units, is_decided


class Search(Protocol):
    """An alpha-beta search below one position."""

    @property
    def nodes(self) -> int: ...

    @property
    def is_thorough(self) -> bool:
        """Whether no move was left out and no chance was sampled."""

    def value(self, move: str, depth: int, alpha: int, beta: int) -> tuple[int, bool]:
        """What `move` is worth to its maker, and whether that is sure: no deeper search would differ.

        A value of `alpha` or less is an upper bound, and one of `beta` or more a lower bound.
        Raises `SpentError`.
        """

    def line(self, move: str, longest: int) -> tuple[str, ...]:
        """`move` and the best play after it, as far as the search remembers."""


class _Best(NamedTuple):
    move: str
    value: int
    depth: int
    #: Every move has been searched to the end of the game.
    is_final: bool = False


def deepen(search: Search, biases: Mapping[str, int], deepest: int) -> Analysis:
    """Look one move further each time, until nothing is left to learn or the budget is spent.

    `biases` has the moves to choose from, and by how much each seems better than it is.
    """
    moves = list(biases)
    best = _Best(moves[0], 0, 0)
    with suppress(SpentError):
        while best.depth < deepest and not best.is_final:
            for better in _improvements(search, tuple(moves), biases, best):
                best = better
                moves.remove(best.move)
                moves.insert(0, best.move)
    exact = best.is_final and search.is_thorough and not any(biases.values())
    value = in_units(best.value) if exact else best.value
    line = search.line(best.move, deepest if exact else best.depth)
    return Analysis(best.move, value, exact, line, best.depth, search.nodes)


def _improvements(
    search: Search, moves: tuple[str, ...], biases: Mapping[str, int], earlier: _Best
) -> Iterator[_Best]:
    """Each move that beats those before it. The favourite is first, so even half a pass is of use."""
    depth = earlier.depth + 1
    value, all_sure = search.value(moves[0], depth, -INFINITY, INFINITY)
    yield (best := _Best(moves[0], value, depth))
    for move in moves[1:]:
        # Ties go to the favourite: it is the win that was seen first, or the loss that was seen last.
        bound = best.value if is_decided(best.value) else best.value + biases[best.move] - biases[move]
        try:
            value, sure = search.value(move, depth, bound, bound + 1)
            if value > bound:
                value, sure = search.value(move, depth, bound, INFINITY)
        except SpentError:
            if best.value < -WIN <= earlier.value:  # those before it have just been found to lose
                yield earlier._replace(move=move)
            raise
        if value > bound:
            yield (best := _Best(move, value, depth))
        all_sure &= sure
    yield best._replace(is_final=all_sure)
