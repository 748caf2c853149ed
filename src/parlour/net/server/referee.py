"""The rules of a network table: who sits where, and what each may do when. It has no socket and no disk."""

import secrets
from collections.abc import Mapping
from datetime import date
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct

from parlour.core.errors import IllegalMoveError, MoveError, UnreadableMoveError
from parlour.core.game import Game
from parlour.core.grid_game import GridGame
from parlour.core.language import _
from parlour.core.match import Match
from parlour.core.options import Value
from parlour.core.registry import find_game
from parlour.formats.saves import Saved
from parlour.net import protocol
from parlour.net.protocol import Answer, Deed, Move, NetworkError, Offer, Open, Proposal, Seat, Standing
from parlour.session.clocks import Clocks, TimeControl
from parlour.session.timeline import Timeline

SEATS: tuple[Seat, Seat] = (0, 1)


class Sitter(Struct):
    #: A hash of the token, so that the server's file gives no seat away.
    key: str
    name: str
    #: The last move that was accepted, by which a repeated one is known.
    last: Move | None = None
    #: What has been offered at this number; nobody may nag.
    offered: list[Proposal] = []


class Ledger(Struct):
    """All that is stored of a table."""

    record: Saved
    sitters: list[Sitter | None]
    clock: str = ""
    left: list[float] = []
    round: int = 1
    #: Rises with every turn, takeback, ending and rematch. A request must carry it.
    number: int = 1
    #: The number at which this round began.
    first_number: int = 1
    offer: Standing | None = None


