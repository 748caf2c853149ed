"""Which finished games count, and how they are ranked."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, Literal

import msgspec

from parlour.core.game import Game
from parlour.session.session import Session
from parlour.session.sitting import DAILY
from parlour.storage.library import Result

BEST_KEPT = 10


def options_key(game: Game[Any]) -> str:
    return msgspec.json.encode(game.options, order="sorted").decode()


def result_of(session: Session, name: str) -> Result | None:
    """The result of a finished game that one human played, alone or against the computer."""
    match, sitting = session.match, session.sitting
    if not match.outcome or len(sitting.humans) != 1 or session.timeline.saved().position is not None:
        return None  # a game from a set-up position cannot be compared with others
    level = next(filter(None, sitting.seats), None)
    verdict: Literal["won", "drawn", "lost"] = "lost"
    if match.outcome.winner in sitting.humans:
        verdict = "won"
    elif match.outcome.winner is None and level:
        verdict = "drawn"
    score, daily = match.scores.get("Score"), match.tags.get(DAILY, "")
    return Result(
        session.game.id,
        options_key(session.game),
        level,
        verdict,
        score,
        sitting.helped,
        name,
        daily,
        time.time(),
    )


def high_scores(results: Iterable[Result]) -> dict[tuple[str, bool], list[Result]]:
    """The best of `results`, which come best first, by their options and by whether they were helped."""
    tables: dict[tuple[str, bool], list[Result]] = defaultdict(list)
    for result in results:
        best = tables[result.options, bool(result.helped)]
        if result.score is not None and len(best) < BEST_KEPT:
            best.append(result)
    return {key: best for key, best in tables.items() if best}


def tally(results: Iterable[Result]) -> Counter[tuple[int, bool, str]]:
    """How many games there were for each level, helped or not, and verdict."""
    return Counter((result.level, bool(result.helped), result.verdict) for result in results if result.level)
