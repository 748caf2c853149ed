"""The computer player for a window: it thinks in another process, and no call waits for it."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from threading import RLock, Thread
from typing import Any, NamedTuple, TypeAlias

from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.view import View
from parlour.engines import children
from parlour.engines.link import Link
from parlour.engines.messages import Ask, Cancel, Load, Reply, WorkerError, failure
from parlour.search.analysis import Analysis
from parlour.search.compiled import cache
from parlour.search.computer import Computer, value_question
from parlour.search.thinking import Question

Deliver: TypeAlias = Callable[[Analysis | Exception], object]

_RESTARTS = 2


class _Pending(NamedTuple):
    ask: Ask
    game: Game[Any]
    deliver: Deliver
    restarts: int = 0


class Worker:
    """Starts its processes when they are first needed, and again after `close`. Any thread may call it."""

    def __init__(self) -> None:
        self._lock = RLock()
        self._numbers = count()
        self._pending: _Pending | None = None
        self._link: Link | None = None
        #: The kernels that this link's worker has, or will be told to load.
        self._kernels: set[str] = set()
        self._compilers: dict[str, children.Child] = {}

    def prepare(self, game: Game[Any]) -> None:
        """Get ready to play `game`, so that the first question is answered sooner and better."""
        with self._lock, suppress(OSError):  # `think` reports a worker that cannot start
            self._link_for(game)

    def think(
        self, view: View, level: int, seed: int | None, deliver: Deliver, seconds: float | None = None
    ) -> None:
        """Ask for the move of the view's seat, in place of any earlier question.

        Unless this is cancelled first, a background thread calls `deliver` once, with an `Analysis` or with
        an exception whose message is one line.
        """
        self._put(view, lambda: Computer(level, seconds, seed=seed)._question(view), deliver)

    def analyse(self, view: View, seconds: float, deliver: Deliver) -> None:
        """As `think`, but for the value too, even where there is only one move."""
        self._put(view, lambda: value_question(view, seconds), deliver)

    def _put(self, view: View, pose: Callable[[], Question], deliver: Deliver) -> None:
        with self._lock:
            self.cancel()
            try:
                question = pickle.dumps(pose())
            except Exception as error:  # a game's position may refuse to be pickled in any way
                _hand_over(deliver, failure(error))
            else:
                self._ask(_Pending(Ask(next(self._numbers), question), view.game, deliver))

    def cancel(self) -> None:
        """Stop the search and drop its answer, unless that has already been handed over."""
        with self._lock:
            if self._pending and self._link:
                self._link.send(Cancel())
            self._pending = None

    def close(self) -> None:
        """Cancel, and end every process."""
        with self._lock:
            processes = [*self._compilers.values(), *([self._link.process] if self._link else [])]
            self._pending = self._link = None
            self._compilers.clear()
        children.end(*processes)

    # Questions and answers. Apart from the two callbacks, these need the lock to be held.

    def _ask(self, pending: _Pending) -> None:
        self._pending = pending
        try:
            self._link_for(pending.game).send(pending.ask)
        except OSError as error:
            self._finish(pending, failure(error))

    def _finish(self, pending: _Pending, answer: Analysis | Exception) -> None:
        self._pending = None
        _hand_over(pending.deliver, answer)

    def _on_reply(self, reply: Reply) -> None:
        with self._lock:
            if self._pending and self._pending.ask.number == reply.number:
                self._finish(self._pending, reply.answer)

    def _on_exit(self, link: Link) -> None:
        with self._lock:
            if link is not self._link:
                return
            self._link, pending = None, self._pending
            if pending and pending.restarts < _RESTARTS:
                self._ask(pending._replace(restarts=pending.restarts + 1))
            elif pending:
                self._finish(pending, WorkerError(_("The computer cannot move: its process keeps stopping")))

    # Processes.

    def _link_for(self, game: Game[Any]) -> Link:
        if self._link is None:
            self._link = Link(self._on_reply, self._on_exit)
            self._kernels.clear()
        if (kernel := game._kernel) and kernel not in self._kernels:
            self._kernels.add(kernel)
            Thread(target=self._provide, args=(kernel, self._link), daemon=True).start()
        return self._link

    def _provide(self, kernel: str, link: Link) -> None:
        """Have the worker load a kernel, once it is compiled or it is clear that it will not be."""
        if not cache.is_warm(kernel):
            with suppress(OSError):
                self._compile(kernel, link)
        with self._lock:
            if self._link and kernel in self._kernels and kernel not in self._compilers:
                self._link.send(Load(kernel))

    def _compile(self, kernel: str, link: Link) -> None:
        with self._lock:
            if link is not self._link or kernel in self._compilers:
                return
            compiler = self._compilers[kernel] = children.start("parlour.engines.compiler", kernel)
        assert compiler.stdout
        with compiler:
            compiler.stdout.read()  # sleeps until it exits; `wait` would hold a lock that `close` needs
        with self._lock:
            if self._compilers.get(kernel) is compiler:
                del self._compilers[kernel]


def _hand_over(deliver: Deliver, answer: Analysis | Exception) -> None:
    """On a thread of its own, where `deliver` may block, fail or ask the next question."""
    Thread(target=deliver, args=(answer,), daemon=True).start()
