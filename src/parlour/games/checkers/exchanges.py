"""Puts a move into words, by playing out the captures that it forces."""

from math import inf

from parlour.core.game import Game
from parlour.core.language import _, ngettext
from parlour.games.checkers.captures import TooManyCapturesError
from parlour.games.checkers.position import Position

#: An exchange among many kings can branch for minutes. Past so many positions it goes unexplained.
_MOST_POSITIONS = 2_000


def explain(game: Game[Position], position: Position, move: str) -> str:
    seat, after = position.mover, game.play(position, move)
    try:
        end = _Exchange(game).end(after, -inf, inf)
    except (_TooLongError, TooManyCapturesError):
        return ""
    given = position.mine.bit_count() - end.pieces_of(seat).bit_count()
    taken = position.theirs.bit_count() - end.pieces_of(1 - seat).bit_count()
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


class _TooLongError(Exception):
    pass


class _Exchange:
    """An alpha-beta search of captures alone, in which each side wants the greatest lead in pieces."""

    def __init__(self, game: Game[Position]) -> None:
        self._game = game
        self._positions = 0

    def end(self, position: Position, alpha: float, beta: float) -> Position:
        """Where the captures end. That is on the best line if the mover's lead is within the bounds."""
        self._positions += 1
        if self._positions > _MOST_POSITIONS:
            raise _TooLongError
        game, seat = self._game, position.mover
        moves = [] if game.outcome(position) else game.moves(position, seat)
        best, best_lead = position, -inf
        for capture in (move for move in moves if "x" in move):
            end = self.end(game.play(position, capture), -beta, -max(alpha, best_lead))
            lead = end.pieces_of(seat).bit_count() - end.pieces_of(1 - seat).bit_count()
            if lead > best_lead:
                best, best_lead = end, lead
            if lead >= beta:
                break
        return best


def _in_words(count: int) -> str:
    words = _("one"), _("two"), _("three"), _("four"), _("five")
    return words[count - 1] if count <= len(words) else str(count)
