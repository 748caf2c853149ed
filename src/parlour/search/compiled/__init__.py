"""The compiled search. Every module inside but `cache` imports Numba, and so is imported late."""

from abc import ABC, abstractmethod
from pathlib import Path
from random import Random

from parlour.search.analysis import Stream
from parlour.search.budget import Budget, Limits
from parlour.search.tree import Root


class CompiledSearch(ABC):
    """A search in machine code. A game for one writes its own, and names it in `Game._kernel`."""

    @abstractmethod
    def compile(self, folder: Path | None) -> None:
        """Get each compiled function from `jit.entry`. Called once, before any search."""

    @abstractmethod
    def search(self, root: Root, limits: Limits, budget: Budget, random: Random) -> Stream:
        """It may go a little past the budget's nodes, but not past its time.

        Below the strongest level, and with time to spare, its answers depend on the arguments alone.
        """
