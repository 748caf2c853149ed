"""The cursor's line of a match, turn by turn."""

from collections.abc import Sequence

from parlour.core.match import Match
from parlour.core.tags import ABOUT_THE_END
from parlour.core.turns import Turn
from parlour.formats import saves


class Timeline:
    """Turn 0 is the deal, which has no moves."""

    def __init__(self, match: Match) -> None:
        self._match = match

    @property
    def turns(self) -> Sequence[Turn]:
        return [node.turn for node in self._match._line]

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
        return self._match._turn_after(moves)

    def seek(self, cursor: int) -> None:
        self._match._seek(cursor)

    def drop_undone(self) -> None:
        self._match._drop_undone()

    def forget_the_end(self) -> None:
        for name in ABOUT_THE_END:
            self._match.tags.pop(name, None)

    def saved(self) -> saves.Saved:
        return saves.of_match(self._match)
