"""The table screen: a board or a scene, and the quiet chrome around it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from parlour.analysis.score import can_be_judged
from parlour.core.errors import ParlourError
from parlour.core.game import Game
from parlour.core.grid_game import GridGame
from parlour.core.intents import Intent
from parlour.core.language import _
from parlour.core.scene import SceneGame
from parlour.desktop.board.play import PlayBoard
from parlour.desktop.context import AppContext
from parlour.desktop.dialogs.question import Question
from parlour.desktop.scene.play import PlayScene
from parlour.desktop.widgets.basic import Button, Line, Screen, column, row
from parlour.desktop.widgets.review_strip import ReviewStrip
from parlour.desktop.widgets.side_panel import SidePanel
from parlour.desktop.widgets.status_line import StatusLine
from parlour.session import commentary
from parlour.session.news import News
from parlour.session.session import Session


class GameScreen(Screen):
    game: Game[Any]
    #: The scene asks for a new game like this one, to be shown in this state.
    again = Signal(object)
    #: The player wants to try again from the position on show, with this move or "".
    branched = Signal(str)

    def __init__(
        self,
        context: AppContext,
        session: Session,
        ask: Callable[[Intent], object],
        scene_state: object = None,
    ) -> None:
        """`ask` takes intents to the window, which offers them to this screen first."""
        super().__init__()
        self._context, self.session, self.game, self._ask = context, session, session.game, ask
        self.coach = context.factory.coach(session)
        self.side: SidePanel | None = None
        self.review: ReviewStrip | None = None
        if isinstance(self.game, GridGame):
            self.stage: PlayBoard | PlayScene = PlayBoard(context, session, self.game, self.coach)
            self.stage.picked_up.connect(self._forget_refusal)
            self.turned = self.stage.turned
            self.side = SidePanel(context, session, self.game, self.coach, ask)
            self.review = ReviewStrip(
                context, session, self.game, self.coach, partial(self.branched.emit, "")
            )
        elif isinstance(self.game, SceneGame):
            self.stage = PlayScene(context, session, self.game, scene_state)
            self.stage.requested.connect(self._answer_scene)
        else:
            raise ParlourError(_("{game} can only be played in text mode").format(game=self.game.name))
        self.status = StatusLine(context, session, with_clocks=self.side is None)
        self._remark = News("changed")
        self._unannounced = False
        self._lay_out()
        self._seconds = QTimer(self)
        self._seconds.timeout.connect(self._tick)
        self.status.field.done.connect(self.stage.setFocus)
        self.stage.settled.connect(self._refresh)
        self.first_focus = self.stage
        session.listeners.append(self._hear)
        self.coach.listeners.append(self._follow_coach)
        context.changed.connect(self._refresh)

    def _lay_out(self) -> None:
        self.buttons = {
            intent: Button(label, partial(self._ask, intent), "quiet", intent.name.lower())
            for intent, label in {
                Intent.UNDO: _("Undo"),
                Intent.REDO: _("Redo"),
                Intent.HINT: _("Hint"),
                Intent.REVIEW: _("Review"),
                Intent.INVITE: _("Invite"),
                Intent.NEW: _("New"),
            }.items()
        }
        self.onwards = Button("", self._go_on, "primary")
        self.back = Button.wordless(_("Back"), partial(self._ask, Intent.BACK), "back")
        setup = Line(commentary.setup_name(self.game), "muted")
        title = Line(self.game.name, "heading")
        top = row(self.back, title, 8, setup, self.onwards, 8, *self.buttons.values(), spacing=2, grow=setup)
        top.addStrut(self.onwards.sizeHint().height() + 2)
        parts: list[QWidget] = [self.stage, self.side] if self.side else [self.stage]
        middle = row(*parts, spacing=10, grow=self.stage)
        below = [self.review] if self.review else []
        status = row(10, self.status, spacing=0)
        self.setLayout(column(top, middle, *below, status, spacing=0, margins=(14, 2), grow=middle))
        for part in *below, self.buttons[Intent.REVIEW]:
            part.hide()

    def leave(self) -> None:
        self.coach.close()
        self.session.close()

    # Intents.

    def can(self, intent: Intent) -> bool:
        session, humans = self.session, self.session.sitting.humans
        if intent in (Intent.RATE, Intent.REVIEW):  # apart, since finding out may take a whole deal
            return (intent is Intent.RATE or len(session.timeline.turns) > 1) and can_be_judged(self.game)
        return {
            Intent.SAVE: True,
            Intent.UNDO: session.can_undo,
            Intent.REDO: session.match.can_redo,
            Intent.HINT: session.human_to_move is not None,
            Intent.COPY_GAME: True,
            Intent.COPY_POSITION: isinstance(self.game, GridGame),
            Intent.SAVE_PICTURE: isinstance(self.game, GridGame),
            Intent.PAUSE: not session.match.outcome,
            Intent.RESIGN: bool(humans) and not session.is_over,
            Intent.OFFER_DRAW: session.human_to_move is not None
            and len(self.game.seats) == 2
            and not session.is_over,
            Intent.REMATCH: True,
            Intent.TURN_BOARD: isinstance(self.game, GridGame)
            and len(self.game.seats) > 1
            and not self.game.look.rack,
        }.get(intent, False)

    def act(self, intent: Intent) -> bool:
        session, cursor = self.session, self.session.timeline.cursor
        action = {
            Intent.TYPE_MOVE: self.status.field.open,
            Intent.FIRST: lambda: session.look_at(0),
            Intent.PREVIOUS: lambda: session.look_at(cursor - 1),
            Intent.NEXT: lambda: session.look_at(cursor + 1),
            Intent.LAST: lambda: session.look_at(len(session.timeline.turns)),
            Intent.UNDO: session.undo,
            Intent.REDO: session.redo,
            Intent.HINT: session.ask_for_hint,
            Intent.RATE: self.coach.toggle_ratings,
            Intent.REVIEW: self.coach.close_review if self.coach.reviewed else self.coach.review,
            Intent.PAUSE: lambda: session.pause(not session.paused),
            Intent.RESIGN: self._resign,
            Intent.OFFER_DRAW: self._offer_draw,
            Intent.TURN_BOARD: self._turn_board,
        }.get(intent)
        if intent is Intent.BACK and self.coach.reviewed:
            action = self.coach.close_review
        if action:
            action()
        return bool(action) or (not self.stage.hasFocus() and super().act(intent))

    def _resign(self) -> None:
        question = _("Give up this game?") if len(self.game.seats) == 1 else _("Resign this game?")
        Question(question, self.session.resign).pop_up(self)

    def _offer_draw(self) -> None:
        self.session.stop_looking()
        if len(self.session.sitting.humans) < 2 or (seat := self.session.human_to_move) is None:
            self.session.offer_draw()
            return
        question = _("{side} offers a draw. Does {other} agree?")
        sides = self.game.seats
        Question(question.format(side=sides[seat], other=sides[1 - seat]), self.session.agree_draw).pop_up(
            self
        )

    def _turn_board(self) -> None:
        if self.can(Intent.TURN_BOARD) and isinstance(self.stage, PlayBoard) and self.side:
            self.stage.turn()
            self.turned = self.stage.turned
            self.side.swap_players()

    def _go_on(self) -> None:
        if self.session.paused:
            self.session.pause(False)
        elif self.session.can_play_on:
            self.session.play_on()
        else:
            self._ask(Intent.REMATCH)
            return
        self.stage.setFocus()

    def _answer_scene(self, request: str) -> None:
        if request == "leave":
            self._ask(Intent.BACK)
        elif isinstance(self.stage, PlayScene):
            self.again.emit(self.stage.staging.state)

    # News.

    def _hear(self, news: News) -> None:
        if news.kind != "changed" or self.session.paused:
            self._remark = news
        if news.kind == "refused":
            self._context.sound("refuse")
        if news.kind in ("moved", "jumped"):
            self._unannounced = news.kind == "moved"
            if self.side:
                self.side.moves.refresh()
        self._context.announce(commentary.status(self.session) if news.kind == "jumped" else news.text)
        if news.kind == "moved" and self.side:
            self._context.announce(commentary.last_turn(self.session))
        self._refresh()

    def _forget_refusal(self) -> None:
        if self._remark.kind == "refused":
            self._remark = News("changed")

    def _follow_coach(self) -> None:
        # Later, because the move comes from within a click on a board that is about to go.
        branch = partial(QTimer.singleShot, 0, self)
        reviewing = bool(self.coach.reviewed)
        self.session.divert = (lambda move: branch(lambda: self.branched.emit(move))) if reviewing else None
        self._refresh()

    def _refresh(self) -> None:
        session = self.session
        session.pace = self._context.pace / self._context.tempo.speed
        if self.stage.animating and not self.side:
            return  # a scene's suspense would be spoilt by the new score
        self._say_status()
        self.status.refresh()
        if self.side:
            self.side.refresh()
        if self.review:
            self.review.refresh()
            # Once the game is over, a review is of more use than a hint.
            offered = self.coach.is_decided and self.can(Intent.REVIEW)
            self.buttons[Intent.REVIEW].setVisible(offered)
            self.buttons[Intent.HINT].setVisible(not offered)
        for intent in Intent.UNDO, Intent.REDO, Intent.HINT:
            self.buttons[intent].setEnabled(self.can(intent))
        self._offer_way_on()
        self._keep_time()
        if self._unannounced and not self.stage.animating:
            self._unannounced = False
            self._mark_the_end()

    def _say_status(self) -> None:
        if self._remark.text:
            self.status.say(self._remark.text, "danger" if self._remark.kind == "refused" else "accent")
        else:
            says = commentary.forced_notice, commentary.status, commentary.recorded_result, commentary.comment
            parts = (say(self.session) for say in says)
            self.status.say(". ".join(filter(None, parts)), "accent" if self.session.match.outcome else "")

    def _offer_way_on(self) -> None:
        session, label = self.session, ""
        if session.paused:
            label = _("Resume")
        elif session.can_play_on:
            label = _("Play on from here")
        elif session.match.outcome:
            label = _("Rematch") if len(self.game.seats) > 1 else _("Play again")
        self.onwards.setText(label)
        self.onwards.setVisible(bool(label))
        self.buttons[Intent.INVITE].setVisible(len(self.game.seats) == 2 and not label)

    def _mark_the_end(self) -> None:
        if not (outcome := self.session.match.outcome):
            return
        self._context.announce(commentary.result(self.session))
        if outcome.winner is None:
            self._context.sound("draw" if len(self.game.seats) > 1 else "lose")
        else:
            self._context.sound("win" if outcome.winner in self.session.sitting.humans else "lose")

    def _keep_time(self) -> None:
        sitting = self.session.sitting
        if not sitting.game_time.running:
            self._seconds.stop()
        elif not self._seconds.isActive():
            self._seconds.start(200 if sitting.clocks else 1000)

    def _tick(self) -> None:
        self.status.refresh_time()
        if self.side and self.session.sitting.clocks:
            self.side.refresh()
