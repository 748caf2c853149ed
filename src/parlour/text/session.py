"""One table after another at a terminal, and the moves that are typed at them."""

from contextlib import suppress

from parlour.core.errors import MoveError
from parlour.core.language import _
from parlour.core.match import move_text
from parlour.core.turns import Turn
from parlour.net.client.table import RemoteTable
from parlour.table.house import House
from parlour.table.table import Table
from parlour.text.display import Display
from parlour.text.terminal import Terminal

_PACE = 0.6


class Session:
    """Call `begin` before anything else."""

    display: Display

    def __init__(self, house: House, terminal: Terminal, table: Table) -> None:
        self.house = house
        self.terminal = terminal
        self.leaving = False
        self.table = table

    def begin(self) -> None:
        self.table.pace = _PACE if self.terminal.watched else 0
        self.display = Display(self.house, self.table, self.terminal)
        if isinstance(self.table, RemoteTable):
            self.terminal.say(_("Invitation link: {link}").format(link=self.table.visit.ticket.link))
            self.table.on_rematch = self.move_to
        self.display.introduce()
        self.table.begin()

    def move_to(self, table: Table) -> None:
        self.table.close()
        self.table = table
        self.terminal.say("")
        self.begin()

    @property
    def is_secret(self) -> bool:
        """Another human at this screen has yet to choose, and must not see what is typed."""
        waiting = set(self.table.match.to_move) & set(self.table.sitting.humans)
        return len(waiting) > 1 and not self.table.paused

    def is_move(self, text: str) -> bool:
        seat = self.table.human_to_move
        return seat is not None and self._is_legal(self.table.match.state, text, seat)

    def play(self, text: str) -> None:
        table, say = self.table, self.terminal.say
        if self.is_move(text):
            table.play(text)
        elif self._was_just_forced(text):
            say(_("That has already been played for you"))
        elif self.is_secret and self.terminal.interactive:  # the usual reason would repeat a near miss
            say(_("That is not a move: type moves to see them"))
        elif table.paused:
            say(_("The game is paused: type continue"))
        elif table.can_play_on and table.human_to_move is None:
            say(_("It is the computer's turn: type continue, redo or undo"))
        else:
            table.play(text)  # which tells why not

    def _was_just_forced(self, text: str) -> bool:
        """Whether the table has made this move by itself since a human last had a choice."""
        timeline, humans = self.table.timeline, self.table.sitting.humans
        for turn in reversed(timeline.turns[1 : timeline.cursor + 1]):
            if self._is_forced(turn):
                if self._is_legal(turn.states[0], text, turn.played[0].seat):
                    return True
            elif any(event.seat in humans for event in turn.played):
                break
        return False

    def _is_forced(self, turn: Turn) -> bool:
        return bool(turn.played and self.table.game.forced_move(turn.states[0]))

    def _is_legal(self, state: object, text: str, seat: int) -> bool:
        with suppress(MoveError):
            return bool(self.table.game.read_move(state, move_text(text), seat))
        return False
