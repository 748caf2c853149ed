"""What a one-player game writes in order to have a compiled search of its own."""

from abc import ABC, abstractmethod
from pathlib import Path
from random import Random

from parlour.ai.analysis import Analysis
from parlour.ai.budget import Budget
from parlour.ai.levels import Level
from parlour.ai.tree import Root


class Soloist(ABC):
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
