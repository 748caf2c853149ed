"""A match turn by turn, for the parts of Parlour that need more than its public face."""

from collections.abc import Sequence

from parlour.core.match import Match
from parlour.core.saves import Saved
from parlour.core.turns import Turn


class Timeline:
    """Turn 0 is the deal, which has no moves."""

    def __init__(self, match: Match) -> None:
        self._match = match

    @property
    def turns(self) -> Sequence[Turn]:
        return self._match._turns

    @property
    def cursor(self) -> int:
        return self._match._cursor

    @property
    def current(self) -> Turn:
        return self._match._turn

    @property
    def has_pending(self) -> bool:
        return bool(self._match._pending)

    def turn_after(self, moves: int | str) -> int:
        """Where `Match.go_to` would put the cursor. Raises `MoveError`."""
        return self._match._turn_after(moves)

    def seek(self, cursor: int) -> None:
        self._match._seek(cursor)

    def drop_undone(self) -> None:
        self._match._drop_undone()

    def forget_the_end(self) -> None:
        """Drop the tags that say how the game ended."""
        self._match._forget_the_end()

    def extend(self, turns: Sequence[Turn]) -> None:
        """Add turns that the caller has checked against the rules."""
        self.drop_undone()
        self._match._turns += turns
        self.seek(len(self.turns) - 1)

    def saved(self) -> Saved:
        return self._match._saved()
