"""Text mode at a network table, where news can come at any moment."""

import time
from concurrent.futures import Future
from threading import Thread

from parlour.core.errors import ParlourError
from parlour.core.language import _
from parlour.net.client.table import RemoteTable
from parlour.net.protocol import NetworkError
from parlour.table.loop import PlainLoop
from parlour.text.commands import NO, YES, obey
from parlour.text.session import Session

#: At the end of its input, a pipe waits so long for a friend or a server that has gone.
_PATIENCE = 15.0


class Conversation:
    """A person may type at any time. A pipe is read only when the table waits for this player."""

    def __init__(self, session: Session, loop: PlainLoop) -> None:
        self._session, self._loop, self._terminal = session, loop, session.terminal
        self._question = ""
        self._last_in_company = time.monotonic()

    @property
    def _table(self) -> RemoteTable:
        assert isinstance(self._session.table, RemoteTable)
        return self._session.table

    def hold(self) -> None:
        """Until the player leaves, or moves to a table on this machine. Raises `NetworkError`."""
        session = self._session
        while isinstance(session.table, RemoteTable) and not session.leaving:
            if (line := self._next_line()) is None:
                session.leaving = True
                if self._table.visit.unanswered and not self._table.connected:
                    raise NetworkError("unreachable", _("The server has not confirmed your last move"))
            else:
                self._obey(line)

    def _next_line(self) -> str | None:
        line = Future[str | None]()

        def read() -> None:
            line.set_result(self._terminal.read(aside=True))
            self._loop.post(lambda: None)

        Thread(target=read, daemon=True).start()
        self._loop.run_while(lambda: self._waits(line))
        return line.result()

    def _waits(self, line: Future[str | None]) -> bool:
        table = self._table
        if table.dismissal:
            raise NetworkError("dismissed", table.dismissal)
        if table.question != self._question and (question := table.question):
            self._terminal.say(_("{question}. Type yes to agree, or no.").format(question=question))
        self._question = table.question
        if table.connected and all(player.present for player in filter(None, table.state.players)):
            self._last_in_company = time.monotonic()
        if not line.done():
            return True
        if self._terminal.typed:
            return table.busy and table.connected
        deserted = line.result() is None and time.monotonic() - self._last_in_company > _PATIENCE
        return not (deserted or self._is_awaited())

    def _is_awaited(self) -> bool:
        table = self._table
        if table.busy or table.state.offer:
            return not table.busy and bool(table.question)
        return table.human_to_move is not None or bool(table.state.outcome) or table.match.can_redo

    def _obey(self, line: str) -> None:
        table, offer = self._table, self._table.state.offer
        if offer and table.question and not self._session.is_move(line):
            if line.lower() in (*YES, offer.what):
                return table.answer(True)
            if line.lower() in NO:
                return table.answer(False)
        if table.question and not self._terminal.typed and line.lower() not in ("quit", "exit"):
            self._terminal.unread(line)  # a script that did not expect the offer plays on
            return table.answer(False)
        try:
            obey(self._session, line)
        except ParlourError as error:
            self._terminal.say(str(error))
        return None
