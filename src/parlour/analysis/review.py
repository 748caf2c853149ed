"""Judges each move of a game by comparing where it led with where the best move leads."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from parlour.analysis.score import Analyse, Score, reason_for, require_judgeable, score_of
from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.match import Match
from parlour.core.turns import Turn
from parlour.search.computer import analyse_view, read_seconds

Verdict: TypeAlias = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

SECONDS = 0.2
#: What a won game counts for in a loss that is not exact.
_WON = 1000
#: With fewer points than this still to be had, dropping a few of them is no blunder.
_SMALL_STAKE = 40
#: The least `drop` of each fault, the worst first.
_FAULTS: Mapping[Verdict, float] = {"blunder": 0.5, "mistake": 0.3, "inaccuracy": 0.15}
#: As annotators write them after a move.
SIGNS: Mapping[Verdict, str] = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
VERDICTS: Mapping[Verdict, str] = {
    "best": _("best"),
    "good": _("good"),
    "inaccuracy": _("inaccuracy"),
    "mistake": _("mistake"),
    "blunder": _("blunder"),
}
#: A player who stands worse than this has no game left to throw away.
_HOPELESS = -0.35


class Judgement(Struct, frozen=True):
    #: Counted from 1, over the moves of all seats.
    number: int
    seat: int
    move: str
    #: The move itself, unless a better one was found.
    best: str
    #: How much better `best` is: in the game's units when `exact`, else on the scale of `Game.evaluate`.
    loss: float
    verdict: Verdict
    exact: bool
    #: The play to expect, beginning with `best`.
    line: tuple[str, ...]
    #: Why `best` is good, or "".
    reason: str
    #: After the move. Between two players, how seat 0 stands, from -1 to 1; for one, the score within reach.
    advantage: float
    #: The advantage that the move gave away; for one player, as a share of the points still to be had.
    drop: float


def verdict_on(drop: float) -> Verdict:
    """For a move that is not the best."""
    return next((fault for fault, least in _FAULTS.items() if drop >= least), "good")


def turning_point(game: Game, judgements: Sequence[Judgement]) -> Judgement | None:
    """The loser's last mistake in a game that could still be held, or else the worst fault, if any."""
    faults = [judgement for judgement in judgements if judgement.verdict in _FAULTS]
    if faults and len(game.seats) == 2 and (lead := judgements[-1].advantage):
        loser = int(lead > 0)
        faults = [fault for fault in faults if fault.seat == loser] or faults
        for fault in reversed(faults):
            after = -fault.advantage if loser else fault.advantage
            if fault.seat == loser and fault.verdict != "inaccuracy" and after + fault.drop > _HOPELESS:
                return fault
    return max(faults, key=lambda fault: fault.drop if len(game.seats) == 2 else fault.loss, default=None)


def better_move(judgement: Judgement) -> str:
    """A sentence, or "" if nothing was better."""
    if judgement.verdict == "best":
        return ""
    sentence = _("Better was {move}, which {reason}.") if judgement.reason else _("Better was {move}.")
    return sentence.format(move=judgement.best, reason=judgement.reason)


def review(match: Match, seconds: float = SECONDS) -> list[Judgement]:
    """A judgement on each move up to the cursor, after at most about `seconds` of thought on each."""
    return list(reviewing(match, seconds))


def reviewing(match: Match, seconds: float) -> Iterator[Judgement]:
    turns = [node.turn for node in match._line[: match._cursor + 1]]
    return judge(match.game, turns, analyse_view, read_seconds(seconds))


def judge(
    game: Game, turns: Sequence[Turn], analyse: Analyse, seconds: float, skip: int = 0
) -> Iterator[Judgement]:
    """The judgements after the first `skip`, each as it is made. A game of luck is refused at once."""
    require_judgeable(game)
    # A move costs two searches: of the position after it, and of the one after its rival.
    return _Judge(game, [turn for turn in turns if turn.played][skip:], analyse, seconds / 2).judgements()


class _Comparison(NamedTuple):
    """Both scores are the mover's, and both lines begin with a move of the mover."""

    ideal: Score
    actual: Score
    loss: float
    drop: float
    advantage: float


class _Judge:
    def __init__(self, game: Game, turns: Sequence[Turn], analyse: Analyse, seconds: float) -> None:
        self._game, self._turns, self._analyse, self._seconds = game, turns, analyse, seconds

    def judgements(self) -> Iterator[Judgement]:
        here: Score | None = None
        mover, is_for_two = 0, len(self._game.seats) == 2
        for turn in self._turns:
            seat = turn.played[0].seat
            if here is None or not here.line:
                here = score_of(self._game, turn.states[0], seat, self._analyse, self._seconds)
            elif seat != mover:
                here = here.reversed()
            comparison = self._against(turn, seat, here) if is_for_two else self._alone(turn, here)
            yield self._judgement(turn, seat, comparison, here)
            here, mover = comparison.actual._replace(line=comparison.actual.line[1:]), seat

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

    def _against(self, turn: Turn, seat: int, here: Score) -> _Comparison:
        """`here` is the mover's score of the position before the turn."""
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

    def _alone(self, turn: Turn, here: Score) -> _Comparison:
        """A search only finds a score that can be reached, so the highest that is known is the truest."""
        known, last = [self._after(turn, turn.move)], self._turns[-1]
        if last.outcome:  # the player's own way to the end may beat the search's
            line = tuple(later.move for later in self._turns if later.move_count >= turn.move_count)
            known.append(Score(self._game.exact_value(last.state, last.outcome, 0), False, line))
        if here.line[0] == turn.move:
            known.append(here)
        actual = max(known, key=lambda found: (found.value, found.exact))
        loss = here.value - actual.value
        stake = here.value - self._game.scores(turn.states[0]).get("Score", 0)
        return _Comparison(here, actual, loss, loss / max(abs(stake), _SMALL_STAKE), actual.value)


def _capped(score: Score) -> float:
    return max(-_WON, min(score.standing, _WON))
