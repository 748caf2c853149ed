"""The review of a game, and the ratings of the position on show."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from parlour.analysis.review import SECONDS, SIGNS, Judgement, better_move, judge, turning_point
from parlour.analysis.score import Rating, rate
from parlour.core.game import Game
from parlour.core.intents import Intent
from parlour.core.language import _
from parlour.core.turns import Turn
from parlour.engines.jobs import Runner
from parlour.session.view_model import Action, Message, ReviewModel

_HEADLINES = {
    "best": _("{side} played {move}, the best move"),
    "good": _("{side} played {move}, a good move"),
    "inaccuracy": _("{side} played {move}, an inaccuracy"),
    "mistake": _("{side} played {move}, a mistake"),
    "blunder": _("{side} played {move}, a blunder"),
}


class Coach:
    """`changed` is called whenever an answer has come in. Its runner has a worker of its own."""

    def __init__(self, game: Game, runner: Runner, changed: Callable[[], None]) -> None:
        self._game, self.runner, self._changed = game, runner, changed
        self.seconds = SECONDS
        #: The turns with a move in the game under review; none while there is no review.
        self.reviewed: tuple[Turn, ...] = ()
        #: For the first of those turns, as far as the review has got.
        self.judgements: list[Judgement] = []
        self.is_reviewing = False
        self.rates = False
        self.ratings: Mapping[str, Rating] = {}
        self._rated: Any = None

    @property
    def signs(self) -> Mapping[int, str]:
        return {judgement.number: SIGNS.get(judgement.verdict, "") for judgement in self.judgements}

    @property
    def turning_point(self) -> Judgement | None:
        whole = len(self.judgements) == len(self.reviewed)
        return turning_point(self._game, self.judgements) if whole else None

    def judgement_at(self, place: int | None) -> Judgement | None:
        """On the move that has so many before it."""
        return self.judgements[place] if place is not None and place < len(self.judgements) else None

    def review(self, turns: tuple[Turn, ...], done: Callable[[], None]) -> None:
        """Begin to judge every move, or go on where the review was stopped."""

        def add(judgement: Judgement) -> None:
            self.judgements.append(judgement)
            self._changed()

        self.reviewed, self.is_reviewing, self._rated, self.ratings = turns, True, None, {}
        work = partial(judge, self._game, turns, seconds=self.seconds, skip=len(self.judgements))
        self.runner.run(lambda job: work(job.analyse), add, done)

    def stop_review(self) -> None:
        """What has been judged stays."""
        if self.is_reviewing:
            self.is_reviewing = False
            self.runner.cancel()

    def close_review(self) -> None:
        self.reviewed, self.judgements = (), []
        self.stop_review()

    def follow(self, position: Any) -> None:
        """Rate the moves of this position, or of none for None, if ratings are on and no review runs."""

        def show(ratings: Mapping[str, Rating]) -> None:
            self.ratings = ratings
            self._changed()

        position = position if self.rates else None
        if position is not self._rated and not self.is_reviewing:
            self._rated, self.ratings = position, {}
            self.runner.cancel()
            if position is not None:
                self.runner.run(lambda job: rate(self._game, position, job.analyse), show)

    def model(self, place: int | None) -> ReviewModel | None:
        """`place` is the number of turns before the board on show, or None in a variation."""
        if not self.reviewed:
            return None
        judgement, turning = self.judgement_at(place), self.turning_point
        return ReviewModel(
            *(self._about(judgement) if judgement else (Message(self._overview()), "", "")),
            self._action(),
            self.is_reviewing,
            len(self.reviewed),
            self._heights(),
            [each.verdict for each in self.judgements],
            place if place is not None and place < len(self.reviewed) else None,
            turning.number - 1 if turning else None,
        )

    def _about(self, judgement: Judgement) -> tuple[Message, str, str]:
        side = self._game.seats[judgement.seat]
        headline = _HEADLINES[judgement.verdict].format(side=side, move=judgement.move)
        if judgement is self.turning_point:
            headline = _("The turning point: {headline}").format(headline=headline)
        praise = judgement.reason and _("It {reason}.").format(reason=judgement.reason)
        line = _("The verdict is proven. Line: {moves}") if judgement.exact else _("Likely line: {moves}")
        return (
            Message(headline, "danger" if judgement.verdict == "blunder" else ""),
            better_move(judgement) or praise,
            line.format(moves=" ".join(judgement.line)),
        )

    def _overview(self) -> str:
        done, moves = len(self.judgements), len(self.reviewed)
        if done == moves:
            return _("Choose a move in the graph") if self.turning_point else _("No move turned the game")
        sentence = (
            _("Judged {done} of {moves} moves…") if self.is_reviewing else _("Stopped at {done} of {moves}")
        )
        return sentence.format(done=done, moves=moves)

    def _action(self) -> Action | None:
        percent = 100 * len(self.judgements) // len(self.reviewed)
        if self.is_reviewing:
            return Action(_("Stop ({percent}%)").format(percent=percent), Intent.STOP_REVIEW)
        if percent < 100:
            return Action(_("Go on"), Intent.CONTINUE_REVIEW)
        return Action(_("Turning point"), Intent.TURNING_POINT) if self.turning_point else None

    def _heights(self) -> list[float]:
        """They rise for the first player and fall for the second. For one, they are the score in reach."""
        values = [judgement.advantage for judgement in self.judgements]
        if len(self._game.seats) == 2:
            values, low, high = [0, *values], -1.0, 1.0
        else:
            values = [sum(first.advantage + first.loss for first in self.judgements[:1]), *values]
            low, high = min(0, *values), max(1, *values)
        return [(value - low) / (high - low) for value in values]
