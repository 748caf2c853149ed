"""The coach at a table: the review of its game, and the ratings of the position on show."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from parlour.analysis import review
from parlour.analysis.judgement import Judgement, turning_point
from parlour.analysis.ratings import Rating, rate
from parlour.analysis.score import require_judgeable
from parlour.core.errors import OptionError, ParlourError
from parlour.core.language import _
from parlour.core.tags import known
from parlour.core.turns import Turn
from parlour.engines.worker import Worker
from parlour.session.adviser import Adviser
from parlour.session.loop import Loop
from parlour.session.news import News
from parlour.session.session import Session


class Coach:
    """It has a worker of its own, so that it never interrupts the computer's move."""

    def __init__(self, session: Session, loop: Loop, worker: Worker) -> None:
        self._session, self._worker = session, worker
        self._adviser = Adviser(loop, worker, self._failed)
        self.listeners: list[Callable[[], None]] = []
        self.seconds = review.SECONDS
        #: The turns with a move in the game under review; none while there is no review.
        self.reviewed: tuple[Turn, ...] = ()
        #: For the first of those turns, as far as the review has got.
        self.judgements: list[Judgement] = []
        self.is_reviewing = False
        self.rates = False
        self.ratings: Mapping[str, Rating] = {}
        self._rated: Any = None
        session.listeners.insert(0, self._hear)

    @property
    def busy(self) -> bool:
        return self._adviser.busy

    @property
    def is_decided(self) -> bool:
        """The record has an end: on the board, or in its file's tags, as most tournament games have."""
        session = self._session
        return bool(session.timeline.turns[-1].outcome or known(session.match.tags, "Result"))

    def close(self) -> None:
        self._adviser.cancel()
        self._worker.close()

    # The review.

    @property
    def at_hand(self) -> Judgement | None:
        """On the move that was made from the position on show."""
        cursor = self._session.timeline.cursor
        return self.judgements[cursor] if cursor < len(self.judgements) else None

    @property
    def turning_point(self) -> Judgement | None:
        whole = len(self.judgements) == len(self.reviewed)
        return turning_point(self._session.game, self.judgements) if whole else None

    def review(self) -> None:
        """Begin to judge every move, or go on where a review was stopped."""
        turns = self._played()
        if self.is_reviewing or not self._admit(None if turns else _("There are no moves to review yet")):
            return
        self.reviewed, self.is_reviewing, self._rated = turns, True, None
        job = partial(
            review.judge, self._session.game, turns, seconds=self.seconds, skip=len(self.judgements)
        )
        self._adviser.start(job, self._add, self.stop_review)
        self._changed()

    def stop_review(self) -> None:
        """What has been judged stays."""
        if self.is_reviewing:
            self.is_reviewing = False
            self._adviser.cancel()
        self._follow_position()
        self._changed()

    def close_review(self) -> None:
        self.reviewed, self.judgements = (), []
        self.stop_review()

    def _add(self, judgement: Judgement) -> None:
        self.judgements.append(judgement)
        self._changed()

    def _played(self) -> tuple[Turn, ...]:
        return tuple(turn for turn in self._session.timeline.turns if turn.played)

    # The ratings.

    def toggle_ratings(self) -> None:
        if self.rates or self._admit():
            self.rates = not self.rates
            self._follow_position()
            if self.rates:
                legend = _("Ratings with = are exact, and those with ≈ are guesses")
                self._session.tell(News("told", legend))

    def _follow_position(self) -> None:
        session = self._session
        waits_for_computer = session.human_to_move is None and not session.match.can_redo
        wanted = self.rates and session.match.to_move and not (waits_for_computer or session.paused)
        state = session.match.state if wanted else None
        if state is self._rated:
            return
        self._show({})
        if self.is_reviewing:
            return
        self._rated = state
        self._adviser.cancel()
        if state is not None:
            self._adviser.start(partial(rate, session.game, state), self._show, self._changed)

    def _show(self, ratings: Mapping[str, Rating]) -> None:
        self.ratings = ratings
        self._changed()

    # Both.

    def _admit(self, objection: str | None = None) -> bool:
        """Note that the players have had help, or else tell them why they cannot have any."""
        try:
            self._session.require_advice()
            require_judgeable(self._session.game)
            if objection:
                raise OptionError(objection)
        except ParlourError as error:
            self._session.tell(News("refused", str(error)))
            return False
        if not self._session.timeline.turns[-1].outcome:
            self._session.note_help()
        return True

    def _hear(self, news: News) -> None:
        if self.reviewed and news.kind in ("moved", "jumped") and self._played() != self.reviewed:
            self.close_review()
        self._follow_position()

    def _failed(self, error: Exception) -> None:
        self.rates = False
        self.stop_review()
        self._session.tell(News("refused", str(error)))

    def _changed(self) -> None:
        for listener in self.listeners:
            listener()
