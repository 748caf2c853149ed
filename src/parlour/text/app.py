"""Text mode from start to end: lines are read and obeyed until the player leaves."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing
from threading import Thread

from parlour.core.errors import ParlourError
from parlour.core.language import _
from parlour.core.options import whole_number
from parlour.core.registry import catalogue, find_game
from parlour.engines.jobs import PlainLoop
from parlour.net.client.session import NetworkSession
from parlour.net.protocol import NetworkError
from parlour.session.factory import SessionFactory
from parlour.session.session import Session
from parlour.text.commands import obey
from parlour.text.console import Console
from parlour.text.terminal import Terminal, in_columns, warn


def run(first: Callable[[SessionFactory], Session | None]) -> int:
    """Play the session that `first` gives, or else ask which game. `first` may raise `ParlourError`."""
    loop, terminal = PlainLoop(), Terminal()
    with closing(SessionFactory(loop, warn)) as factory:
        if session := first(factory) or _choose(factory, terminal):
            console = Console(factory, terminal, session)
            try:
                console.begin()
                _read_and_obey(console, loop)
            finally:
                console.session.close()
    return 0


def _read_and_obey(console: Console, loop: PlainLoop) -> None:
    terminal = console.terminal
    while not console.leaving:
        if isinstance(console.session, NetworkSession):
            NetworkInput(console, loop).obey_all()
            continue
        loop.run_while(lambda: console.session.busy)
        session = console.session
        if session.match.outcome and not session.humans and not terminal.has_input():
            return
        try:
            with terminal.waiting_at_most(_time_left(session)):
                line = terminal.read(session.view.is_secret)
            if line is None:
                return
            obey(console, line)
        except TimeoutError:
            loop.run_while(lambda: _time_left(console.session) is not None)  # until the referee sees the flag


def _time_left(session: Session) -> float | None:
    return session.state.seconds_to_flag(session.now())


def _choose(factory: SessionFactory, terminal: Terminal) -> Session | None:
    games = dict(enumerate(catalogue().values(), 1))
    terminal.say(*in_columns([(f"{number}.", game.name, game.summary) for number, game in games.items()]))
    terminal.say(_("Which game? Type its number or its name."))
    while (line := terminal.read()) and line.lower() not in ("quit", "exit"):
        named = (game for game in games.values() if game.name.casefold() == line.casefold())
        try:
            return factory.resume(games.get(whole_number(line) or 0) or next(named, None) or find_game(line))
        except ParlourError as error:
            terminal.say(str(error))
    return None


#: At the end of its input, a pipe waits so long for a friend or a server that has gone.
_PATIENCE = 15.0


class NetworkInput:
    """In a network game a person may type at any time. A pipe is read only when its move is awaited."""

    def __init__(self, console: Console, loop: PlainLoop) -> None:
        self._console, self._loop, self._terminal = console, loop, console.terminal
        self._all_present_at = time.monotonic()

    @property
    def _session(self) -> NetworkSession:
        assert isinstance(self._console.session, NetworkSession)
        return self._console.session

    def obey_all(self) -> None:
        """Until the player leaves, or moves to a game on this machine. Raises `NetworkError`."""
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
            self._all_present_at = time.monotonic()
        if not line.done():
            return True
        if self._terminal.typed:
            return session.busy and not session.trouble
        gave_up = line.result() is None and time.monotonic() - self._all_present_at > _PATIENCE
        return not (gave_up or self._is_awaited())

    def _is_awaited(self) -> bool:
        session = self._session
        if session.busy or session.state.offer:
            return not session.busy and bool(session.view.question)
        return session.human_to_move is not None or bool(session.state.outcome) or session.match.can_redo
