"""The rules that end a game which is going nowhere."""

from parlour.core.language import _
from parlour.games.checkers.position import Position
from parlour.games.checkers.variants import Variant

# The moves each that are left to catch a lone king, by the number of pieces, one a king, that hunt it.
MOVES_TO_CATCH_A_KING = {1: 5, 2: 5, 3: 16}
_MOST_PIECES = max(MOVES_TO_CATCH_A_KING) + 1
#: A capture starts the count of 5 moves, but does not stop the count of 16. Whichever runs out first is
#: the one that a position keeps, and after so many plies that is the count of 16.
LATE_PLIES = 2 * (MOVES_TO_CATCH_A_KING[3] - MOVES_TO_CATCH_A_KING[2])


def reason(variant: Variant, position: Position) -> str | None:
    """Why the game is drawn, if it is."""
    if history := position.history:
        # Every other entry has the same side to move.
        if history[-2::-2].count((position.mine, position.theirs)) >= 2:
            return _("third repetition")
        if len(history) >= 2 * variant.idle_moves:
            return _("{count} moves each with no capture and no man moved").format(count=variant.idle_moves)
    if plies := position.ending_plies:
        limit = MOVES_TO_CATCH_A_KING[3] if plies > LATE_PLIES else _ending_limit(position)
        if plies >= 2 * limit:
            return _("{count} moves each against a lone king").format(count=limit)
    return None


def with_ending_counted(before: Position, after: Position) -> Position:
    """`after`, with the count against a lone king carried on from `before` where the move allows."""
    limit = _ending_limit(before)
    new_limit = limit and _ending_limit(after)
    # Neither moving a man nor crowning it buys time.
    if new_limit and (new_limit == limit or before.ending_plies >= LATE_PLIES):
        return after._replace(ending_plies=before.ending_plies + 1)
    return after


def _ending_limit(position: Position) -> int:
    """The moves each that this ending allows, or 0 if it has no limit."""
    mine, theirs, kings = position.mine, position.theirs, position.kings
    pieces = (mine | theirs).bit_count()
    if (
        pieces <= _MOST_PIECES
        and mine & kings
        and theirs & kings
        and 1 in (mine.bit_count(), theirs.bit_count())
    ):
        return MOVES_TO_CATCH_A_KING[pieces - 1]
    return 0
