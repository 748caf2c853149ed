"""A server on a thread, inside a program that has other things to do."""

import asyncio
import threading
from concurrent.futures import Future
from contextlib import AbstractAsyncContextManager


class Background:
    def __init__(self, server: AbstractAsyncContextManager[int]) -> None:
        """Waits until `server`, which `serving` has made, listens. Raises `NetworkError`."""
        self._stop = Future[None]()
        started = Future[int]()
        self._thread = threading.Thread(
            target=lambda: asyncio.run(self._serve(server, started)), name="server", daemon=True
        )
        self._thread.start()
        self.port = started.result()

    def close(self) -> None:
        if not self._stop.done():
            self._stop.set_result(None)
        self._thread.join()

    async def _serve(self, server: AbstractAsyncContextManager[int], started: Future[int]) -> None:
        try:
            async with server as port:
                started.set_result(port)
                await asyncio.wrap_future(self._stop)
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)
