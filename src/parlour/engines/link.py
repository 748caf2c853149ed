"""The window's end of the pipes to one worker process."""

from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

from parlour.engines import children
from parlour.engines.messages import Message, Reply, receive, send


class Link:
    """Starts a worker, or raises `OSError`. A thread sleeps on each pipe, so no caller ever waits for one."""

    def __init__(self, on_reply: Callable[[Reply], None], on_exit: Callable[["Link"], None]) -> None:
        self.process = children.start("parlour.engines.worker_process")
        self._outbox: SimpleQueue[Message | None] = SimpleQueue()
        Thread(target=self._write, daemon=True).start()
        Thread(target=self._read, args=(on_reply, on_exit), daemon=True).start()

    def send(self, message: Message) -> None:
        self._outbox.put(message)

    def _write(self) -> None:
        assert self.process.stdin
        with suppress(OSError), self.process.stdin as pipe:  # the reader reports a death
            while message := self._outbox.get():
                send(pipe, message)

    def _read(self, on_reply: Callable[[Reply], None], on_exit: Callable[["Link"], None]) -> None:
        assert self.process.stdout
        with self.process.stdout as pipe:
            while isinstance(reply := receive(pipe), Reply):
                on_reply(reply)
        self._outbox.put(None)
        self.process.kill()
        self.process.wait()
        on_exit(self)
