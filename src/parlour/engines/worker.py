"""The computer player for a window: it thinks in another process, and no call waits for it."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from queue import SimpleQueue
from subprocess import Popen, TimeoutExpired
from threading import RLock, Thread
from typing import Any, NamedTuple, TypeAlias

from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.view import View
from parlour.engines import children
from parlour.engines.children import WorkerError, failure
from parlour.search.analysis import Analysis
from parlour.search.budget import Limits
from parlour.search.computer import Computer

Deliver: TypeAlias = Callable[[Analysis | Exception], object]
_Outbox: TypeAlias = SimpleQueue[tuple[int, bytes] | None]

_RESTARTS = 2
_LONGEST_WAIT = 0.1


class _Pending(NamedTuple):
    number: int
    request: bytes
    deliver: Deliver
    restarts: int = 0


class Worker:
    """Starts its process when it is first needed, and again after `close`. Any thread may call it."""

    def __init__(self) -> None:
        self._lock = RLock()
        self._numbers = count()
        self._pending: _Pending | None = None
        self._process: Popen[bytes] | None = None

    def prepare(self, game: Game[Any]) -> None:
        """Get ready to play `game`, so that the first search starts sooner and is the compiled one."""
        with self._lock, suppress(Exception):  # a search reports whatever is wrong
            self._send(-1, pickle.dumps(game))

    def think(
        self, view: View, level: int, seed: int | None, deliver: Deliver, seconds: float | None = None
    ) -> None:
        """Ask for the move of the view's seat, in place of any earlier question.

        Unless this is cancelled first, a background thread calls `deliver` once, with an `Analysis` or with
        an exception whose message is one line.
        """
        self._put(view, lambda: Computer(level, seconds, seed=seed)._limits(), deliver)

    def analyse(self, view: View, seconds: float, deliver: Deliver) -> None:
        """As `think`, but for the value too, even where there is only one move."""
        self._put(view, lambda: Limits(seconds=seconds), deliver)

    def cancel(self) -> None:
        """Stop the search and drop its answer, unless that has already been handed over."""
        with self._lock:
            if self._pending and self._process:
                self._send(-1, pickle.dumps(None))
            self._pending = None

    def close(self) -> None:
        """Cancel, and kill the process: it holds nothing that is worth saving."""
        with self._lock:
            process, self._process, self._pending = self._process, None, None
        if process:
            process.kill()
            with suppress(TimeoutExpired):
                process.wait(_LONGEST_WAIT)

    def _put(self, view: View, limits: Callable[[], Limits], deliver: Deliver) -> None:
        with self._lock:
            self.cancel()
            try:
                self._ask(_Pending(next(self._numbers), pickle.dumps((view, limits())), deliver))
            except Exception as error:  # a game's position may refuse to be pickled in any way
                self._finish(deliver, failure(error))

    def _ask(self, pending: _Pending) -> None:
        self._pending = pending
        try:
            self._send(pending.number, pending.request)
        except OSError as error:
            self._finish(pending.deliver, failure(error))

    def _finish(self, deliver: Deliver, answer: Analysis | Exception) -> None:
        self._pending = None
        Thread(target=deliver, args=(answer,), daemon=True).start()

    def _send(self, number: int, request: bytes) -> None:
        if self._process is None:
            self._process, self._outbox = children.start(), _Outbox()
            for task in self._write, self._read:
                Thread(target=task, args=(self._process, self._outbox), daemon=True).start()
        self._outbox.put((number, request))

    def _write(self, process: Popen[bytes], outbox: _Outbox) -> None:
        assert process.stdin
        with suppress(OSError), process.stdin as pipe:  # the reader reports a death
            while message := outbox.get():
                children.send(pipe, *message)

    def _read(self, process: Popen[bytes], outbox: _Outbox) -> None:
        assert process.stdout
        with process.stdout as pipe:
            for number, answer in children.received(pipe):
                with self._lock:
                    if isinstance(answer, list):
                        if self._pending and self._pending.number == number:
                            best = answer[0]
                    elif self._pending and self._pending.number == number:
                        self._finish(self._pending.deliver, answer or best)
        outbox.put(None)
        process.kill()
        process.wait()
        with self._lock:
            if process is not self._process:
                return
            self._process, pending = None, self._pending
            if pending and pending.restarts < _RESTARTS:
                self._ask(pending._replace(restarts=pending.restarts + 1))
            elif pending:
                error = WorkerError(_("The computer cannot move: its process keeps stopping"))
                self._finish(pending.deliver, error)
