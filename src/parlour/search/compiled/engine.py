"""A kernel with its compiled search, ready to answer questions."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name
from threading import Lock
from typing import Any

import numpy as np

from parlour.search.analysis import Analysis
from parlour.search.budget import Budget
from parlour.search.compiled import cache
from parlour.search.compiled.entries import Entries
from parlour.search.compiled.kernel import Bitboard, Kernel
from parlour.search.compiled.root import RootSearch
from parlour.search.compiled.state import MOST_MOVES, PROOFS, TABLE, WEIGHTS
from parlour.search.compiled.threads import ThreadPool, Words, blank_words
from parlour.search.solo import SoloSearch
from parlour.search.tree import Root

_FEWEST_WORDS = 2**12
_WORDS_A_SECOND = 2**21

_engines: dict[str, "Engine | SoloSearch"] = {}
_loading = Lock()


class Engine:
    def __init__(self, kernel: Kernel[Any], entries: Entries) -> None:
        self.kernel, self.entries = kernel, entries
        self._knowledge = kernel.weights()

    @cached_property
    def proofs(self) -> Words:
        """The solver's table. What is proven stays true, so it serves every search."""
        return blank_words(self.kernel.solver.words if self.kernel.solver else 0)

    def moves(self, board: Bitboard) -> dict[str, int]:
        """Each move by its spelling, in the kernel's order; none once the game is over."""
        room = np.empty(MOST_MOVES, np.int64)
        count = self.entries.list_moves(board, room.ctypes.data)
        return {self.kernel.spell(board, move): move for move in room[:count].tolist()}

    def children(self, board: Bitboard) -> dict[str, Bitboard]:
        return {name: self.entries.play(board, move) for name, move in self.moves(board).items()}

    def deepen(
        self, root: Root, biases: Mapping[str, int], deepest: int, budget: Budget, threads: int
    ) -> Analysis:
        """As `deepening.deepen`."""
        root_search = self.root_search(root, budget, threads)
        return root_search.pool.run(lambda: root_search.deepen(biases, deepest))

    def master(self, root: Root, deepest: int, budget: Budget, threads: int) -> Analysis:
        """The best that the search and the solver can do together."""
        root_search = self.root_search(root, budget, threads)
        return root_search.pool.run(lambda: root_search.master(deepest))

    def perft(self, state: Any, depth: int) -> int:
        pool = ThreadPool(Budget(), 1, {})
        pool.follow(self.kernel.key_history(state, self.entries.key))
        count: int = pool.run(lambda: pool.call(self.entries.perft, self.kernel.pack(state), depth))
        return count

    def root_search(self, root: Root, budget: Budget, threads: int) -> RootSearch:
        # A new table each time, so that a level which counts nodes depends on nothing that went before.
        wanted = budget.most_nodes or budget.seconds_left * threads * _WORDS_A_SECOND
        words = 2 ** int(min(max(wanted, _FEWEST_WORDS), self.kernel.table_words - 1)).bit_length()
        arrays: dict[int, Any] = {TABLE: blank_words(words), PROOFS: self.proofs, WEIGHTS: self._knowledge}
        return RootSearch(self, root, ThreadPool(budget, threads, arrays))


def load(kernel: str) -> Engine:
    """The engine for the `Game._kernel` of a game for two."""
    engine = load_any(kernel)
    assert isinstance(engine, Engine)
    return engine


def load_any(kernel: str) -> Engine | SoloSearch:
    """The search for any `Game._kernel`. The first call reads it from the cache, or compiles it."""
    with _loading:
        if kernel not in _engines:
            _engines[kernel] = _new_engine(kernel)
        return _engines[kernel]


def _new_engine(kernel: str) -> Engine | SoloSearch:
    made = _make(kernel)
    for other in _engines.values():
        # Where only its numbers differ, the code is the same.
        if isinstance(other, Engine) and isinstance(made, Kernel) and type(other.kernel) is type(made):
            return Engine(made, other.entries)
    with suppress(OSError):
        return load_cached(kernel)
    return _compiled(made, None)


def load_cached(kernel: str) -> Engine | SoloSearch:
    """As `load_any`, but raises `OSError` where there is no cache to write to."""
    made = _make(kernel)
    with cache.opened(kernel) as folder:
        return _compiled(made, folder)


def _compiled(made: Kernel[Any] | SoloSearch, folder: Path | None) -> Engine | SoloSearch:
    if isinstance(made, SoloSearch):
        made.compile(folder)
        return made
    return Engine(made, Entries(made, folder))


def _make(kernel: str) -> Kernel[Any] | SoloSearch:
    name, *numbers = kernel.split()
    made: Kernel[Any] | SoloSearch = resolve_name(name)(*map(int, numbers))
    return made
