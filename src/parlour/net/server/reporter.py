"""What one connection is told of a table: its own view, and only the turns that it lacks."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from parlour.core.events import Chance, Played
from parlour.core.game import Game
from parlour.core.turns import Turn
from parlour.net.protocol import VERSION, Seat, SeenTurn, State, Times, Welcome, players_for
from parlour.net.server.room import Room
from parlour.net.server.table import SEATS
from parlour.session.clocks import Timer
from parlour.web.bridge import Bridge, look_of


class Reporter:
    def __init__(self, key: str, drawn: bool) -> None:
        self._key, self._drawn = key, drawn
        #: For a guest in a browser.
        self.bridge: Bridge | None = None
        #: The round and the seat of the last welcome.
        self._welcomed: tuple[int, Seat | None] | None = None
        self._sent: Sequence[Turn] = ()

    def report(self, room: Room) -> Welcome | State:
        table, seat = room.table, room.table.seat_of(self._key)
        if self._welcomed == (table.round, seat):
            return self._state(room, seat)
        self._welcomed, self._sent, self.bridge = (table.round, seat), (), None
        game, clock = table.state.game, str(table.state.control or "")
        state, look = self._state(room, seat), look_of(game) if self._drawn else None
        return Welcome(VERSION, room.id, game.id, dict(game.options), clock, table.round, seat, state, look)

    def _state(self, room: Room, seat: Seat | None) -> State:
        state = room.table.state
        kept, self._sent = _in_common(self._sent, state.turns), state.turns
        told = State(
            state.number,
            kept,
            [_seen(state.game, turn, seat) for turn in state.turns[kept:]],
            state.to_move,  # type: ignore[arg-type]  # a network table has two seats
            room.players(),
            room.watchers(),
            state.offer,
            _times(state.clocks, room.now()) if state.clocks else None,
            state.outcome,
            room.table.record() if state.outcome and not self._drawn else None,
        )
        if not self._drawn:
            return told
        players, (match, moves) = players_for(seat, told), room.match_and_moves()
        self.bridge = self.bridge or Bridge(match, state, players)
        return replace(told, picture=self.bridge.picture(state, players, told.watchers, moves))


def _times(clocks: Sequence[Timer], now: float) -> Times:
    first, second = (round(clock.at(now), 2) for clock in clocks)
    return Times((first, second), tuple(seat for seat in SEATS if clocks[seat].running))


def _in_common(sent: Sequence[Turn], turns: Sequence[Turn]) -> int:
    count = min(len(sent), len(turns))
    while count and sent[count - 1] is not turns[count - 1]:
        count -= 1
    return count


def _seen(game: Game[Any], turn: Turn, seat: Seat | None) -> SeenTurn:
    if game.capabilities.secrets:
        # What the moves did, and then what chance did.
        states = turn.states[1:2] * bool(turn.played) + turn.states[-1:]
        return SeenTurn(turn.played, positions=tuple(game.write_position(game.view(s, seat)) for s in states))
    if len(turn.events) == 1 and isinstance(move := turn.events[0], Played):
        return SeenTurn((move,))  # much the commonest, and a long game is sent whole to each who joins
    return SeenTurn(turn.played, tuple(event.result for event in turn.events if isinstance(event, Chance)))
