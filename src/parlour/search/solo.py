"""What a one-player game writes in order to have a compiled search of its own."""

from abc import ABC, abstractmethod
from pathlib import Path
from random import Random

from parlour.search.analysis import Analysis
from parlour.search.budget import Budget
from parlour.search.levels import Level
from parlour.search.tree import Root


class SoloSearch(ABC):
    """`Game._kernel` names the subclass, which is then cached, compiled and loaded as any kernel is."""

    @abstractmethod
    def compile(self, folder: Path | None) -> None:
        """Get each compiled function from `jit.entry`. Called once, before any search."""

    @abstractmethod
    def search(self, root: Root, level: Level, budget: Budget, threads: int, random: Random) -> Analysis:
        """The best of all the legal moves, whichever `root` lists.

        It may go a little past the budget's nodes, but not past its time. On one thread and with time to
        spare, the answer for a count of nodes depends on the arguments alone.
        """
