"""The review of a game, and the ratings of the position on show."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from parlour.analysis.judgement import SIGNS, Judgement, better_move
from parlour.analysis.review import SECONDS, Review, judge
from parlour.analysis.score import Rating, ratings
from parlour.core.game import Game, View
from parlour.core.intents import Intent
from parlour.core.language import _
from parlour.core.turns import Turn
from parlour.engines.jobs import Runner
from parlour.search.analysis import Analysis
from parlour.search.budget import Limits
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
        self._review: Review | None = None
        #: For each of those turns, once the review is complete.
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
        return self._review.turning_point if self._review else None

    @property
    def _done(self) -> int:
        judged = sum(map(bool, self._review.judgements)) if self._review else 0
        return len(self.judgements) or min(judged, len(self.reviewed) - 1)

    def judgement_at(self, place: int | None) -> Judgement | None:
        """On the move that has so many before it."""
        return self.judgements[place] if place is not None and place < len(self.judgements) else None

    def review(self, turns: tuple[Turn, ...], done: Callable[[], None]) -> None:
        """Begin to judge every move, or go on where the review was stopped."""

        def add(review: Review) -> None:
            self._review = review
            self.judgements = list(filter(None, review.judgements)) if review.is_complete else []
            self._changed()

        self.reviewed, self.is_reviewing, self._rated, self.ratings = turns, True, None, {}
        work = partial(judge, self._game, turns, seconds=self.seconds, known=self._review)
        self.runner.run(lambda job: work(job.search), add, done)

    def stop_review(self) -> None:
        """What has been judged stays."""
        if self.is_reviewing:
            self.is_reviewing = False
            self.runner.cancel()

    def close_review(self) -> None:
        self.reviewed, self.judgements, self._review = (), [], None
        self.stop_review()

    def follow(self, position: Any) -> None:
        """Rate the moves of this position, or of none for None, if ratings are on and no review runs."""

        def show(lines: list[Analysis]) -> None:
            self.ratings = ratings(self._game, position, lines)
            self._changed()

        position = position if self.rates else None
        if position is not self._rated and not self.is_reviewing:
            self._rated, self.ratings = position, {}
            self.runner.cancel()
            if position is not None:
                seat = self._game.to_move(position)[0]
                view = View(self._game, seat, self._game.view(position, seat), (), (seat,), None)
                self.runner.stream(view, Limits(lines=len(view.legal_moves())), show)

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
        done, moves = self._done, len(self.reviewed)
        if done == moves:
            return _("Choose a move in the graph") if self.turning_point else _("No move turned the game")
        sentence = (
            _("Judged {done} of {moves} moves…") if self.is_reviewing else _("Stopped at {done} of {moves}")
        )
        return sentence.format(done=done, moves=moves)

    def _action(self) -> Action | None:
        percent = 100 * self._done // len(self.reviewed)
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
