"""The threads of one compiled search, and the watch on its budget."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from math import inf
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from parlour.search.budget import Budget, SpentError
from parlour.search.compiled.state import (
    CLAIM_WORDS,
    CLAIMS,
    GAVE_UP,
    KEY_HISTORY,
    LIMIT,
    NODES,
    STACK,
    STATE_WORDS,
)

T = TypeVar("T")
Words: TypeAlias = NDArray[np.int64]

_GLANCE = 0.004  # seconds between looks at the budget
_ENDLESS = 2**62
#: A call that ends within so many nodes is not worth waking the other threads for.
_SMALL_JOB = 5_000
_CACHE_LINE = 64


def blank_words(count: int) -> Words:
    """Zeros that start on a cache line. The system supplies their memory only as it is touched."""
    words = np.zeros(count + _CACHE_LINE // 8, np.int64)
    return words[-words.ctypes.data % _CACHE_LINE // 8 :][:count]


def new_state(arrays: Mapping[int, NDArray[Any]]) -> Words:
    """A desk with no limit, and each array at its place. The caller keeps the arrays alive."""
    state = np.empty(STATE_WORDS, np.int64)
    state[:STACK], state[LIMIT] = 0, _ENDLESS
    for place, array in arrays.items():
        state[place : place + 2] = array.ctypes.data, len(array)
    return state


class ThreadPool:
    """Has a desk for each thread, and on each the same `arrays`."""

    def __init__(self, budget: Budget, threads: int, arrays: Mapping[int, NDArray[Any]]) -> None:
        self._budget = budget
        self._arrays = {**arrays, CLAIMS: blank_words(CLAIM_WORDS)} if threads > 1 else arrays
        self._states = [new_state(self._arrays) for _ in range(threads)]
        self.address: int = self._states[0].ctypes.data
        self._pool = ThreadPoolExecutor(threads)
        self._is_dismissed = False
        #: Calls give up once so little of the budget's time is left.
        self.spare_seconds = 0.0

    @property
    def nodes(self) -> int:
        return sum(int(state[NODES]) for state in self._states)

    @property
    def seconds_left(self) -> float:
        return self._budget.seconds_left

    def follow(self, key_history: Sequence[int]) -> None:
        """Tell every thread the `Kernel.key_history` that leads to the boards which it will be given."""
        for state in self._states:
            state[KEY_HISTORY : KEY_HISTORY + len(key_history)] = key_history

    def run(self, job: Callable[[], T]) -> T:
        """Do the one job in which `call` is used. Compiled code hears no Ctrl-C, so the caller waits."""
        with self._pool:
            try:
                future = self._pool.submit(job)
                while not wait([future], _GLANCE).done:
                    if self._is_spent():
                        self._halt()
                return future.result()
            except BaseException:
                self._is_dismissed = True
                self._halt()
                raise

    def share(self, work: Callable[[Words], object]) -> None:
        """In place of `run`: `work(state)` on every thread, until one is done. It counts its own nodes."""

        def shift(state: Words) -> None:
            try:
                work(state)
            finally:
                self._halt()

        def job() -> None:
            lead, *others = self._states
            shifts = [self._pool.submit(shift, state) for state in others]
            shift(lead)
            for each in shifts:
                each.result()

        if not self._is_spent():
            self.run(job)

    def call(self, function: Callable[..., T], board: Any, *numbers: int, most_nodes: float = inf) -> T:
        """`function(board, desk, *numbers)` from whichever thread has it first. Raises `SpentError`."""
        if self._budget.most_nodes is not None:
            most_nodes = min(most_nodes, self._budget.most_nodes - self.nodes)
        lead, *others = self._states
        self._allow([lead], min(most_nodes, _SMALL_JOB) if others else most_nodes)
        answer = function(board, self.address, *numbers)
        if not lead[GAVE_UP]:
            return answer
        if not others or most_nodes <= _SMALL_JOB:
            raise SpentError

        def race(state: Words) -> T:
            answer = function(board, state.ctypes.data, *numbers)
            self._halt()
            return answer

        self._allow(self._states, most_nodes)
        rivals = [self._pool.submit(race, state) for state in others]
        answers = [race(lead), *(rival.result() for rival in rivals)]
        for state, answer in zip(self._states, answers, strict=True):
            if not state[GAVE_UP]:
                return answer
        raise SpentError

    def _allow(self, states: list[Words], nodes: float) -> None:
        for state in states:
            state[GAVE_UP], state[LIMIT] = 0, state[NODES] + min(nodes, _ENDLESS)
        if self._is_spent():  # asked last, so that a halt cannot be overwritten
            raise SpentError

    def _is_spent(self) -> bool:
        return self._is_dismissed or self._budget.stop.is_set() or self.seconds_left <= self.spare_seconds

    def _halt(self) -> None:
        for state in self._states:
            state[LIMIT] = 0
