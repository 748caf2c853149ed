"""The worker process, which searches for the window. Given a kernel's name, it only compiles that.

A request is a game to get ready for, a view and limits to search, or None to stop. A search is answered
by each item of its stream and then None, or by a `WorkerError`.
"""

import os
import pickle
import sys
import warnings
from contextlib import suppress
from threading import Event, Lock, Thread
from time import monotonic
from typing import IO

import psutil

from parlour.core.game import Game
from parlour.core.view import View
from parlour.engines import children
from parlour.search.budget import Budget, Limits
from parlour.search.compiled import CompiledSearch, cache
from parlour.search.thinking import load_kernel, stream

#: How long a search waits for a kernel that only has to be read from the cache.
_PATIENCE = 2.0


class _Loader(Thread):
    """Has a kernel compiled by another process if need be, and loads it."""

    def __init__(self, kernel: str) -> None:
        super().__init__(daemon=True)
        self._kernel, self._due, self._wait_is_over = kernel, monotonic() + _PATIENCE, Event()
        self._search: CompiledSearch | None = None
        self.start()

    def run(self) -> None:
        if not cache.is_warm(self._kernel):
            self._wait_is_over.set()
            with suppress(OSError), children.start(self._kernel) as compiler:
                compiler.wait()
        try:
            self._search = load_kernel(self._kernel)
        except Exception as error:  # the plain search can play on, whatever went wrong
            warnings.warn(f"The kernel {self._kernel} cannot be loaded: {error}", stacklevel=1)
        self._wait_is_over.set()

    def result(self) -> CompiledSearch | None:
        self._wait_is_over.wait(self._due - monotonic())
        return self._search


class _Server:
    """Its own thread only listens, so it always hears a cancel or the parent's end."""

    def __init__(self, to_parent: IO[bytes]) -> None:
        self._to_parent, self._sending, self._budget = to_parent, Lock(), Budget()
        self._loaders: dict[str, _Loader] = {}

    def handle(self, number: int, pickled: bytes) -> None:
        try:
            # This imports the game before other threads need it. Two that import a package can deadlock.
            request = pickle.loads(pickled)
            if isinstance(request, Game):
                self._prepare(request._kernel)
                return
            self._budget.stop()
            if request:
                self._prepare(request[0].game._kernel)
                self._budget = Budget()
                Thread(target=self._search, args=(number, *request, self._budget), daemon=True).start()
        except Exception as error:  # a plug-in may fail to be imported in any way
            self._send(number, children.failure(error))

    def _prepare(self, kernel: str | None) -> None:
        if kernel and kernel not in self._loaders:
            self._loaders[kernel] = _Loader(kernel)

    def _search(self, number: int, view: View, limits: Limits, budget: Budget) -> None:
        try:
            for lines in stream(view, limits, budget, lambda kernel: self._loaders[kernel].result()):
                self._send(number, lines)
            self._send(number, None)
        except BaseException as error:  # a game's rules can fail in any way, and the window is waiting
            self._send(number, children.failure(error))

    def _send(self, number: int, answer: object) -> None:
        with self._sending, suppress(OSError):
            children.send(self._to_parent, number, answer)


def _compile(kernel: str) -> None:
    with suppress(psutil.Error):  # run only when the window and the worker have nothing to do
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    with suppress(Exception):  # the worker tries for itself, and reports what goes wrong
        from parlour.search.compiled.engine import load_cached  # slow, so only now that the parent is watched

        load_cached(kernel)
    os._exit(0)


def main() -> None:
    # The pipes are put out of reach of a game's `input` and `print`.
    from_parent, server = os.fdopen(os.dup(0), "rb"), _Server(os.fdopen(os.dup(1), "wb"))
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    sys.stdout = sys.stderr
    for kernel in sys.argv[1:]:
        Thread(target=_compile, args=(kernel,), daemon=True).start()
    for number, pickled in children.received(from_parent):
        server.handle(number, pickled)
    os._exit(0)  # without waiting for a search to unwind


if __name__ == "__main__":
    main()
