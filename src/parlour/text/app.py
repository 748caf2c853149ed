"""Text mode from start to end."""

from collections.abc import Callable
from contextlib import closing

from parlour.core.errors import ParlourError
from parlour.core.language import _
from parlour.core.options import whole_number
from parlour.core.registry import catalogue, find_game
from parlour.net.client.table import RemoteTable
from parlour.table.house import House
from parlour.table.loop import PlainLoop
from parlour.table.table import Table
from parlour.text.columns import in_columns
from parlour.text.commands import obey
from parlour.text.network import Conversation
from parlour.text.session import Session
from parlour.text.terminal import Terminal, warn


def run(first: Callable[[House], Table] | None = None) -> int:
    """Play at the table that `first` gives, or else ask which game. `first` may raise `ParlourError`."""
    loop, terminal = PlainLoop(), Terminal()
    with closing(House(loop, warn)) as house:
        if table := first(house) if first else _choose(house, terminal):
            session = Session(house, terminal, table)
            try:
                session.begin()
                _converse(session, loop)
            finally:
                session.table.close()
    return 0


def _converse(session: Session, loop: PlainLoop) -> None:
    terminal = session.terminal
    while not session.leaving:
        if isinstance(session.table, RemoteTable):
            Conversation(session, loop).hold()
            continue
        loop.run_while(lambda: session.table.busy)
        table = session.table
        if table.match.outcome and not table.sitting.humans and not terminal.has_input():
            return
        try:
            with terminal.waiting_at_most(_time_left(table)):
                line = terminal.read(_("(hidden) > ") if session.is_secret else "> ", session.is_secret)
            if line is None:
                return
            obey(session, line)
        except TimeoutError:
            loop.run_while(lambda: _time_left(session.table) is not None)  # until the table sees the flag
        except ParlourError as error:
            terminal.say(str(error))


def _time_left(table: Table) -> float | None:
    clocks = table.sitting.clocks
    return clocks.left(clocks.running) if clocks and clocks.running is not None else None


def _choose(house: House, terminal: Terminal) -> Table | None:
    games = dict(enumerate(catalogue().values(), 1))
    terminal.say(*in_columns([(f"{number}.", game.name, game.summary) for number, game in games.items()]))
    terminal.say(_("Which game? Type its number or its name."))
    while (line := terminal.read()) and line.lower() not in ("quit", "exit"):
        named = (game for game in games.values() if game.name.casefold() == line.casefold())
        try:
            return house.resume(games.get(whole_number(line) or 0) or next(named, None) or find_game(line))
        except ParlourError as error:
            terminal.say(str(error))
    return None
