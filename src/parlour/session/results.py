"""Which finished games count, and how they are ranked."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Literal

from parlour.core.tags import DAILY, HELPED
from parlour.session.situation import Situation
from parlour.storage.library import Result, options_key

BEST_KEPT = 10


def result_of(situation: Situation, name: str) -> Result | None:
    """The result of a finished game that one human played here, alone or against the computer."""
    match, own, outcome = situation.match, situation.viewer, situation.state.outcome
    # A game from a set-up position cannot be compared with others.
    if not outcome or own is None or situation.is_networked or match._start is not None:
        return None
    level = next(filter(None, situation.seats), None)
    verdict: Literal["won", "drawn", "lost"] = "won" if outcome.winner == own else "lost"
    if outcome.winner is None and level:
        verdict = "drawn"
    score, helped, daily = match.scores.get("Score"), HELPED in match.tags, match.tags.get(DAILY, "")
    game, options = match.game.id, options_key(match.game)
    return Result(game, options, level, verdict, score, helped, name, daily, time.time())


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
