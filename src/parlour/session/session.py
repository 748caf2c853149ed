"""A game in progress: whose turn it is, and what the players may do."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from parlour.core.errors import IllegalMoveError, MoveError, ParlourError
from parlour.core.language import _
from parlour.core.match import Match
from parlour.core.turns import move_text
from parlour.engines.worker import Worker
from parlour.search.analysis import Analysis
from parlour.search.levels import LEVELS
from parlour.session import hints
from parlour.session.loop import Loop
from parlour.session.news import News
from parlour.session.sitting import Sitting
from parlour.session.thinker import Thinker
from parlour.session.timeline import Timeline

_LONGEST_THOUGHT = 1.0
_JUMPED = News("jumped")


class Session:
    """Intents go in as calls, and `News` comes out to the listeners. A refusal is news, not an error.

    The computer plays only at the end of the record, so that looking back never destroys a move.
    """

    def __init__(
        self,
        match: Match,
        loop: Loop,
        worker: Worker,
        keep: Callable[["Session", bool], None],
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        """`keep` stores the table, and is told whether its game has just ended."""
        self.match = match
        self.game = match.game
        self.timeline = Timeline(match)
        self.sitting = Sitting(match, now)
        self.listeners: list[Callable[[News], None]] = []
        #: Seconds that a position stays on show before the computer or a forced move changes it.
        self.pace = 0.0
        self.paused = False
        self.hint: hints.Hint | None = None
        #: While set, the record is safe: a move that would replace later ones is handed to this instead.
        self.divert: Callable[[str], None] | None = None
        self._loop = loop
        self._keep = keep
        self._now = now
        self._thinker = Thinker(loop, worker, self._computer_failed)
        self._shown_at = now()
        self._closed = False
        #: While the players only look through the moves: the turn at which the game really stands.
        self._standing_at: int | None = None

    def begin(self) -> None:
        """Call this once the listeners are in place."""
        self._shown_at = self._now()
        self._carry_on(_JUMPED)

    def close(self) -> None:
        self._closed = True
        self.listeners.clear()
        if self._standing_at is not None:
            self.timeline.seek(self._standing_at)
            self._standing_at = None
        self._carry_on(News("changed"))

    # Where things stand.

    @property
    def human_to_move(self) -> int | None:
        """The seat whose move a click or a typed move would make."""
        waiting = (seat for seat in self.match.to_move if seat in self.sitting.humans)
        return None if self.paused else next(waiting, None)

    @property
    def busy(self) -> bool:
        """Something will happen by itself: a reply, a forced move or a hint."""
        return self._thinker.busy

    @property
    def holdup(self) -> str:
        """Why the game stands still, where the reason lies outside it; else ""."""
        return ""

    @property
    def looking(self) -> bool:
        """Another turn is on show than the one at which the game stands."""
        return self._standing_at is not None

    @property
    def is_over(self) -> bool:
        """The game has ended, whichever turn is on show."""
        return self.timeline.turns[self._standing].outcome is not None

    @property
    def _standing(self) -> int:
        return self.timeline.cursor if self._standing_at is None else self._standing_at

    def record(self) -> Match:
        """A copy of the game as it stands, whichever turn is on show."""
        self.sitting.write_tags()
        copy = self.match.copy()
        if self.looking:
            copy._seek(self._standing)
        return copy

    @property
    def can_play_on(self) -> bool:
        """The game waits at a turn that would play itself: it was wound back, or the computer failed."""
        held = self.busy or self.paused or (self.divert and self.match.can_redo)
        return bool(self.match.to_move) and not (held or self._is_stop(self.timeline.cursor))

    # Moving.

    def play(self, move: str, seat: int | None = None) -> bool:
        """Make a human's move. False if it is refused."""
        with self.refusals_as_news():
            seat = self.require_human(seat)
            if self.divert and self.match.can_redo:
                self.divert(self.game.read_move(self.match.state, move_text(move), seat))
            else:
                self._move(move, seat)
            return True
        return False

    def require_human(self, seat: int | None = None) -> int:
        """`seat`, or else the first human who is to move. Raises `MoveError` if they may not move now."""
        if self.match.outcome:
            raise IllegalMoveError(_("The game is over"))
        if self.paused:
            raise MoveError(_("The game is paused"))
        seat = self.human_to_move if seat is None else seat
        if seat is None or seat not in self.sitting.humans:
            raise IllegalMoveError(_("It is the computer's turn"))
        return self.match.mover(seat)

    def play_on(self) -> None:
        """Let the computer go on from here, in place of the moves that were undone."""
        self.sitting.helped |= self.match.can_redo
        self.timeline.drop_undone()
        self._standing_at = None
        self._carry_on(_JUMPED)

    def linger(self, seconds: float) -> None:
        """The position will not be on show for so many seconds, because it is still being animated."""
        self._shown_at = self._now() + seconds

    def pause(self, paused: bool) -> None:
        self.paused = paused and not self.match.outcome
        self._carry_on(News("changed"))

    # Going back and forth.

    @property
    def can_undo(self) -> bool:
        return self.timeline.has_pending or self._stop_before() is not None

    def undo(self) -> None:
        """Return to the last turn at which a human had a choice. Whoever is only looking looks there."""
        if self.timeline.has_pending:
            self.match.undo()
            self._carry_on(_JUMPED)
        elif (stop := self._stop_before()) is None:
            self.tell(News("refused", _("There is no move to undo")))
        else:
            self.sitting.helped |= not self.looking
            self._go_to(stop, self._standing_at)

    def redo(self) -> None:
        later = range(self.timeline.cursor + 1, len(self.timeline.turns))
        if later:
            self._go_to(next(filter(self._is_stop, later), later[-1]), self._standing_at)
        else:
            self.tell(News("refused", _("There is no move to redo")))

    def look_at(self, turn: int) -> None:
        """Show the board after a turn, or as near to it as there are turns. The stored game is unchanged."""
        self._go_to(turn, self._standing)

    def stop_looking(self) -> None:
        if self.looking:
            self._go_to(self._standing)

    def replay(self) -> None:
        """Show every move again from the start, until anything else is done."""

        def next_turn() -> None:
            self._go_to(self.timeline.cursor + 1, standing_at, News("moved"))
            wait_for_next()

        def wait_for_next() -> None:
            if self.match.can_redo:
                self._thinker.wait(max(0, self._shown_at + self.pace - self._now()), next_turn)
                self.tell(News("changed"))

        self.look_at(0)
        standing_at = self._standing_at
        wait_for_next()

    def _go_to(self, turn: int, standing_at: int | None = None, news: News = _JUMPED) -> None:
        self.timeline.seek(max(0, min(turn, len(self.timeline.turns) - 1)))
        self._standing_at = None if standing_at == self.timeline.cursor else standing_at
        self._shown_at = self._now()
        self.paused = False
        self._carry_on(news)

    def _stop_before(self) -> int | None:
        earlier = reversed(range(self.timeline.cursor))
        return next(filter(self._is_stop, earlier) if self.sitting.humans else earlier, None)

    def _is_stop(self, turn: int) -> bool:
        state, outcome = self.timeline.turns[turn].state, self.timeline.turns[turn].outcome
        if outcome or self.game.forced_move(state):
            return False
        return any(seat in self.sitting.humans for seat in self.game.to_move(state))

    # Asking the computer.

    def require_advice(self) -> None:
        """Raises `ParlourError` at a table where hints, ratings and reviews would be unfair."""

    def require_whole_record(self) -> None:
        """Raises `ParlourError` at a table whose game cannot be saved to a file yet."""

    def note_help(self) -> None:
        self.sitting.helped = True
        self._store()

    def ask_for_hint(self) -> None:
        def show(found: Analysis) -> None:
            self.hint = hints.hint_from(self.match.view(self.require_human()), found)
            self.note_help()
            self.tell(News("told", self.hint.text))

        with self.refusals_as_news():
            self.require_advice()
            self._thinker.ask(self.match, self._require_choice(), max(LEVELS), hints.SECONDS, show)
            self.tell(News("changed"))

    def offer_draw(self) -> None:
        """Ask the computer. Between two humans, the front end asks and then calls `agree_draw`."""

        def answer(found: Analysis) -> None:
            if hints.takes_draw(found, self.timeline.current.move_count):
                self.agree_draw()
            else:
                self.tell(News("told", _("The computer would rather play on")))

        self.stop_looking()
        with self.refusals_as_news():
            self._thinker.appraise(self.match, self._require_choice(), hints.SECONDS, answer)
            self.tell(News("changed"))

    def _require_choice(self) -> int:
        seat = self.require_human()
        if self.game.forced_move(self.match.state):
            raise MoveError(_("There is only one move"))
        return seat

    # Ending early: where the game stands, and never at a turn that is only looked at.

    def agree_draw(self) -> None:
        self.stop_looking()
        with self.refusals_as_news():
            self.match.agree_draw()
            self._turn_taken()

    def resign(self) -> None:
        """The human who is to move gives up, or the only human at any time."""
        self.stop_looking()
        with self.refusals_as_news():
            humans = self.sitting.humans
            self.match.resign(humans[0] if len(humans) == 1 else self.require_human())
            self._turn_taken()

    # What follows every change.

    def tell(self, news: News) -> None:
        for listener in self.listeners.copy():
            listener(news)

    @contextmanager
    def refusals_as_news(self) -> Iterator[None]:
        try:
            yield
        except ParlourError as error:
            self.tell(News("refused", str(error), getattr(error, "cells", ())))

    def _move(self, move: str, seat: int) -> None:
        if self._flag_has_fallen():
            return
        replaces = self.match.can_redo
        self.match.play(move, seat)
        self._standing_at = None
        self.sitting.helped |= replaces
        if not replaces:
            self.timeline.forget_the_end()  # a file's result is not that of a game that has been played on
        if self.sitting.clocks:
            self.sitting.clocks.moved(seat)
        if self.timeline.has_pending:
            self._carry_on(News("changed"))
        else:
            self._turn_taken()

    def _turn_taken(self) -> None:
        self._shown_at = self._now()
        self.paused = False
        self._standing_at = None
        self._carry_on(News("moved"), just_ended=self.match.outcome is not None)

    def _carry_on(self, news: News, just_ended: bool = False) -> None:
        """Store first and show afterwards, so that no move is ever shown and then lost."""
        self._thinker.cancel()
        self.hint = None
        live = bool(self.match.to_move) and not (self.paused or self._closed)
        self.sitting.game_time.run(live and self._standing_at is None)
        self._run_clock(live and not self.match.can_redo)
        self._store(just_ended)
        if live and not self.match.can_redo:
            self._play_by_itself()
        self.tell(news)

    def _store(self, just_ended: bool = False) -> None:
        if self._standing_at is None:
            self._keep(self, just_ended)

    def _play_by_itself(self) -> None:
        seat = self.match.to_move[0]
        if forced := self.game.forced_move(self.match.state):
            self._thinker.wait(0, lambda: self._move_in_pace(forced, seat))
        elif self.human_to_move is None and (level := self.sitting.seats[seat]):
            clocks = self.sitting.clocks
            short = clocks and clocks.allowance(seat) < _LONGEST_THOUGHT
            seconds = max(clocks.allowance(seat), 0.01) if clocks and short else None
            self._thinker.ask(
                self.match, seat, level, seconds, lambda found: self._move_in_pace(found.move, seat)
            )

    def _move_in_pace(self, move: str, seat: int) -> None:
        if self._flag_has_fallen():
            return
        self._run_clock(False)  # waiting for the player's sake costs the computer no time
        # A choice made at the same time as the human's needs no pause to be followed.
        wait = 0 if self.timeline.has_pending else self._shown_at + self.pace - self._now()
        self._thinker.wait(max(0, wait), lambda: self._move(move, seat))

    def _computer_failed(self, error: Exception) -> None:
        self.tell(News("refused", _("The computer could not think: {cause}").format(cause=error)))

    def _run_clock(self, live: bool) -> None:
        """Clocks start with the first move, and stand still while the players look back."""
        if not (clocks := self.sitting.clocks):
            return
        if not self.match.outcome and self.match.can_redo:
            clocks.revive()
        seat = self.match.to_move[0] if live and self.timeline.cursor else None
        clocks.run(seat)
        if seat is not None:
            self._loop.post(self._watch_flag, clocks.left(seat) + 0.01)

    def _watch_flag(self) -> None:
        self._flag_has_fallen()

    def _flag_has_fallen(self) -> bool:
        """End the game if the running clock has run out."""
        clocks = self.sitting.clocks
        if not clocks or (seat := clocks.running) is None or clocks.left(seat) > 0:
            return False
        self.match.time_out(seat)
        self._turn_taken()
        return True
