"""Another program as a player."""

import os
import shlex
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from queue import Empty, Queue
from subprocess import DEVNULL, PIPE, Popen
from threading import TIMEOUT_MAX, Thread
from time import monotonic

from parlour.core.errors import MoveError, quote
from parlour.core.files import cause_of, one_line
from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.match import Match
from parlour.search.protocol import EngineError, EngineProtocol, protocols

_LONGEST_LINE = 2**16
_MOST_LINES = 1_000  # that may wait to be read; a program that says more is held up
_GOODBYE = 0.5


class Program:
    """A `Connection` to a program, which must answer within `patience` seconds of what was last sent."""

    def __init__(self, command: str, patience: float) -> None:
        self._patience, self._due = patience, monotonic()
        self._heard: Queue[bytes] = Queue(_MOST_LINES)
        try:
            words = command if sys.platform == "win32" else shlex.split(command) or [""]
            self._process = Popen(words, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, start_new_session=True)
        except (OSError, ValueError) as error:
            raise EngineError(_("it cannot be started: {cause}").format(cause=cause_of(error))) from None
        self._reader = Thread(target=self._read, daemon=True)
        self._reader.start()
        assert self._process.stdin
        # A program that has hung may not read, so another thread writes. The reader reports a death.
        self._input, self._writer = self._process.stdin, ThreadPoolExecutor(1)

    def send(self, text: str) -> None:
        self._due = monotonic() + self._patience
        self._writer.submit(os.write, self._input.fileno(), f"{text}\n".encode())

    def receive(self) -> str:
        with suppress(Empty):
            if (wait := self._due - monotonic()) > 0:
                if text := self._heard.get(timeout=min(wait, TIMEOUT_MAX)):
                    return text.decode(errors="replace")
                raise EngineError(_("it has stopped"))
        raise EngineError(_("it has not answered for {seconds:g} s").format(seconds=self._patience))

    def close(self) -> None:
        """Ask it to quit, and then end it with any process that it has started."""
        self.send("quit")
        self._writer.submit(self._input.close)
        self._reader.join(_GOODBYE)
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            while text := pipe.readline(_LONGEST_LINE):
                self._heard.put(text)
        self._heard.put(b"")


class ExternalEngine:
    """`command` may begin with a protocol's name and a colon; if not, the program is tried out first."""

    def __init__(self, game: Game, command: str, depth: int, patience: float, seconds: float = 1.0) -> None:
        self._name = one_line(command)
        known = protocols(game)
        prefix, _colon, rest = command.partition(":")
        try:
            if protocol := known.get(prefix.strip().lower()):
                command = rest
            else:
                protocol = _spoken_by(command, list(known.values()), patience)
            self._program = Program(command, patience)
        except EngineError as error:
            raise self._fault(error) from None
        self._client = protocol.client(self._program, depth, seconds)

    def choose(self, match: Match, seat: int | None = None) -> str:
        """A legal move. Raises `EngineError`."""
        try:
            move = self._client.ask(match)
            return match.game.read_move(match.state, move, match.mover(seat))
        except MoveError as error:
            raise self._fault(_("it played {move}: {cause}").format(move=quote(move), cause=error)) from None
        except EngineError as error:
            raise self._fault(error) from None

    def close(self) -> None:
        self._program.close()

    def _fault(self, cause: object) -> EngineError:
        return EngineError(_("The engine '{name}' failed: {cause}").format(name=self._name, cause=cause))


def _spoken_by(command: str, known: list[EngineProtocol], patience: float) -> EngineProtocol:
    with closing(Program(command, patience)) as program:
        program.send("\n".join(protocol.client.hello for protocol in known))
        while True:
            text = program.receive()
            for protocol in known:
                if text.split() == protocol.client.greeting.split():
                    return protocol
