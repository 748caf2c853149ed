"""The ways to a network table. Each waits for the server, on any thread, and raises `ParlourError`."""

from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock

from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.registry import find_game
from parlour.net.client.seats import SeatToken, Visit, seat_tokens
from parlour.net.client.socket import Socket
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
    players_for,
)


def open_table(
    server: str, game: Game, name: str, seat: Seat = 0, clock: str = "", *, hosted: bool = False
) -> Visit:
    seat_token = SeatToken(server, "", new_token(), hosted)
    hello = Open(VERSION, seat_token.token, game.id, dict(game.options), name, seat, clock)
    with _visiting(seat_token, seat_token.claim(), hello) as visit:
        return visit


def join(link: Link, name: str, *, watch: bool = False) -> Visit:
    """Go back to one's own seat, or else take the free one, or else watch."""
    for seat_token in seat_tokens():
        if seat_token.link == link and not watch and (claim := seat_token.claim()):
            break
    else:
        seat_token = SeatToken(*link, new_token())
        claim = None if watch else seat_token.claim()
    with _visiting(seat_token, claim, Join(VERSION, seat_token.token, link.table)) as visit:
        state = visit.welcome.state
        if not watch and visit.welcome.seat is None and None in state.players and not state.outcome:
            _write_seat_token(visit)  # first, so that the seat is not lost with the answer
            visit.socket.send(Sit(name))
            _wait_for_seat(visit)
        return visit


def return_to(seat_token: SeatToken) -> Visit | None:
    """None if another window is there."""
    if not (claim := seat_token.claim()):
        return None
    with _visiting(seat_token, claim, Join(VERSION, seat_token.token, seat_token.table)) as visit:
        return visit


@contextmanager
def _visiting(seat_token: SeatToken, claim: FileLock | None, hello: Hello) -> Iterator[Visit]:
    socket = Socket(seat_token.server, hello)
    try:
        welcome = socket.next_report()
        if isinstance(welcome, Error):
            raise NetworkError(welcome.code, welcome.text)
        if not isinstance(welcome, Welcome):
            raise NetworkError("malformed", _("The server did not begin with a welcome"))
        seat_token.table = welcome.table
        # Before a seat is taken, or a game that is not installed here would block it.
        game = find_game(welcome.game).with_options(None, **welcome.options)
        visit = Visit(socket, seat_token, claim, game, welcome)
        yield visit
        if visit.welcome.seat is None:
            seat_token.discard()
        else:
            _write_seat_token(visit)
    except BaseException as error:
        socket.close()
        if claim:
            claim.release()
        if not seat_token.updated or getattr(error, "code", "") == "no-table":
            seat_token.discard()
        raise


def _write_seat_token(visit: Visit) -> None:
    state, seat = visit.welcome.state, visit.welcome.seat or 0
    visit.write_seat_token(players_for(None, state)[1 - seat].name or "", state.outcome is not None)


def _wait_for_seat(visit: Visit) -> None:
    """Reports that follow the last welcome are put back for the table."""
    later: list[Report | None] = []
    while True:
        report = visit.socket.next_report()
        if isinstance(report, Welcome):
            visit.welcome, later = report, []
        elif isinstance(report, Error) and report.code != "taken":
            raise NetworkError(report.code, report.text)
        elif isinstance(report, Error | Ack):
            visit.socket.reports.extendleft(reversed(later))
            return
        else:
            later.append(report)
