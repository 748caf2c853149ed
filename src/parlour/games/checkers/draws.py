"""The rules that end a game which is going nowhere."""

from parlour.core.language import _
from parlour.games.checkers.position import Position
from parlour.games.checkers.variants import Variant

# The moves each that are left to catch a lone king, by the number of pieces, one a king, that hunt it.
MOVES_TO_CATCH_A_KING = {1: 5, 2: 5, 3: 16}
_MOST_PIECES = max(MOVES_TO_CATCH_A_KING) + 1


def reason(variant: Variant, position: Position) -> str | None:
    """Why the game is drawn, if it is."""
    history = position.history
    # Every other entry has the same side to move.
    if history[-2::-2].count((position.mine, position.theirs)) >= 2:
        return _("third repetition")
    if len(history) >= 2 * variant.idle_moves:
        return _("{count} moves each with no capture and no man moved").format(count=variant.idle_moves)
    if position.ending_plies and position.ending_plies >= 2 * (limit := _ending_limit(position)):
        return _("{count} moves each against a lone king").format(count=limit)
    return None


def counted(variant: Variant, before: Position, after: Position) -> Position:
    """`after`, whose counters are at zero, with those of `before` carried on where the move allows."""
    is_idle = after.mine == before.theirs and (before.mine & ~before.kings) == (after.theirs & ~after.kings)
    if is_idle:
        after = after._replace(history=(*before.history, (before.mine, before.theirs)))
    # Neither moving a man nor crowning it buys time; only a different ending starts a new count.
    if variant.limits_endings and (limit := _ending_limit(before)) and limit == _ending_limit(after):
        after = after._replace(ending_plies=before.ending_plies + 1)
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
