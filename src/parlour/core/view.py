"""What one seat may know."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from parlour.core.game import Game, Outcome


class View(Struct, frozen=True):
    """A match without its seed, its secrets or anyone's pending move.

    Computer players and hints get nothing else, so they cannot cheat.
    """

    game: Game[Any]
    #: None for an onlooker.
    seat: int | None
    #: The position in the game's own form, as `Game.view` leaves it.
    state: Any
    moves: tuple[str, ...]
    to_move: tuple[int, ...]
    outcome: Outcome | None

    @property
    def position(self) -> str:
        return self.game.write_position(self.state)

    @property
    def scores(self) -> Mapping[str, int]:
        return self.game.scores(self.state)

    def legal_moves(self) -> list[str]:
        """This seat's moves; none while it waits."""
        if self.seat is None or self.seat not in self.to_move:
            return []
        return list(self.game.moves(self.state, self.seat))
