"""A table whose referee is a server. Front ends use it as they use any other."""

from collections.abc import Callable

from parlour.core import files
from parlour.core.errors import IllegalMoveError, MoveError, ParlourError
from parlour.core.language import _
from parlour.core.turns import move_text
from parlour.formats import saves
from parlour.net import words
from parlour.net.client.mirror import Mirror
from parlour.net.client.visit import Visit
from parlour.net.protocol import (
    Ack,
    Answer,
    Deed,
    Error,
    Move,
    Offer,
    Proposal,
    Report,
    Resign,
    State,
    Welcome,
)
from parlour.session.clocks import Clocks, TimeControl
from parlour.session.factory import SessionFactory
from parlour.session.news import News
from parlour.session.seats import write_seats
from parlour.session.session import Session
from parlour.session.sitting import CLOCK, SEATS

_BOTH_HUMAN = write_seats((None, None))


class NetworkSession(Session):
    match: Mirror

    def __init__(self, factory: SessionFactory, visit: Visit) -> None:
        """Raises `ParlourError`."""
        self.visit, self._factory = visit, factory
        self.seat, self.state = visit.welcome.seat, visit.welcome.state
        match = Mirror(visit.game)
        match.tags[SEATS] = _BOTH_HUMAN
        if visit.welcome.clock:
            match.tags[CLOCK] = str(TimeControl.read(visit.welcome.clock))
        super().__init__(match, factory.loop, factory.worker, lambda _session, _ended: None)
        self.sitting.afar = tuple(seat for seat in (0, 1) if seat != self.seat)
        #: A move is shown at once, without waiting for the server.
        self.eager = False
        #: Called with the table of the rematch, which the front end shows in place of this one.
        self.on_rematch: Callable[[Session], None] = lambda _session: None
        self.connected = True
        #: Why the server has sent this visitor away for good.
        self.dismissal = ""
        self._moving = self._replaced = False
        self._follow(self.state)

    def begin(self) -> None:
        super().begin()
        self._keep_records()
        self.visit.line.on_report = lambda: self._loop.post(self._read_reports)
        self._loop.post(self._read_reports)

    def close(self) -> None:
        super().close()
        if not self._replaced:
            self.visit.leave()

    # Where things stand.

    @property
    def human_to_move(self) -> int | None:
        if not self.state.outcome and (self._moving or self.match.can_redo or self._is_forced()):
            return None
        return super().human_to_move

    @property
    def busy(self) -> bool:
        return super().busy or bool(self.visit.unanswered and not self.dismissal)

    @property
    def can_play_on(self) -> bool:
        return False

    @property
    def can_undo(self) -> bool:
        has_moved = any(event.seat == self.seat for played in self.match.played for event in played)
        return self.can_offer and not self.state.outcome and (has_moved or self._has_chosen())

    @property
    def can_offer(self) -> bool:
        return self.seat is not None and None not in self.state.players and not self.state.offer

    @property
    def holdup(self) -> str:
        if not self.connected:
            return self.dismissal or _("The connection is lost. Trying again…")
        if self.match.can_redo or self.match.ahead:
            return ""
        if self._moving:
            return _("Sending your move…")
        return files.printable(words.holdup(self.state, self.seat))

    @property
    def question(self) -> str:
        """The offer that awaits this player's answer, or ""."""
        return files.printable(words.question(self.state, self.seat))

    def _is_forced(self) -> bool:
        return not self.match.outcome and bool(self.game.forced_move(self.match.state))

    def _has_chosen(self) -> bool:
        """Seats move at once, and this one waits for the other."""
        movers = self.game.to_move(self.timeline.turns[-1].state)
        return self.seat in movers and self.seat not in self.state.to_move

    # What the player asks for.

    def require_human(self, seat: int | None = None) -> int:
        own = self._require_seat()
        if self.match.outcome:
            raise IllegalMoveError(_("The game is over"))
        if self.match.can_redo and not self.state.outcome:
            raise MoveError(_("You are looking at an earlier move"))
        if self.human_to_move is None or seat not in (None, own):
            raise IllegalMoveError(_("It is not your turn"))
        return own

    def require_advice(self) -> None:
        if not self.state.outcome:
            raise MoveError(_("There are no hints or reviews until a network game is over"))

    def require_whole_record(self) -> None:
        if not self.state.outcome:
            raise MoveError(_("The server keeps a network game, which can be saved once it is over"))

    def undo(self) -> None:
        self.offer("takeback")

    def redo(self) -> None:
        if self.match.can_redo:
            self.look_at(self.timeline.cursor + 1)
        else:
            super().redo()

    def offer_draw(self) -> None:
        self.offer("draw")

    def agree_draw(self) -> None:
        self.offer("draw")

    def offer(self, what: Proposal) -> None:
        with self.refusals_as_news():
            self._send(Offer(self._number(), what))

    def answer(self, yes: bool) -> None:
        with self.refusals_as_news():
            if not (self.question and self.state.offer):
                raise MoveError(_("There is no such offer to answer"))
            self._send(Answer(self._number(), self.state.offer.what, yes))

    def resign(self) -> None:
        with self.refusals_as_news():
            self._send(Resign(self.state.number))

    def pause(self, paused: bool) -> None:
        self.tell(News("refused", _("A network game cannot be paused")))

    def _move(self, move: str, seat: int) -> None:
        if self.state.outcome:
            raise IllegalMoveError(_("The game is over"))
        move = self.game.read_move(self.match.state, move_text(move), seat)
        self._send(Move(self.state.number, move))
        self._moving = True
        if self.eager and self.connected and self.match.run_ahead(move, seat):
            self._turn_taken()
        else:
            self.tell(News("changed"))

    def _number(self) -> int:
        return self.state.number + self.match.ahead

    def _require_seat(self) -> int:
        if self.dismissal:
            raise MoveError(self.dismissal)
        if self.seat is None:
            raise MoveError(_("You are watching this game"))
        return self.seat

    def _send(self, deed: Deed) -> None:
        self._require_seat()
        self.visit.unanswered += 1
        self.visit.line.send(deed)

    # The server runs the clocks and plays the forced moves.

    def _run_clock(self, live: bool) -> None:
        pass

    def _play_by_itself(self) -> None:
        pass

    # What the server says.

    def _read_reports(self) -> None:
        reports = self.visit.line.reports
        while reports and not (self._closed or self._replaced or self.dismissal):
            wait = self._shown_at + self.pace - self._now()
            if wait > 0 and not self.match.ahead and not self.match.can_redo and self._is_forced():
                self._loop.post(self._read_reports, wait)  # or nobody would see that there was no choice
                return
            try:
                self._hear(reports.popleft())
            except ParlourError as error:
                self._hear(Error("rules", str(error), final=True))

    def _hear(self, report: Report | None) -> None:
        match report:
            case Welcome(round=round, seat=seat) if (round, seat) != (self.visit.welcome.round, self.seat):
                self.visit.welcome = report
                rematch = NetworkSession(self._factory, self.visit)
                self._replaced = True
                self.on_rematch(rematch)
            case Welcome():
                self.connected = True
                self._show(report.state)
            case State():
                self._show(report)
            case Ack() | Error():
                self._take_answer(report)
            case None:
                self.connected = False
                self.tell(News("changed"))

    def _take_answer(self, answer: Ack | Error) -> None:
        if isinstance(answer, Error) and answer.final:
            self.connected, self.dismissal, self.visit.unanswered = False, answer.text, 1
            self.visit.leave()
        self.visit.unanswered -= 1
        if not self.visit.unanswered:
            self._moving = False
            if self.match.ahead:
                self.match.fall_back()
                self._standing_at = None
                self._carry_on(News("jumped"))
        if isinstance(answer, Error) and not answer.final:
            grid = getattr(self.game, "grid", None)
            self.tell(
                News("refused", answer.text, tuple(c for c in answer.cells if grid and c in grid.cells))
            )
        else:
            self.tell(News("changed"))

    def _show(self, state: State) -> None:
        before, shown = self.state, self.match.played
        self._follow(state, same_turn=state.number == before.number)
        self._keep_records(before)
        if state.number != before.number or state.to_move != before.to_move:
            self._moving = False
        if state.number != before.number:
            self._standing_at = None
        played = self.match.played
        if played == shown:
            self._carry_on(News("changed"))
        elif played[:-1] == shown:
            self._turn_taken()
        else:
            self._carry_on(News("jumped"))
        if remark := words.remark(before, state, self.seat):
            self.tell(News("told", files.printable(remark)))

    def _follow(self, state: State, same_turn: bool = False) -> None:
        try:
            self.match.follow(state, same_turn)
        except (ParlourError, LookupError) as error:
            message = _("The server's game does not fit the rules that are installed here: {cause}")
            raise ParlourError(message.format(cause=files.one_line(str(error)))) from error
        self.state, sitting = state, self.sitting
        sitting.names = tuple(files.one_line(words.name_of(state, seat)) for seat in (0, 1))
        if state.clocks and sitting.clocks:
            sitting.clocks = Clocks(sitting.clocks.control, state.clocks.left)
            sitting.clocks.run(*state.clocks.running)

    def _keep_records(self, before: State | None = None) -> None:
        """A finished game goes into the library, once."""
        seat_token, state, round = self.visit.seat_token, self.state, self.visit.welcome.round
        if self.seat is None:
            return
        with self._factory.going_on_regardless():
            if state.record and seat_token.kept != round and self.timeline.turns[-1].move_count:
                self.sitting.write_tags()
                match = saves.to_match(state.record, self.game)
                match.tags.update(
                    self.match.tags | dict(zip(self.game.seats, self.sitting.names, strict=True))
                )
                self._factory.library.keep(match)
                seat_token.kept = round
            if not before or before.outcome != state.outcome or None in before.players:
                self.visit.write_seat_token(state)


def sit_down(factory: SessionFactory, visit: Visit) -> NetworkSession:
    """Raises `ParlourError`, and then the visit is over."""
    try:
        return NetworkSession(factory, visit)
    except ParlourError:
        visit.leave()
        raise
