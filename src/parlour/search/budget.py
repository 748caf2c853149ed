"""When a search must stop."""

from math import inf
from time import monotonic


class SpentError(Exception):
    """Unwinds a search whose budget has run out. It never reaches a caller."""


class Stop(bytearray):
    """A flag that any thread may set. It is one byte, so that compiled code can watch it too."""

    def __init__(self) -> None:
        super().__init__(1)

    def set(self) -> None:
        self[0] = 1

    def is_set(self) -> bool:
        return bool(self[0])


class Budget:
    """So many seconds from now and so many nodes, unless `stop` is set sooner. None is no limit."""

    def __init__(
        self, seconds: float | None = None, nodes: int | None = None, stop: Stop | None = None
    ) -> None:
        self.stop = Stop() if stop is None else stop
        self.most_nodes = nodes
        self.nodes = 0
        self._deadline = inf if seconds is None else monotonic() + seconds

    @property
    def seconds_left(self) -> float:
        return self._deadline - monotonic()

    def visit(self) -> None:
        """Count a node, or raise `SpentError`. One can take milliseconds, so each looks at the clock."""
        if self.nodes == self.most_nodes or self.stop.is_set() or monotonic() > self._deadline:
            raise SpentError
        self.nodes += 1
