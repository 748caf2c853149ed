"""One stay at a network table, which lasts through its rematches."""

import time
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from filelock import FileLock

from parlour.core import files
from parlour.core.game import Game
from parlour.net.client.tickets import Ticket
from parlour.net.protocol import State, Welcome

if TYPE_CHECKING:
    from parlour.net.client.line import Line


@dataclass
class Visit:
    line: "Line"
    ticket: Ticket
    claim: FileLock | None
    game: Game[Any]
    welcome: Welcome
    #: How many requests await their answers.
    unanswered: int = 0

    def write_ticket(self, state: State | None = None) -> None:
        """Raises `FileError`."""
        ticket, welcome = self.ticket, self.welcome
        state = state or welcome.state
        ticket.game, ticket.options, ticket.clock = welcome.game, welcome.options, welcome.clock
        ticket.seat = welcome.seat or 0
        opponent = state.players[1 - ticket.seat]
        ticket.opponent = files.one_line(opponent.name) if opponent else ""
        ticket.finished, ticket.updated = state.outcome is not None, time.time()
        ticket.save()

    def leave(self) -> None:
        self.line.close()
        if self.claim:
            self.claim.release()
