"""Why a move is good, in a few words. Only what the rules show or a search has proven is ever said."""

from typing import Any

from parlour.analysis.score import Score
from parlour.core.game import Game
from parlour.core.language import _


def reason_for(game: Game[Any], state: Any, seat: int, move: str, found: Score | None) -> str:
    """What the move does and where it leads, to follow the move's name; "" if neither is known.

    `found` is the score of this very move. If it is exact, the move must be the best one or a win.
    """
    does, leads = game.explain(state, seat, move), ""
    if found and found.exact:
        leads = game.explain_value(state, seat, int(found.value))
    elif found and len(game.seats) == 2 and found.is_won:
        leads = _("wins by force")
    return _("{does}, and {leads}").format(does=does, leads=leads) if does and leads else does or leads
