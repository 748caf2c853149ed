"""What the computer makes of its search when a player asks for a hint or offers a draw."""

from typing import NamedTuple

from parlour.analysis.reasons import reason_for
from parlour.analysis.score import Score
from parlour.core.language import _
from parlour.core.view import View
from parlour.search.analysis import Analysis

SECONDS = 0.7
# The computer takes a draw when it stands this much worse, or no better after this many moves.
_WORSE, _LONG_GAME = 50, 60


class Hint(NamedTuple):
    move: str
    text: str


def hint_from(view: View, found: Analysis) -> Hint:
    assert view.seat is not None
    reason = reason_for(view.game, view.state, view.seat, found.move, Score(found.value, found.exact))
    sentence = _("Try {move}: {reason}") if reason else _("Try {move}")
    return Hint(found.move, sentence.format(move=found.move, reason=reason))


def takes_draw(found: Analysis, moves_played: int) -> bool:
    """`found` is for the seat that offers it."""
    return found.value >= (0 if found.exact or moves_played >= _LONG_GAME else _WORSE)
