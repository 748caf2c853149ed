"""What one visitor is told of a table: its own view, and only the turns that it lacks."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from parlour.core.events import Chance
from parlour.core.game import Game
from parlour.core.turns import Turn
from parlour.net.protocol import VERSION, Seat, SeenTurn, State, Welcome
from parlour.net.server.bridge import Artist, artist_for
from parlour.net.server.room import Room


class Reporter:
    def __init__(self, key: str, drawn: bool) -> None:
        self._key, self._drawn = key, drawn
        self.artist: Artist | None = None
        #: The round and the seat of the last welcome.
        self._welcomed: tuple[int, Seat | None] | None = None
        self._sent: list[Turn] = []

    def news(self, room: Room) -> Welcome | State:
        referee, ledger = room.referee, room.referee.ledger
        seat = referee.seat_of(self._key)
        if self._welcomed == (ledger.round, seat):
            return self._state(room, seat)
        self._welcomed, self._sent = (ledger.round, seat), []
        self.artist = artist_for(referee.game, seat) if self._drawn else None
        return Welcome(
            VERSION,
            room.id,
            referee.game.id,
            dict(referee.game.options),
            ledger.clock,
            ledger.round,
            seat,
            self._state(room, seat),
            self.artist.look() if self.artist else None,
        )

    def _state(self, room: Room, seat: Seat | None) -> State:
        referee, match = room.referee, room.referee.match
        turns = referee.timeline.turns
        kept = _in_common(self._sent, turns)
        self._sent[kept:] = turns[kept:]
        state = State(
            referee.ledger.number,
            kept,
            [_seen(referee.game, turn, seat) for turn in turns[kept:]],
            match.to_move,  # type: ignore[arg-type]  # a network table has two seats
            room.players(),
            room.watchers(),
            referee.ledger.offer,
            room.times(),
            match.outcome,
            referee.timeline.saved() if match.outcome and not self.artist else None,
        )
        return replace(state, picture=self.artist.picture(match, state)) if self.artist else state


def _in_common(sent: Sequence[Turn], turns: Sequence[Turn]) -> int:
    """Every change is reported, so two lists that agree on a turn agree on all before it."""
    count = min(len(sent), len(turns))
    while count and sent[count - 1].events != turns[count - 1].events:
        count -= 1
    return count


def _seen(game: Game[Any], turn: Turn, seat: Seat | None) -> SeenTurn:
    if not game.capabilities.secrets:
        return SeenTurn(
            turn.played, tuple(event.result for event in turn.events if isinstance(event, Chance))
        )
    # What the moves did, and then what chance did.
    states = turn.states[1:2] * bool(turn.played) + turn.states[-1:]
    return SeenTurn(turn.played, positions=tuple(game.write_position(game.view(s, seat)) for s in states))
