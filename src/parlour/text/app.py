"""Text mode from start to end."""

from collections.abc import Callable
from contextlib import closing

from parlour.core.errors import ParlourError
from parlour.core.language import _
from parlour.core.options import whole_number
from parlour.core.registry import catalogue, find_game
from parlour.engines.jobs import PlainLoop
from parlour.net.client.session import NetworkSession
from parlour.session.factory import SessionFactory
from parlour.session.session import Session
from parlour.text.columns import in_columns
from parlour.text.commands import obey
from parlour.text.console import Console
from parlour.text.network import Conversation
from parlour.text.terminal import Terminal, warn


def run(first: Callable[[SessionFactory], Session] | None = None) -> int:
    """Play the session that `first` gives, or else ask which game. `first` may raise `ParlourError`."""
    loop, terminal = PlainLoop(), Terminal()
    with closing(SessionFactory(loop, warn)) as factory:
        if session := first(factory) if first else _choose(factory, terminal):
            console = Console(factory, terminal, session)
            try:
                console.begin()
                _converse(console, loop)
            finally:
                console.session.close()
    return 0


def _converse(console: Console, loop: PlainLoop) -> None:
    terminal = console.terminal
    while not console.leaving:
        if isinstance(console.session, NetworkSession):
            Conversation(console, loop).hold()
            continue
        loop.run_while(lambda: console.session.busy)
        session = console.session
        if session.match.outcome and not session.humans and not terminal.has_input():
            return
        try:
            with terminal.waiting_at_most(_time_left(session)):
                line = terminal.read(
                    _("(hidden) > ") if session.view.is_secret else "> ", session.view.is_secret
                )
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
