"""One stay at a network table, which lasts through its rematches."""

import time
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from filelock import FileLock

from parlour.core import files
from parlour.core.game import Game
from parlour.net.client.seats import SeatToken
from parlour.net.protocol import State, Welcome

if TYPE_CHECKING:
    from parlour.net.client.socket import Socket


@dataclass
class Visit:
    line: "Socket"
    seat_token: SeatToken
    claim: FileLock | None
    game: Game[Any]
    welcome: Welcome
    #: How many requests await their answers.
    unanswered: int = 0

    def write_seat_token(self, state: State | None = None) -> None:
        """Raises `FileError`."""
        seat_token, welcome = self.seat_token, self.welcome
        state = state or welcome.state
        seat_token.game, seat_token.options, seat_token.clock = welcome.game, welcome.options, welcome.clock
        seat_token.seat = welcome.seat or 0
        opponent = state.players[1 - seat_token.seat]
        seat_token.opponent = files.one_line(opponent.name) if opponent else ""
        seat_token.finished, seat_token.updated = state.outcome is not None, time.time()
        seat_token.save()

    def leave(self) -> None:
        self.line.close()
        if self.claim:
            self.claim.release()