class Referee:
    """Whatever is refused raises a `ParlourError` and changes nothing."""

    def __init__(self, ledger: Ledger, most_moves: int) -> None:
        self.ledger, self._most_moves = ledger, most_moves
        record = ledger.record
        self.game = _game(record.game, record.options)
        self._begin(Match(self.game, record.seed, events=record.events))
        for event in record.pending:
            self.match.play(event.move, event.seat)

    @classmethod
    def open(cls, asked: Open, key: str, most_moves: int) -> "Referee":
        game = _game(asked.game, asked.options)
        protocol.require_two_seats(game)
        sitters: list[Sitter | None] = [None, None]
        sitters[asked.seat] = Sitter(key, protocol.read_name(asked.name) or _("Host"))
        clock = str(TimeControl.read(asked.clock)) if asked.clock else ""
        return cls(Ledger(_new_record(game), sitters, clock), most_moves)

    @classmethod
    def read(cls, stored: bytes, most_moves: int) -> "Referee":
        return cls(msgspec.json.decode(stored, type=Ledger), most_moves)

    def write(self) -> bytes:
        ledger = self.ledger
        ledger.record = self.timeline.saved()
        ledger.left = [self.clocks.left(seat) for seat in SEATS] if self.clocks else []
        return protocol.encode(ledger)

    def _begin(self, match: Match) -> None:
        ledger = self.ledger
        match.tags.update(ledger.record.tags)
        self.match, self.timeline = match, Timeline(match)
        self.clocks: Clocks | None = None
        if ledger.clock:
            control = TimeControl.read(ledger.clock)
            self.clocks = Clocks(control, ledger.left or [control.minutes * 60.0] * 2)

    # Seats.

    def seat_of(self, key: str) -> Seat | None:
        sitters = self.ledger.sitters
        return next((seat for seat in SEATS if (sitter := sitters[seat]) and sitter.key == key), None)

    def sit(self, key: str, name: str) -> bool:
        """Like `obey`, this returns whether anything has changed."""
        sitters = self.ledger.sitters
        if self.seat_of(key) is not None:
            return False
        if None not in sitters:
            raise NetworkError("taken", _("Both seats are taken, so you are watching"))
        self._require_unfinished()
        sitters[sitters.index(None)] = Sitter(key, protocol.read_name(name) or _("Guest"))
        return True

    def require_seat(self, key: str) -> tuple[Seat, Sitter]:
        for seat, sitter in zip(SEATS, self.ledger.sitters, strict=True):
            if sitter and sitter.key == key:
                return seat, sitter
        raise NetworkError("watching", _("You are watching this game"))

    def require_number(self, number: int) -> None:
        if number != self.ledger.number:
            raise NetworkError("stale", _("That came too late: the game has moved on"))

    # What players do.

    def obey(self, key: str, deed: Deed) -> bool:
        """False if this has been done already."""
        seat, sitter = self.require_seat(key)
        if deed == sitter.last:
            return False
        if self._fallen_flag() is not None:
            raise IllegalMoveError(_("The time has run out"))
        match deed:
            case Move():
                self._move(seat, deed)
                sitter.last = deed
            case Offer():
                return self._offer(seat, sitter, deed)
            case Answer():
                self._answer(seat, deed)
            case _:
                if not self.ledger.first_number <= deed.number <= self.ledger.number:
                    self.require_number(deed.number)  # a move that crosses it does not make it stale
                self.match.resign(seat)
                self._count()
        return True

    def _move(self, seat: Seat, deed: Move) -> None:
        self.require_number(deed.number)
        self._require_unfinished()
        if seat not in self.match.to_move:
            raise NetworkError("turn", _("It is not your turn"))
        if self.timeline.current.move_count >= self._most_moves:
            message = _("A network game has at most {count} moves: agree a draw, or resign")
            raise NetworkError("limit", message.format(count=self._most_moves))
        self._play(self._spelt(deed), seat)

    def _spelt(self, deed: Move) -> str:
        if not deed.clicks:
            return deed.move
        if not isinstance(self.game, GridGame) or not all(c in self.game.grid.cells for c in deed.clicks):
            raise UnreadableMoveError(_("There is no such cell"))
        return self.game.spell(deed.clicks)

    def _play(self, move: str, seat: int) -> None:
        self.match.play(move, seat)
        if self.clocks:
            self.clocks.moved(seat)
        if not self.timeline.has_pending:
            offer = self.ledger.offer
            self._count()
            if offer and (offer.what, offer.seat) == ("draw", seat) and not self.match.outcome:
                self.ledger.offer = offer  # it is usual to offer a draw and then move

    def _offer(self, seat: Seat, sitter: Sitter, deed: Offer) -> bool:
        self.require_number(deed.number)
        if None in self.ledger.sitters:
            raise MoveError(_("Your friend has not joined yet"))
        if (standing := self.ledger.offer) and (standing.what, standing.seat) == (deed.what, seat):
            return False
        if standing and standing.seat != seat:
            if standing.what != deed.what or deed.what == "takeback":
                raise MoveError(_("There is an offer to answer first"))
            self._agree(standing)
            return True
        if deed.what != "rematch":
            self._require_unfinished()
        elif not self.match.outcome:
            raise MoveError(_("A rematch has to wait until this game is over"))
        if deed.what in sitter.offered:
            raise MoveError(_("You have asked already"))
        self.ledger.offer = self._takeback(seat) if deed.what == "takeback" else Standing(deed.what, seat)
        sitter.offered.append(deed.what)
        return True

    def _takeback(self, seat: Seat) -> Standing:
        """To the last turn at which the seat had a choice."""
        if any(event.seat == seat for event in self.timeline.saved().pending):
            return Standing("takeback", seat, self.timeline.current.move_count)
        for turn in reversed(self.timeline.turns):
            if any(event.seat == seat for event in turn.played) and not self.game.forced_move(turn.states[0]):
                return Standing("takeback", seat, turn.move_count - len(turn.played), turn.move)
        raise MoveError(_("You have no move to take back"))

    def _answer(self, seat: Seat, deed: Answer) -> None:
        self.require_number(deed.number)
        if not (offer := self.ledger.offer) or offer.seat == seat or offer.what != deed.what:
            raise MoveError(_("There is no such offer to answer"))
        if deed.yes:
            self._agree(offer)
        self.ledger.offer = None

    def _agree(self, offer: Standing) -> None:
        ledger = self.ledger
        if offer.what == "draw":
            self.match.agree_draw()
        elif offer.what == "takeback":
            self.match.go_to(offer.moves)
            self.timeline.drop_undone()
        else:
            ledger.record, ledger.left = _new_record(self.game), []
            ledger.round, ledger.first_number = ledger.round + 1, ledger.number + 1
            ledger.sitters.reverse()
            self._begin(Match(self.game, ledger.record.seed))
        self._count()

    def _require_unfinished(self) -> None:
        if self.match.outcome:
            raise IllegalMoveError(_("The game is over"))

    def _count(self) -> None:
        self.ledger.number += 1
        self.ledger.offer = None
        for sitter in filter(None, self.ledger.sitters):
            sitter.offered.clear()

    # What happens by itself.

    def carry_on(self) -> bool:
        """End the game on time, or play a forced move. False if neither is due."""
        if (seat := self._fallen_flag()) is not None:
            self.match.time_out(seat)
            self._count()
            return True
        if not self.match.outcome and (forced := self.game.forced_move(self.match.state)):
            self._play(forced, self.match.to_move[0])
            return True
        return False

    def run_clocks(self, seen: set[str]) -> tuple[Seat, ...]:
        """Clocks start with the first move, and each only once its player's key is in `seen`."""
        if not self.clocks:
            return ()
        sitters = self.ledger.sitters
        movers = self.match.to_move if self.timeline.cursor and None not in sitters else ()
        running = tuple(seat for seat in SEATS if seat in movers and (s := sitters[seat]) and s.key in seen)
        self.clocks.run(*running)
        return running

    def _fallen_flag(self) -> int | None:
        clocks = self.clocks
        return next((seat for seat in self.match.to_move if not clocks.left(seat)), None) if clocks else None


def _new_record(game: Game[Any]) -> Saved:
    """The usual short seed could be found by trying them all against the first cards."""
    tags = {"Date": date.today().isoformat()}
    return Saved(game=game.id, options=dict(game.options), seed=secrets.randbits(63), tags=tags, events=[])


def _game(id: str, options: Mapping[str, Value]) -> Game[Any]:
    return _shared(find_game(id).with_options(None, **options))


@lru_cache(64)
def _shared(game: Game[Any]) -> Game[Any]:
    """Tables with equal options share one game, and so all that it has worked out."""
    return game
