"""The ways to a network table. Each waits for the server, on any thread, and raises `ParlourError`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from filelock import FileLock

from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.registry import find_game
from parlour.net.client.line import Line
from parlour.net.client.tickets import Ticket, tickets
from parlour.net.client.visit import Visit
from parlour.net.links import Link
from parlour.net.protocol import (
    VERSION,
    Ack,
    Error,
    Hello,
    Join,
    NetworkError,
    Open,
    Report,
    Seat,
    Sit,
    Welcome,
    new_token,
)


def open_table(
    server: str, game: Game[Any], name: str, seat: Seat = 0, clock: str = "", *, hosted: bool = False
) -> Visit:
    ticket = Ticket(server, "", new_token(), hosted)
    hello = Open(VERSION, ticket.token, game.id, dict(game.options), name, seat, clock)
    with _visiting(ticket, ticket.claim(), hello) as visit:
        return visit


def join(link: Link, name: str, *, watch: bool = False) -> Visit:
    """Go back to one's own seat, or else take the free one, or else watch."""
    for ticket in tickets():
        if ticket.link == link and not watch and (claim := ticket.claim()):
            break
    else:
        ticket = Ticket(*link, new_token())
        claim = None if watch else ticket.claim()
    with _visiting(ticket, claim, Join(VERSION, ticket.token, link.table)) as visit:
        state = visit.welcome.state
        if not watch and visit.welcome.seat is None and None in state.players and not state.outcome:
            visit.write_ticket()  # first, so that the seat is not lost with the answer
            visit.line.send(Sit(name))
            _wait_for_seat(visit)
        return visit


def return_to(ticket: Ticket) -> Visit | None:
    """None if another window is there."""
    if not (claim := ticket.claim()):
        return None
    with _visiting(ticket, claim, Join(VERSION, ticket.token, ticket.table)) as visit:
        return visit


@contextmanager
def _visiting(ticket: Ticket, claim: FileLock | None, hello: Hello) -> Iterator[Visit]:
    line = Line(ticket.server, hello)
    try:
        welcome = line.next_report()
        if isinstance(welcome, Error):
            raise NetworkError(welcome.code, welcome.text)
        if not isinstance(welcome, Welcome):
            raise NetworkError("malformed", _("The server did not begin with a welcome"))
        ticket.table = welcome.table
        # Before a seat is taken, or a game that is not installed here would block it.
        game = find_game(welcome.game).with_options(None, **welcome.options)
        visit = Visit(line, ticket, claim, game, welcome)
        yield visit
        if visit.welcome.seat is None:
            ticket.discard()
        else:
            visit.write_ticket()
    except BaseException as error:
        line.close()
        if claim:
            claim.release()
        if not ticket.updated or getattr(error, "code", "") == "no-table":
            ticket.discard()
        raise


def _wait_for_seat(visit: Visit) -> None:
    """Reports that follow the last welcome are put back for the table."""
    later: list[Report | None] = []
    while True:
        report = visit.line.next_report()
        if isinstance(report, Welcome):
            visit.welcome, later = report, []
        elif isinstance(report, Error) and report.code != "taken":
            raise NetworkError(report.code, report.text)
        elif isinstance(report, Error | Ack):
            visit.line.reports.extendleft(reversed(later))
            return
        else:
            later.append(report)
