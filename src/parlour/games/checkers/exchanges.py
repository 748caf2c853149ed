"""Puts a move into words, by playing out the captures that it forces."""

from parlour.core.game import Game
from parlour.core.language import _, ngettext
from parlour.games.checkers.position import Position


def explain(game: Game[Position], position: Position, move: str) -> str:
    seat, after = position.mover, game.play(position, move)
    calm = _once_calm(game, after)
    given = position.mine.bit_count() - calm.pieces_of(seat).bit_count()
    taken = position.theirs.bit_count() - calm.pieces_of(1 - seat).bit_count()
    if taken > given == 0:
        return ngettext("takes a piece", "takes {count} pieces", taken).format(count=_in_words(taken))
    if taken > given:
        men = ngettext("gives up one man to take {taken}", "gives up {given} men to take {taken}", given)
        pieces = ngettext(
            "gives up one piece to take {taken}", "gives up {given} pieces to take {taken}", given
        )
        sentence = pieces if position.mine & position.kings else men
        return sentence.format(given=_in_words(given), taken=_in_words(taken))
    if (after.theirs & after.kings).bit_count() > (position.mine & position.kings).bit_count():
        return _("crowns a king")
    if taken == given > 0:
        return _("trades {count} for {count}").format(count=_in_words(taken))
    return ""


def _once_calm(game: Game[Position], position: Position) -> Position:
    """Where the captures end, if each side chooses those that leave it the furthest ahead in pieces."""
    seat = position.mover
    moves = [] if game.outcome(position) else game.moves(position, seat)
    ends = (_once_calm(game, game.play(position, move)) for move in moves if "x" in move)
    return max(
        ends,
        key=lambda end: end.pieces_of(seat).bit_count() - end.pieces_of(1 - seat).bit_count(),
        default=position,
    )


def _in_words(count: int) -> str:
    words = _("one"), _("two"), _("three"), _("four"), _("five")
    return words[count - 1] if count <= len(words) else str(count)
