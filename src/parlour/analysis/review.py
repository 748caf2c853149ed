"""Judges each move of a game by comparing where it led with where the best move leads."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from parlour.analysis.judgement import Judgement, verdict_on
from parlour.analysis.reasons import reason_for
from parlour.analysis.score import Analyse, Score, require_judgeable, score_of
from parlour.core.game import Game
from parlour.core.match import Match
from parlour.core.turns import Turn
from parlour.search.computer import analyse_view, read_seconds

SECONDS = 0.2

#: What a won game counts for in a loss that is not exact.
_WON = 1000
#: With fewer points than this still to be had, dropping a few of them is no blunder.
_SMALL_STAKE = 40


def review(match: Match, seconds: float = SECONDS) -> list[Judgement]:
    """A judgement on each move up to the cursor, after at most about `seconds` of thought on each."""
    return list(reviewing(match, seconds))


def reviewing(match: Match, seconds: float) -> Iterator[Judgement]:
    turns = [node.turn for node in match._line[: match._cursor + 1]]
    return judge(match.game, turns, analyse_view, read_seconds(seconds))


def judge(
    game: Game[Any], turns: Sequence[Turn], analyse: Analyse, seconds: float, skip: int = 0
) -> Iterator[Judgement]:
    """The judgements after the first `skip`, each as it is made. A game of luck is refused at once."""
    require_judgeable(game)
    kind = _Alone if len(game.seats) == 1 else _Against
    # A move costs two searches: of the position after it, and of the one after its rival.
    return kind(game, [turn for turn in turns if turn.played][skip:], analyse, seconds / 2).judgements()


class _Comparison(NamedTuple):
    """Both scores are the mover's, and both lines begin with a move of the mover."""

    ideal: Score
    actual: Score
    loss: float
    drop: float
    advantage: float


class _Judge(ABC):
    def __init__(self, game: Game[Any], turns: Sequence[Turn], analyse: Analyse, seconds: float) -> None:
        self._game, self._turns, self._analyse, self._seconds = game, turns, analyse, seconds

    def judgements(self) -> Iterator[Judgement]:
        here: Score | None = None
        mover = 0
        for turn in self._turns:
            seat = turn.played[0].seat
            if here is None or not here.line:
                here = score_of(self._game, turn.states[0], seat, self._analyse, self._seconds)
            elif seat != mover:
                here = here.reversed()
            comparison = self._compare(turn, seat, here)
            yield self._judgement(turn, seat, comparison, here)
            here, mover = comparison.actual._replace(line=comparison.actual.line[1:]), seat

    @abstractmethod
    def _compare(self, turn: Turn, seat: int, here: Score) -> _Comparison:
        """`here` is the mover's score of the position before the turn."""

    def _after(self, turn: Turn, move: str) -> Score:
        """Where `move` would have led in place of the turn's own."""
        state, seat = self._game.play(turn.states[0], move), turn.played[0].seat
        found = score_of(self._game, state, seat, self._analyse, self._seconds)
        return found._replace(line=(move, *found.line))

    def _judgement(self, turn: Turn, seat: int, comparison: _Comparison, here: Score) -> Judgement:
        ideal, actual, loss, drop, advantage = comparison
        best = ideal if loss > 0 else actual
        return Judgement(
            number=turn.move_count,
            seat=seat,
            move=turn.move,
            best=best.line[0],
            loss=max(loss, 0),
            verdict=verdict_on(drop) if loss > 0 else "best",
            exact=ideal.exact and actual.exact,
            line=best.line,
            reason=reason_for(self._game, turn.states[0], seat, best.line[0], self._proof(best, here)),
            advantage=round(advantage, 3) + 0,
            drop=round(drop, 3) if loss > 0 else 0,
        )

    def _proof(self, best: Score, here: Score) -> Score | None:
        """What is known of where `best` leads. The position's own value may belong to another move."""
        if best.line[0] == here.line[0] and here.is_settled:
            return here
        if here.exact and best.exact and best.value == here.value:
            return here
        return best if len(self._game.seats) == 2 and best.is_won else None


class _Against(_Judge):
    def _compare(self, turn: Turn, seat: int, here: Score) -> _Comparison:
        actual = self._after(turn, turn.move)
        if here.line[0] == turn.move:
            ideal = here if here.is_settled else actual._replace(exact=False)
            loss = drop = 0.0
            lead = (here if here.is_settled and not actual.is_settled else actual).advantage
        else:
            # An estimate from a move earlier would have looked less far ahead, and is no fair rival.
            ideal = here if here.is_settled and actual.is_settled else self._after(turn, here.line[0])
            exact = ideal.exact and actual.exact
            loss = ideal.value - actual.value if exact else _capped(ideal) - _capped(actual)
            drop, lead = ideal.advantage - actual.advantage, actual.advantage
            if loss <= 0 and not here.exact:  # a third move may be better still
                ideal = ideal._replace(exact=False)
        return _Comparison(ideal, actual, loss, drop, -lead if seat else lead)


def _capped(score: Score) -> float:
    return max(-_WON, min(score.standing, _WON))


class _Alone(_Judge):
    """A search only finds a score that can be reached, so the highest one that is known is the truest."""

    def _compare(self, turn: Turn, seat: int, here: Score) -> _Comparison:
        known = [self._after(turn, turn.move), *self._as_played(turn)]
        if here.line[0] == turn.move:
            known.append(here)
        actual = max(known, key=lambda found: (found.value, found.exact))
        loss = here.value - actual.value
        stake = here.value - self._game.scores(turn.states[0]).get("Score", 0)
        return _Comparison(here, actual, loss, loss / max(abs(stake), _SMALL_STAKE), actual.value)

    def _as_played(self, turn: Turn) -> list[Score]:
        """The player's own way to the end, which may beat the search's."""
        last = self._turns[-1]
        if not last.outcome:
            return []
        line = tuple(later.move for later in self._turns if later.move_count >= turn.move_count)
        return [Score(self._game.exact_value(last.state, last.outcome, 0), False, line)]
