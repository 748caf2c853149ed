"""Text mode at a network table, where an update can come at any moment."""

import time
from concurrent.futures import Future
from threading import Thread

from parlour.core.language import _
from parlour.engines.jobs import PlainLoop
from parlour.net.client.session import NetworkSession
from parlour.net.protocol import NetworkError
from parlour.text.commands import obey
from parlour.text.console import Console

#: At the end of its input, a pipe waits so long for a friend or a server that has gone.
_PATIENCE = 15.0


class Conversation:
    """A person may type at any time. A pipe is read only when the table waits for this player."""

    def __init__(self, console: Console, loop: PlainLoop) -> None:
        self._console, self._loop, self._terminal = console, loop, console.terminal
        self._last_in_company = time.monotonic()

    @property
    def _session(self) -> NetworkSession:
        assert isinstance(self._console.session, NetworkSession)
        return self._console.session

    def hold(self) -> None:
        """Until the player leaves, or moves to a table on this machine. Raises `NetworkError`."""
        console = self._console
        while isinstance(console.session, NetworkSession) and not console.leaving:
            if (line := self._next_line()) is None:
                console.leaving = True
                if self._session.visit.unanswered and self._session.trouble:
                    raise NetworkError("unreachable", _("The server has not confirmed your last move"))
            else:
                obey(console, line)

    def _next_line(self) -> str | None:
        line = Future[str | None]()

        def read() -> None:
            line.set_result(self._terminal.read(aside=True))
            self._loop.post(lambda: None)

        Thread(target=read, daemon=True).start()
        self._loop.run_while(lambda: self._waits(line))
        return line.result()

    def _waits(self, line: Future[str | None]) -> bool:
        session = self._session
        if session.is_dismissed:
            raise NetworkError("dismissed", session.trouble)
        if not session.trouble and all(player.present or player.name is None for player in session.players):
            self._last_in_company = time.monotonic()
        if not line.done():
            return True
        if self._terminal.typed:
            return session.busy and not session.trouble
        deserted = line.result() is None and time.monotonic() - self._last_in_company > _PATIENCE
        return not (deserted or self._is_awaited())

    def _is_awaited(self) -> bool:
        session = self._session
        if session.busy or session.state.offer:
            return not session.busy and bool(session.view.question)
        return session.human_to_move is not None or bool(session.state.outcome) or session.match.can_redo
