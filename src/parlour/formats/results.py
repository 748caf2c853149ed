"""Results as archives write them, with the first seat's share first: `1-0`, `1/2-1/2`, `34-30`, `*`."""

import re

from parlour.core.events import AgreedDraw, Resignation, Timeout
from parlour.core.match import Match

UNFINISHED = "*"
#: A pattern for the results that every game writes.
USUAL = r"1-0|0-1|1/2-1/2|½-½|0\.5-0\.5|\*"
_DRAWS = "1/2-1/2", "½-½", "0.5-0.5"
#: The results that say no more than who won.
OUTCOMES = "1-0", "0-1", "2-0", "0-2", "1-1", *_DRAWS
RESIGNATION, TIMEOUT, AGREEMENT = "resignation", "time forfeit", "agreement"

_TERMINATIONS = {Resignation: RESIGNATION, Timeout: TIMEOUT, AgreedDraw: AGREEMENT}
_SCORE = re.compile(r"([0-9]{1,3}) ?- ?([0-9]{1,3})")


def lead(result: str) -> int | None:
    """By how much the first seat won, or None if `result` does not say."""
    if result in _DRAWS:
        return 0
    score = _SCORE.fullmatch(result)
    return int(score[1]) - int(score[2]) if score and result != "0-0" else None


def winner_by(lead: float) -> int | None:
    return None if lead == 0 else 0 if lead > 0 else 1


def for_winner(winner: int | None) -> str:
    return "1/2-1/2" if winner is None else ("1-0", "0-1")[winner]


def termination(match: Match) -> str | None:
    """The `Termination` tag of a game that its players, and not the rules, have ended."""
    events = match._turn.events
    return _TERMINATIONS.get(type(events[0])) if events else None


def end_as_tagged(match: Match) -> None:
    """A result alone ends nothing: a problem has one too, and is there to be played."""
    how, margin = match.tags.get("Termination", "").lower(), lead(match.tags.get("Result", ""))
    if match.outcome or margin is None:
        return
    if margin == 0 and how == AGREEMENT:
        match.agree_draw()
    elif margin and how in (RESIGNATION, TIMEOUT):
        (match.resign if how == RESIGNATION else match.time_out)(int(margin > 0))
