"""The table does everything on one thread; a loop brings timers and the worker's answers to it."""

import heapq
import time
from collections.abc import Callable
from itertools import count
from queue import Empty, SimpleQueue
from typing import Protocol


class Loop(Protocol):
    def post(self, task: Callable[[], None], delay: float = 0) -> None:
        """Run `task` on the table's thread after `delay` seconds. Any thread may call this."""


class PlainLoop:
    """The loop of a front end that has none of its own."""

    _LONGEST_WAIT = 0.25  # Windows does not deliver Ctrl-C during a wait

    def __init__(self) -> None:
        self._posted: SimpleQueue[tuple[float, int, Callable[[], None]]] = SimpleQueue()
        self._waiting: list[tuple[float, int, Callable[[], None]]] = []
        self._order = count()

    def post(self, task: Callable[[], None], delay: float = 0) -> None:
        self._posted.put((time.monotonic() + delay, next(self._order), task))

    def run_while(self, busy: Callable[[], bool]) -> None:
        while busy():
            wait = self._waiting[0][0] - time.monotonic() if self._waiting else self._LONGEST_WAIT
            if wait <= 0:
                heapq.heappop(self._waiting)[2]()
                continue
            try:
                heapq.heappush(self._waiting, self._posted.get(timeout=min(wait, self._LONGEST_WAIT)))
            except Empty:
                continue
