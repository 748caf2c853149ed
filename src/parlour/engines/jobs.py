"""Work that goes on beside a game, and whose results are dropped once nobody wants them."""

import heapq
import time
from collections.abc import Callable, Iterable
from functools import partial
from itertools import count
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from typing import Protocol, TypeVar

from parlour.analysis.score import Analyse
from parlour.core.view import View
from parlour.engines.worker import Worker
from parlour.search.analysis import Analysis

T = TypeVar("T")


class Loop(Protocol):
    """An event loop. A session does everything on its thread."""

    def post(self, task: Callable[[], None], delay: float = 0) -> None:
        """Run `task` on the loop's thread after `delay` seconds. Any thread may call this."""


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


class _CancelledError(Exception):
    pass


class Job:
    """Passes results to a loop until it is finished or cancelled."""

    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self.is_live = True
        #: Where a job that has a thread waits for the worker.
        self.answers: SimpleQueue[Analysis | Exception] = SimpleQueue()

    def post(
        self, task: Callable[[], None], delay: float = 0, stale: Callable[[], None] | None = None
    ) -> None:
        """Run `task` on the loop, or `stale` in its place if the job has ended by then."""
        self._loop.post(lambda: task() if self.is_live else stale() if stale else None, delay)

    def finish(self, task: Callable[[], None], delay: float = 0) -> None:
        def last() -> None:
            self.is_live = False
            task()

        self.post(last, delay)


class Runner:
    """Each job cancels the one before. Callbacks run on the loop, never after a cancel."""

    def __init__(self, loop: Loop, worker: Worker, on_failure: Callable[[Exception], None]) -> None:
        self._loop, self._worker, self._on_failure = loop, worker, on_failure
        self._job: Job | None = None
        self._asking = Lock()

    @property
    def busy(self) -> bool:
        return bool(self._job and self._job.is_live)

    def wait(self, seconds: float, then: Callable[[], None]) -> None:
        self._start().finish(then, seconds)

    def think(
        self, view: View, level: int, seed: int, seconds: float | None, then: Callable[[Analysis], None]
    ) -> None:
        """Ask for a move. The answer's value means nothing where there was no need to search."""
        self._worker.think(view, level, seed, partial(self._deliver, self._start(), then), seconds)

    def analyse(self, view: View, seconds: float, then: Callable[[Analysis], None]) -> None:
        """Ask for the position's value."""
        self._worker.analyse(view, seconds, partial(self._deliver, self._start(), then))

    def run(
        self,
        work: Callable[[Analyse], Iterable[T]],
        each: Callable[[T], None],
        done: Callable[[], None] = lambda: None,
        stale: Callable[[T], None] | None = None,
    ) -> None:
        """Run `work` on a thread. `each` gets its results, and `stale` those that come after a cancel."""
        job = self._start()

        def run() -> None:
            try:
                for result in work(partial(self._analyse_and_wait, job)):
                    job.post(partial(each, result), stale=partial(stale, result) if stale else None)
            except Exception as error:  # a game's rules can fail in any way, and the player is waiting
                job.finish(partial(self._on_failure, error))
            else:
                job.finish(done)

        Thread(target=run, daemon=True).start()

    def cancel(self) -> None:
        with self._asking:
            if self._job and self._job.is_live:
                self._job.is_live = False
                self._worker.cancel()
                self._job.answers.put(_CancelledError())

    def _start(self) -> Job:
        self.cancel()
        self._job = Job(self._loop)
        return self._job

    def _deliver(self, job: Job, then: Callable[[Analysis], None], answer: Analysis | Exception) -> None:
        job.finish(
            partial(self._on_failure, answer) if isinstance(answer, Exception) else partial(then, answer)
        )

    def _analyse_and_wait(self, job: Job, view: View, seconds: float) -> Analysis:
        with self._asking:
            if not job.is_live:
                raise _CancelledError
            self._worker.analyse(view, seconds, job.answers.put)
        if isinstance(answer := job.answers.get(), Exception):
            raise answer
        return answer
