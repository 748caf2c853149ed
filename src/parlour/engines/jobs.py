"""Work that goes on beside a game, and whose results are dropped once nobody wants them."""

import heapq
import time
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial
from itertools import count
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Protocol, TypeAlias, TypeVar

from parlour.core.game import View
from parlour.engines.worker import Inbox, Worker
from parlour.search.analysis import Analysis, Stream, final
from parlour.search.budget import Limits

T = TypeVar("T")
Task: TypeAlias = Callable[[], None]


def _nothing(*_results: object) -> None:
    pass


class Loop(Protocol):
    """An event loop. A session does everything on its thread."""

    def post(self, task: Task, delay: float = 0) -> None:
        """Run `task` on the loop's thread after `delay` seconds. Any thread may call this."""


class PlainLoop:
    """The loop of a front end that has none of its own."""

    _LONGEST_WAIT = 0.25  # Windows does not deliver Ctrl-C during a wait

    def __init__(self) -> None:
        self._posted: SimpleQueue[tuple[float, int, Task]] = SimpleQueue()
        self._waiting: list[tuple[float, int, Task]] = []
        self._order = count()

    def post(self, task: Task, delay: float = 0) -> None:
        self._posted.put((time.monotonic() + delay, next(self._order), task))

    def run_while(self, busy: Callable[[], bool]) -> None:
        while busy():
            wait = self._waiting[0][0] - time.monotonic() if self._waiting else self._LONGEST_WAIT
            if wait <= 0:
                heapq.heappop(self._waiting)[2]()
                continue
            with suppress(Empty):
                heapq.heappush(self._waiting, self._posted.get(timeout=min(wait, self._LONGEST_WAIT)))


class Job:
    """Passes results to a loop until it is finished or cancelled."""

    def __init__(self, loop: Loop, worker: Worker) -> None:
        self._loop, self._worker, self._inbox = loop, worker, Inbox()
        self.is_live = True

    def search(self, view: View, limits: Limits) -> Stream:
        """The worker's answers, for the job's own thread to wait for. Raises `CancelledError`."""
        return self._worker.search(view, limits, self._inbox)

    def post(self, task: Task, delay: float = 0, stale: Task = _nothing) -> None:
        """Run `task` on the loop, or `stale` in its place if the job has ended by then."""
        self._loop.post(lambda: task() if self.is_live else stale(), delay)

    def finish(self, task: Task, delay: float = 0) -> None:
        def last() -> None:
            self.is_live = False
            task()

        self.post(last, delay)

    def cancel(self) -> None:
        self.is_live = False
        self._inbox.put(CancelledError())


class Runner:
    """Each job cancels the one before. Callbacks run on the loop, never after a cancel."""

    def __init__(self, loop: Loop, worker: Worker, on_failure: Callable[[Exception], None]) -> None:
        self._loop, self._worker, self._on_failure = loop, worker, on_failure
        self._job: Job | None = None

    @property
    def busy(self) -> bool:
        return bool(self._job and self._job.is_live)

    def wait(self, seconds: float, then: Task) -> None:
        self._start().finish(then, seconds)

    def think(self, view: View, limits: Limits, then: Callable[[Analysis], None]) -> None:
        """`then` gets the best move of a search's last answer."""
        self._spawn(lambda job: job.finish(partial(then, final(job.search(view, limits)))))

    def stream(
        self, view: View, limits: Limits, each: Callable[[list[Analysis]], None], done: Task = _nothing
    ) -> None:
        """`each` gets every better answer. Without `limits.seconds` it goes on until solved or cancelled."""
        self.run(lambda job: job.search(view, limits), each, done)

    def run(
        self,
        work: Callable[[Job], Iterable[T]],
        each: Callable[[T], None],
        done: Task = _nothing,
        stale: Callable[[T], None] = _nothing,
    ) -> None:
        """Run `work` on a thread. `each` gets its results, and `stale` those that come after a cancel."""

        def pass_on(job: Job) -> None:
            for result in work(job):
                job.post(partial(each, result), stale=partial(stale, result))
            job.finish(done)

        self._spawn(pass_on)

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()

    def _start(self) -> Job:
        self.cancel()
        self._job = Job(self._loop, self._worker)
        return self._job

    def _spawn(self, work: Callable[[Job], None]) -> None:
        def guarded(job: Job) -> None:
            try:
                work(job)
            except CancelledError:  # also when the worker is closed
                job.cancel()
            except Exception as error:  # a game's rules can fail in any way, and the player is waiting
                job.finish(partial(self._on_failure, error))

        Thread(target=guarded, args=(self._start(),), daemon=True).start()
