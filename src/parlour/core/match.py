"""One game being played: its events, and a cursor in them."""

import os
from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Mapping
from random import SystemRandom
from typing import Any

from parlour.core import exports, saves
from parlour.core.errors import (
    IllegalMoveError,
    MoveError,
    OptionError,
    ParlourError,
    PositionError,
    UnreadableMoveError,
    quote,
)
from parlour.core.events import AgreedDraw, Chance, Ending, Event, Played, Resignation, Timeout
from parlour.core.formats import players_in
from parlour.core.game import Game, Outcome
from parlour.core.language import _
from parlour.core.options import Number, whole_number
from parlour.core.turns import Turn, before_anything, end_early, take_turn
from parlour.core.view import View

SEED = Number(_("Seed"), 0, -(2**63), 2**63 - 1).named("seed")
_SHORT_SEEDS = 10**9  # short enough to read out to a friend
_ABOUT_THE_END = "Result", "Termination", "Margin"
# The dashes of printed books, and the full-width letters of East Asian keyboards.
_AS_ASCII = dict.fromkeys((*range(0x2010, 0x2016), 0x2212), ord("-")) | {
    wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)
}


class Match:
    """A game, a start, a seed, tags, a list of events and a cursor. `parlour.new` makes one.

    Whatever is refused raises a `ParlourError` and changes nothing.

    >>> import parlour
    >>> match = parlour.new(next(iter(parlour.catalogue())))
    >>> move = match.play(match.legal_moves()[0])
    >>> match.moves == [move], match.to_move
    (True, (1,))
    >>> match.undo()
    >>> match.moves, match.can_redo
    ([], True)
    """

    def __init__(
        self,
        game: Game[Any],
        seed: int | None = None,
        position: str | None = None,
        events: Iterable[Event] = (),
    ) -> None:
        self.game = game
        self.seed = SystemRandom().randrange(_SHORT_SEEDS) if seed is None else SEED.read(seed)
        #: Free text about the match, such as its date.
        self.tags: dict[str, str] = {}
        #: Remarks, each by the number of moves before it: 0 is on the start, and 1 on the first move.
        self.comments: dict[int, str] = {}
        #: What its file had that a match cannot hold, each as a sentence.
        self._left_behind: tuple[str, ...] = ()
        start = game.start() if position is None else game.read_position(position_text(position))
        self._start = None if position is None else game.write_position(start)
        self._pending: dict[int, str] = {}
        self._turns: list[Turn] = []
        self._cursor = 0
        self._replay(start, deque(events))

    # Where things stand.

    @property
    def state(self) -> Any:
        """The position in the game's own form, secrets included."""
        return self._turn.state

    @property
    def position(self) -> str:
        """The position as the text that `position=` takes, secrets included."""
        return self.game.write_position(self.state)

    @property
    def outcome(self) -> Outcome | None:
        return self._turn.outcome

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that have yet to move; none once the game is over."""
        if self.outcome:
            return ()
        return tuple(seat for seat in self.game.to_move(self.state) if seat not in self._pending)

    @property
    def scores(self) -> Mapping[str, int]:
        return self.game.scores(self.state)

    @property
    def moves(self) -> list[str]:
        """The players' moves up to the cursor."""
        return [event.move for turn in self._turns[: self._cursor + 1] for event in turn.played]

    @property
    def events(self) -> list[Event]:
        """The whole record, with chance results and with what has been undone."""
        return [event for turn in self._turns for event in turn.events]

    @property
    def players(self) -> tuple[str, ...]:
        """The name that the tags give each seat's player, or "" where they give none."""
        return players_in(self.game, self.tags)

    def legal_moves(self, seat: int | None = None) -> list[str]:
        """Each legal move once. `seat` is needed only if several are to move."""
        if self.outcome or (seat is not None and self._seat(seat) not in self.to_move):
            return []
        return list(self.game.moves(self.state, self.mover(seat)))

    def mover(self, seat: int | None = None) -> int:
        """`seat` if it may move now, or for None the only seat that may."""
        if self.outcome:
            raise IllegalMoveError(_("The game is over"))
        to_move = self.to_move
        if seat is None and len(to_move) > 1:
            raise MoveError(_("Several seats are to move: say which one"))
        seat = to_move[0] if seat is None else self._seat(seat)
        if seat not in to_move:
            raise IllegalMoveError(_("{seat} is not to move").format(seat=self.game.seats[seat]))
        return seat

    def view(self, seat: int | None) -> View:
        """What `seat`, or an onlooker for None, may know."""
        seat = None if seat is None else self._seat(seat)
        state = self.game.view(self.state, seat)
        return View(self.game, seat, state, tuple(self.moves), self.to_move, self.outcome)

    # Playing.

    def play(self, move: str, seat: int | None = None) -> str:
        """Make a move and return its proper spelling. Chance then plays by itself.

        Moves that had been undone are dropped. Moves made at once stay pending until all are in.
        """
        return self._play(move, seat, deque())

    def resign(self, seat: int) -> None:
        self._end(Resignation(self._seat(seat)))

    def time_out(self, seat: int) -> None:
        self._end(Timeout(self._seat(seat)))

    def agree_draw(self) -> None:
        self._end(AgreedDraw())

    # Going back and forth.

    @property
    def can_undo(self) -> bool:
        return self._cursor > 0 or bool(self._pending)

    @property
    def can_redo(self) -> bool:
        return self._cursor < len(self._turns) - 1

    def undo(self) -> None:
        """Take back a pending move, or else the last move or round with the chance that followed it."""
        if not self.can_undo:
            raise MoveError(_("There is no move to undo"))
        if self._pending:
            self._pending.popitem()
        else:
            self._cursor -= 1

    def redo(self) -> None:
        if not self.can_redo:
            raise MoveError(_("There is no move to redo"))
        self._seek(self._cursor + 1)

    def go_to(self, n: int) -> None:
        """Put the cursor after `n` moves, or at the start of the round that this would split."""
        self._seek(self._turn_after(n))

    def save(self, path: str | os.PathLike[str]) -> list[str]:
        """Write the match to a file, whole or not at all. The suffix picks the format.

        Returns what that format could not hold, as sentences.
        """
        return exports.save(self, path)

    def __repr__(self) -> str:
        return f"<Match of {self.game!r} after {self._turn.move_count} moves>"

    # The rest is private to Parlour; outside `core`, it is reached through `timeline.py`.

    @property
    def _turn(self) -> Turn:
        return self._turns[self._cursor]

    def _seat(self, seat: object) -> int:
        number, count = whole_number(seat), len(self.game.seats)
        if number is None or not 0 <= number < count:
            message = _("There is no seat {seat}: choose from 0 to {last}")
            raise OptionError(message.format(seat=quote(seat), last=count - 1))
        return number

    def _turn_after(self, n: object) -> int:
        count, last = whole_number(n), self._turns[-1].move_count
        if count is None or not 0 <= count <= last:
            message = _("There is no move {number}: choose from 0 to {last}")
            raise MoveError(message.format(number=quote(n), last=last))
        return bisect_right(self._turns, count, key=lambda turn: turn.move_count) - 1

    def _seek(self, cursor: int) -> None:
        self._pending.clear()
        self._cursor = cursor

    def _append(self, turn: Turn) -> None:
        self._drop_undone(turn)
        self._turns.append(turn)
        self._seek(len(self._turns) - 1)

    def _drop_undone(self, instead: Turn | None = None) -> None:
        """What was said about those moves, and about how they ended, goes with them."""
        if not self.can_redo:
            return
        last = instead if instead is self._turns[self._cursor + 1] else self._turn
        if last is not self._turns[-1]:
            self.comments = {at: text for at, text in self.comments.items() if at <= last.move_count}
            self._forget_the_end()
        del self._turns[self._cursor + 1 :]

    def _forget_the_end(self) -> None:
        for name in _ABOUT_THE_END:
            self.tags.pop(name, None)

    def _play(self, text: object, seat: int | None, record: deque[Event]) -> str:
        seat = self.mover(seat)
        if not isinstance(text, str):
            raise UnreadableMoveError(_("A move is text, not {given}").format(given=quote(text)))
        move = self.game.read_move(self.state, move_text(text), seat)
        if len(self.to_move) > 1:
            self._pending[seat] = move
            return move
        played = tuple(Played(*entry) for entry in sorted({**self._pending, seat: move}.items()))
        if self.can_redo and (undone := self._turns[self._cursor + 1]).played == played:
            self._append(undone)  # its chance is on record, and the record wins
        else:
            self._append(take_turn(self.game, self.seed, self._turn, played, record))
        return move

    def _end(self, ending: Ending) -> None:
        if self.outcome:
            raise IllegalMoveError(_("The game is over"))
        if not isinstance(ending, AgreedDraw):
            self._seat(ending.seat)
        elif len(self.game.seats) == 1:
            raise IllegalMoveError(_("A draw takes two players"))
        self._append(end_early(self.game, self._turn, ending))

    def _replay(self, start: Any, record: deque[Event]) -> None:
        total = len(record)
        try:
            self._append(take_turn(self.game, self.seed, before_anything(start), (), record))
            while record:
                match event := record.popleft():
                    case Played():
                        self._play(event.move, event.seat, record)
                    case Chance():
                        raise PositionError(_("No chance is due here"))
                    case _:
                        self._end(event)
        except ParlourError as error:
            message = _("Event {number}: {cause}")
            error.args = (message.format(number=total - len(record), cause=error),)
            raise

    def _saved(self) -> saves.Saved:
        return saves.Saved(
            game=self.game.id,
            options=dict(self.game.options),
            seed=self.seed,
            position=self._start,
            tags=self.tags,
            comments=self.comments,
            undone=len(self._turns) - 1 - self._cursor,
            pending=[Played(*entry) for entry in self._pending.items()],
            events=self.events,
        )


def move_text(typed: str) -> str:
    """A move as people type or paste it, in the form that `Game.read_move` takes.

    >>> move_text(" A1\N{EN DASH}C4 "), move_text("\N{FULLWIDTH LATIN SMALL LETTER F}5")
    ('a1-c4', 'f5')
    """
    return typed.translate(_AS_ASCII).strip().lower()


def position_text(given: object) -> str:
    """A position as people paste it, made one trimmed line."""
    if not isinstance(given, str):
        raise PositionError(_("A position is text, not {given}").format(given=quote(given)))
    return " ".join(given.split())
