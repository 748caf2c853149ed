"""One table after another at a terminal, and the moves that are typed at them."""

from contextlib import suppress

from parlour.core.errors import MoveError
from parlour.core.language import _
from parlour.core.turns import Turn, move_text
from parlour.net.client.session import NetworkSession
from parlour.session.factory import SessionFactory
from parlour.session.session import Session
from parlour.text.display import Display
from parlour.text.terminal import Terminal

_PACE = 0.6


class Console:
    """Call `begin` before anything else."""

    display: Display

    def __init__(self, factory: SessionFactory, terminal: Terminal, session: Session) -> None:
        self.factory = factory
        self.terminal = terminal
        self.leaving = False
        self.session = session

    def begin(self) -> None:
        self.session.pace = _PACE if self.terminal.watched else 0
        self.display = Display(self.factory, self.session, self.terminal)
        if isinstance(self.session, NetworkSession):
            self.terminal.say(_("Invitation link: {link}").format(link=self.session.visit.seat_token.link))
            self.session.on_rematch = self.move_to
        self.display.introduce()
        self.session.begin()

    def move_to(self, session: Session) -> None:
        self.session.close()
        self.session = session
        self.terminal.say("")
        self.begin()

    @property
    def is_secret(self) -> bool:
        """Another human at this screen has yet to choose, and must not see what is typed."""
        waiting = set(self.session.match.to_move) & set(self.session.sitting.humans)
        return len(waiting) > 1 and not self.session.paused

    def is_move(self, text: str) -> bool:
        seat = self.session.human_to_move
        return seat is not None and self._is_legal(self.session.match.state, text, seat)

    def play(self, text: str) -> None:
        session, say = self.session, self.terminal.say
        if self.is_move(text):
            session.play(text)
        elif self._was_just_forced(text):
            say(_("That has already been played for you"))
        elif self.is_secret and self.terminal.interactive:  # the usual reason would repeat a near miss
            say(_("That is not a move: type moves to see them"))
        elif session.paused:
            say(_("The game is paused: type continue"))
        elif session.can_play_on and session.human_to_move is None:
            say(_("It is the computer's turn: type continue, redo or undo"))
        else:
            session.play(text)  # which tells why not

    def _was_just_forced(self, text: str) -> bool:
        """Whether the table has made this move by itself since a human last had a choice."""
        timeline, humans = self.session.timeline, self.session.sitting.humans
        for turn in reversed(timeline.turns[1 : timeline.cursor + 1]):
            if self._is_forced(turn):
                if self._is_legal(turn.states[0], text, turn.played[0].seat):
                    return True
            elif any(event.seat in humans for event in turn.played):
                break
        return False

    def _is_forced(self, turn: Turn) -> bool:
        return bool(turn.played and self.session.game.forced_move(turn.states[0]))

    def _is_legal(self, state: object, text: str, seat: int) -> bool:
        with suppress(MoveError):
            return bool(self.session.game.read_move(state, move_text(text), seat))
        return False
