"""The graph, what the coach says of the move at hand, and the ways on from there."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame

from parlour.analysis.judgement import Judgement, better_move
from parlour.core.grid_game import GridGame
from parlour.core.language import _
from parlour.desktop.context import AppContext
from parlour.desktop.widgets.basic import STRETCH, Button, Line, column, restyle, row
from parlour.desktop.widgets.review_graph import Graph
from parlour.session.coach import Coach
from parlour.session.session import Session

_HEADLINES = {
    "best": _("{side} played {move}, the best move"),
    "good": _("{side} played {move}, a good move"),
    "inaccuracy": _("{side} played {move}, an inaccuracy"),
    "mistake": _("{side} played {move}, a mistake"),
    "blunder": _("{side} played {move}, a blunder"),
}


class ReviewStrip(QFrame):
    def __init__(
        self,
        context: AppContext,
        session: Session,
        game: GridGame[Any],
        coach: Coach,
        try_again: Callable[[], None],
    ) -> None:
        super().__init__()
        self._context, self._session, self._coach = context, session, coach
        self._was_reviewing, self._announced = False, ""
        self.graph = Graph(context, session, game, coach)
        self.headline, self.advice, self.line = Line(kind="strong"), Line(), Line(kind="muted")
        self.again = Button(_("Try again from here"), try_again, "primary")
        self.other = Button("", self._stop_go_on_or_turn)
        close = Button.wordless(_("Close the review"), coach.close_review, "close")
        words = column(self.headline, self.advice, self.line, spacing=1)
        top = row(words, column(close, STRETCH), grow=words)
        right = column(top, row(self.again, self.other, STRETCH), spacing=6)
        layout = row(self.graph, right, spacing=14, margins=(10, 8))
        layout.setStretch(0, 1)
        layout.setStretch(1, 2)
        self.setProperty("kind", "card")
        self.setLayout(layout)
        self.setFixedHeight(self.sizeHint().height())

    def refresh(self) -> None:
        coach = self._coach
        finished, self._was_reviewing = self._was_reviewing and not coach.is_reviewing, coach.is_reviewing
        if finished and coach.is_decided and not self._session.match.can_redo:
            QTimer.singleShot(0, self, self._show_turning_point)
        self.setVisible(bool(coach.reviewed))
        if not coach.reviewed:
            return
        judgement = coach.at_hand
        lines = self._about(judgement) if judgement else (self._overview(), "", "")
        for label, text in zip((self.headline, self.advice, self.line), lines, strict=True):
            label.setText(text)
        restyle(self.headline, "danger" if judgement and judgement.verdict == "blunder" else "strong")
        self.again.setEnabled(not self._session.match.outcome)
        self._offer_other()
        self.graph.update()
        if not coach.is_reviewing and (said := " ".join(lines[:2])) != self._announced:
            self._announced = said
            self._context.announce(said)

    def _about(self, judgement: Judgement) -> tuple[str, str, str]:
        side = self._session.game.seats[judgement.seat]
        headline = _HEADLINES[judgement.verdict].format(side=side, move=judgement.move)
        if judgement is self._coach.turning_point:
            headline = _("The turning point: {headline}").format(headline=headline)
        praise = judgement.reason and _("It {reason}.").format(reason=judgement.reason)
        line = _("The verdict is proven. Line: {moves}") if judgement.exact else _("Likely line: {moves}")
        return headline, better_move(judgement) or praise, line.format(moves=" ".join(judgement.line))

    def _overview(self) -> str:
        coach = self._coach
        if len(coach.judgements) == len(coach.reviewed):
            return _("Choose a move in the graph") if coach.turning_point else _("No move turned the game")
        sentence = (
            _("Judged {done} of {moves} moves…") if coach.is_reviewing else _("Stopped at {done} of {moves}")
        )
        return sentence.format(done=len(coach.judgements), moves=len(coach.reviewed))

    def _offer_other(self) -> None:
        coach, label = self._coach, ""
        if coach.is_reviewing:
            label = _("Stop ({percent}%)").format(percent=100 * len(coach.judgements) // len(coach.reviewed))
        elif len(coach.judgements) < len(coach.reviewed):
            label = _("Go on")
        elif coach.turning_point:
            label = _("Turning point")
        self.other.setText(label)
        self.other.setVisible(bool(label))

    def _stop_go_on_or_turn(self) -> None:
        coach = self._coach
        if coach.is_reviewing:
            coach.stop_review()
        elif len(coach.judgements) < len(coach.reviewed):
            coach.review()
        else:
            self._show_turning_point()

    def _show_turning_point(self) -> None:
        if turning := self._coach.turning_point:
            self._session.look_at(turning.number - 1)
