"""A copy of the server's match, with only as much in it as one seat has been told."""

from collections import deque
from typing import Any

from parlour.core.events import Chance, Event, Played
from parlour.core.game import Game
from parlour.core.match import Match
from parlour.core.turns import Turn, before_anything, take_turn
from parlour.formats import saves
from parlour.net.protocol import SeenTurn, State


class Mirror(Match):
    """It has the real seed and all secrets only once the game is over."""

    def __init__(self, game: Game[Any]) -> None:
        super().__init__(game, 0)
        #: The last turn is the player's own move, which the server has yet to confirm.
        self.ahead = False
        self._to_move: tuple[int, ...] = ()

    @property
    def to_move(self) -> tuple[int, ...]:
        """Only the server knows who has chosen already, where seats move at once."""
        return super().to_move if self.ahead or self.can_redo else self._to_move

    @property
    def played(self) -> list[tuple[Played, ...]]:
        return [node.turn.played for node in self._line]

    def follow(self, state: State, same_turn: bool) -> None:
        """Raises `ParlourError` if the rules that are installed here do not agree."""
        self._to_move = state.to_move
        if same_turn:
            return
        self.fall_back()
        if state.record:
            whole = saves.to_match(state.record, self.game)
            self.seed, turns = whole.seed, [node.turn for node in whole._line]
            self.tags.update(whole.tags)
        else:
            turns = [node.turn for node in self._line[: state.kept]]
            for seen in state.turns:
                turns.append(self._after(turns[-1] if turns else before_anything(self.game.start()), seen))
        self._tree.root.turn = turns[0]
        self._seek(0)
        self._drop_undone()
        for turn in turns[1:]:
            self._append(turn)

    def run_ahead(self, move: str, seat: int) -> bool:
        """Show a legal move before it is confirmed. False where only the server can know what follows."""
        if self.game.capabilities.secrets or len(self.game.to_move(self.state)) > 1:
            return False
        self.ahead = True
        self.play(move, seat)
        if any(isinstance(event, Chance) for event in self._turn.events):
            self.fall_back()
        return self.ahead

    def fall_back(self) -> None:
        if self.ahead:
            self.ahead = False
            self._seek(len(self._line) - 1)
            self.prune()

    def _after(self, last: Turn, seen: SeenTurn) -> Turn:
        game = self.game
        if seen.positions:
            states = (last.state, *map(game.read_position, seen.positions))
            count = last.move_count + len(seen.played)
            return Turn(
                seen.played,
                states,
                None,
                () if game.outcome(states[-1]) else game.to_move(states[-1]),
                count,
                count,
            )
        played = tuple(Played(e.seat, game.read_move(last.state, e.move, e.seat)) for e in seen.played)
        return take_turn(game, 0, last, played, deque[Event](map(Chance, seen.chance)))
