"""The worker process. Its main thread only listens, so it always hears a cancel or the parent's end."""

import os
import pickle
import warnings
from contextlib import suppress
from threading import Lock, Thread
from time import monotonic
from typing import IO, TYPE_CHECKING

from parlour.engines import children
from parlour.engines.messages import Ask, Load, Reply, failure, receive, send
from parlour.search.budget import Stop
from parlour.search.compiled import cache
from parlour.search.solo import SoloSearch
from parlour.search.thinking import answer, wait_for_engine

if TYPE_CHECKING:
    from parlour.search.compiled.engine import Engine

#: How long a question waits for a kernel that only has to be read from the cache.
_PATIENCE = 2.0


class _Loader(Thread):
    """Fetches one engine in the background. With no cache to write to, that means compiling it here."""

    def __init__(self, kernel: str) -> None:
        super().__init__(daemon=True)
        self._kernel = kernel
        self._engine: Engine | SoloSearch | None = None
        self._due = monotonic() + (_PATIENCE if cache.is_warm(kernel) else 0)
        self.start()

    def run(self) -> None:
        try:
            self._engine = wait_for_engine(self._kernel)
        except Exception as error:  # the plain search can play on, whatever went wrong
            warnings.warn(f"The kernel {self._kernel} cannot be loaded: {error}", stacklevel=1)

    def engine(self) -> "Engine | SoloSearch | None":
        self.join(max(0, self._due - monotonic()))
        return self._engine


class _Thinker:
    def __init__(self, to_parent: IO[bytes]) -> None:
        self._to_parent = to_parent
        self._loaders: dict[str, _Loader] = {}
        self._loading, self._sending = Lock(), Lock()

    def listen(self, from_parent: IO[bytes]) -> None:
        stop = Stop()
        while message := receive(from_parent):
            if isinstance(message, Load):
                self._loader(message.kernel)
                continue
            stop.set()
            if isinstance(message, Ask):
                stop = Stop()
                Thread(target=self._reply, args=(message, stop), daemon=True).start()

    def _reply(self, ask: Ask, stop: Stop) -> None:
        try:
            reply = Reply(ask.number, answer(pickle.loads(ask.question), self._engine, stop))
        except BaseException as error:  # a game's rules can fail in any way, and the window is waiting
            reply = Reply(ask.number, failure(error))
        with self._sending, suppress(OSError):
            send(self._to_parent, reply)

    def _engine(self, kernel: str) -> "Engine | SoloSearch | None":
        if kernel in self._loaders or cache.is_warm(kernel):
            return self._loader(kernel).engine()
        return None

    def _loader(self, kernel: str) -> _Loader:
        with self._loading:
            if kernel not in self._loaders:
                self._loaders[kernel] = _Loader(kernel)
            return self._loaders[kernel]


def main() -> None:
    from_parent, to_parent = children.take_pipes()
    _Thinker(to_parent).listen(from_parent)
    os._exit(0)  # without waiting for a search to unwind


if __name__ == "__main__":
    main()
