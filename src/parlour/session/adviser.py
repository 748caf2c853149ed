"""Runs the coach's long jobs beside a table, one at a time, without ever making the table wait."""

from collections.abc import Callable, Iterable
from functools import partial
from queue import SimpleQueue
from threading import Lock, Thread
from typing import TypeVar

from parlour.analysis.score import Analyse
from parlour.core.view import View
from parlour.engines.worker import Worker
from parlour.search.analysis import Analysis
from parlour.session.loop import Loop

T = TypeVar("T")
_Answers = SimpleQueue[Analysis | Exception]


class _CancelledError(Exception):
    pass


class Adviser:
    """A job runs on a thread of its own and sleeps while `worker` searches."""

    def __init__(self, loop: Loop, worker: Worker, on_failure: Callable[[Exception], None]) -> None:
        self._loop, self._worker, self._on_failure = loop, worker, on_failure
        self._lock = Lock()
        #: Where the running job waits, which also tells it from those that were cancelled.
        self._answers: _Answers | None = None

    @property
    def busy(self) -> bool:
        return self._answers is not None

    def start(
        self, job: Callable[[Analyse], Iterable[T]], each: Callable[[T], None], done: Callable[[], None]
    ) -> None:
        """Replace any other job. `each` and `done` are called on the loop, and never after a cancel."""
        self.cancel()
        answers = self._answers = _Answers()

        def post(task: Callable[[], None]) -> None:
            self._loop.post(lambda: task() if answers is self._answers else None)

        def finish(then: Callable[[], None]) -> None:
            self._answers = None
            then()

        def run() -> None:
            try:
                for result in job(partial(self._analyse, answers)):
                    post(partial(each, result))
            except _CancelledError:
                return
            except Exception as error:  # a game's rules can fail in any way, and the player is waiting
                post(partial(finish, partial(self._on_failure, error)))
            else:
                post(partial(finish, done))

        Thread(target=run, daemon=True).start()

    def cancel(self) -> None:
        with self._lock:
            if self._answers:
                self._worker.cancel()
                self._answers.put(_CancelledError())
                self._answers = None

    def _analyse(self, answers: _Answers, view: View, seconds: float) -> Analysis:
        with self._lock:
            if answers is not self._answers:
                raise _CancelledError
            self._worker.analyse(view, seconds, answers.put)
        if isinstance(answer := answers.get(), Exception):
            raise answer
        return answer
