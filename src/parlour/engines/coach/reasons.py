"""Why a move is good, in a few words. Only what the rules show or a search has proven is ever said."""

from typing import Any

from parlour.core.game import Game
from parlour.core.language import _


def reason_for(game: Game[Any], state: Any, seat: int, move: str, exact_value: float | None) -> str:
    """What the move does and where it leads, to follow the move's name; "" if neither is known."""
    does = game.explain(state, seat, move)
    leads = "" if exact_value is None else game.explain_value(state, seat, int(exact_value))
    return _("{does}, and {leads}").format(does=does, leads=leads) if does and leads else does or leads
