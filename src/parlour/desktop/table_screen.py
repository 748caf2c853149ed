"""The table screen: a board or a scene, and the quiet chrome around it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from parlour.core.errors import ParlourError
from parlour.core.game import Game
from parlour.core.grid_game import GridGame
from parlour.core.intents import Intent
from parlour.core.language import _
from parlour.core.scene import SceneGame
from parlour.desktop.board.play import PlayBoard
from parlour.desktop.question import Question
from parlour.desktop.review.strip import ReviewStrip
from parlour.desktop.scene.play import PlayScene
from parlour.desktop.shell import Shell
from parlour.desktop.side_panel import SidePanel
from parlour.desktop.status_line import StatusLine
from parlour.desktop.widgets import Button, Line, Screen, column, row
from parlour.engines.coach.appraisal import can_be_judged
from parlour.table import commentary
from parlour.table.news import News
from parlour.table.table import Table


class TableScreen(Screen):
    game: Game[Any]
    #: The scene asks for a new game like this one, to be shown in this state.
    again = Signal(object)
    #: The player wants to try again from the position on show, with this move or "".
    branched = Signal(str)

    def __init__(
        self, shell: Shell, table: Table, ask: Callable[[Intent], object], scene_state: object = None
    ) -> None:
        """`ask` takes intents to the window, which offers them to this screen first."""
        super().__init__()
        self._shell, self.table, self.game, self._ask = shell, table, table.game, ask
        self.coach = shell.house.coach(table)
        self.side: SidePanel | None = None
        self.review: ReviewStrip | None = None
        if isinstance(self.game, GridGame):
            self.stage: PlayBoard | PlayScene = PlayBoard(shell, table, self.game, self.coach)
            self.stage.picked_up.connect(self._forget_refusal)
            self.turned = self.stage.turned
            self.side = SidePanel(shell, table, self.game, self.coach, ask)
            self.review = ReviewStrip(shell, table, self.game, self.coach, partial(self.branched.emit, ""))
        elif isinstance(self.game, SceneGame):
            self.stage = PlayScene(shell, table, self.game, scene_state)
            self.stage.requested.connect(self._answer_scene)
        else:
            raise ParlourError(_("{game} can only be played in text mode").format(game=self.game.name))
        self.status = StatusLine(shell, table, with_clocks=self.side is None)
        self._remark = News("changed")
        self._unannounced = False
        self._lay_out()
        self._seconds = QTimer(self)
        self._seconds.timeout.connect(self._tick)
        self.status.field.done.connect(self.stage.setFocus)
        self.stage.settled.connect(self._refresh)
        self.first_focus = self.stage
        table.listeners.append(self._hear)
        self.coach.listeners.append(self._follow_coach)
        shell.changed.connect(self._refresh)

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
        self.table.close()

    # Intents.

    def can(self, intent: Intent) -> bool:
        table, humans = self.table, self.table.sitting.humans
        if intent in (Intent.RATE, Intent.REVIEW):  # apart, since finding out may take a whole deal
            return (intent is Intent.RATE or len(table.timeline.turns) > 1) and can_be_judged(self.game)
        return {
            Intent.SAVE: True,
            Intent.UNDO: table.can_undo,
            Intent.REDO: table.match.can_redo,
            Intent.HINT: table.human_to_move is not None,
            Intent.COPY_GAME: True,
            Intent.COPY_POSITION: isinstance(self.game, GridGame),
            Intent.SAVE_PICTURE: isinstance(self.game, GridGame),
            Intent.PAUSE: not table.match.outcome,
            Intent.RESIGN: bool(humans) and not table.is_over,
            Intent.OFFER_DRAW: table.human_to_move is not None
            and len(self.game.seats) == 2
            and not table.is_over,
            Intent.REMATCH: True,
            Intent.TURN_BOARD: isinstance(self.game, GridGame)
            and len(self.game.seats) > 1
            and not self.game.look.rack,
        }.get(intent, False)

    def act(self, intent: Intent) -> bool:
        table, cursor = self.table, self.table.timeline.cursor
        action = {
            Intent.TYPE_MOVE: self.status.field.open,
            Intent.FIRST: lambda: table.look_at(0),
            Intent.PREVIOUS: lambda: table.look_at(cursor - 1),
            Intent.NEXT: lambda: table.look_at(cursor + 1),
            Intent.LAST: lambda: table.look_at(len(table.timeline.turns)),
            Intent.UNDO: table.undo,
            Intent.REDO: table.redo,
            Intent.HINT: table.ask_for_hint,
            Intent.RATE: self.coach.toggle_ratings,
            Intent.REVIEW: self.coach.close_review if self.coach.reviewed else self.coach.review,
            Intent.PAUSE: lambda: table.pause(not table.paused),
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
        Question(question, self.table.resign).pop_up(self)

    def _offer_draw(self) -> None:
        self.table.stop_looking()
        if len(self.table.sitting.humans) < 2 or (seat := self.table.human_to_move) is None:
            self.table.offer_draw()
            return
        question = _("{side} offers a draw. Does {other} agree?")
        sides = self.game.seats
        Question(question.format(side=sides[seat], other=sides[1 - seat]), self.table.agree_draw).pop_up(self)

    def _turn_board(self) -> None:
        if self.can(Intent.TURN_BOARD) and isinstance(self.stage, PlayBoard) and self.side:
            self.stage.turn()
            self.turned = self.stage.turned
            self.side.swap_players()

    def _go_on(self) -> None:
        if self.table.paused:
            self.table.pause(False)
        elif self.table.can_play_on:
            self.table.play_on()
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
        if news.kind != "changed" or self.table.paused:
            self._remark = news
        if news.kind == "refused":
            self._shell.sound("refuse")
        if news.kind in ("moved", "jumped"):
            self._unannounced = news.kind == "moved"
            if self.side:
                self.side.moves.refresh()
        self._shell.announce(commentary.status(self.table) if news.kind == "jumped" else news.text)
        if news.kind == "moved" and self.side:
            self._shell.announce(commentary.last_turn(self.table))
        self._refresh()

    def _forget_refusal(self) -> None:
        if self._remark.kind == "refused":
            self._remark = News("changed")

    def _follow_coach(self) -> None:
        # Later, because the move comes from within a click on a board that is about to go.
        branch = partial(QTimer.singleShot, 0, self)
        reviewing = bool(self.coach.reviewed)
        self.table.divert = (lambda move: branch(lambda: self.branched.emit(move))) if reviewing else None
        self._refresh()

    def _refresh(self) -> None:
        table = self.table
        table.pace = self._shell.pace / self._shell.tempo.speed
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
            parts = (say(self.table) for say in says)
            self.status.say(". ".join(filter(None, parts)), "accent" if self.table.match.outcome else "")

    def _offer_way_on(self) -> None:
        table, label = self.table, ""
        if table.paused:
            label = _("Resume")
        elif table.can_play_on:
            label = _("Play on from here")
        elif table.match.outcome:
            label = _("Rematch") if len(self.game.seats) > 1 else _("Play again")
        self.onwards.setText(label)
        self.onwards.setVisible(bool(label))
        self.buttons[Intent.INVITE].setVisible(len(self.game.seats) == 2 and not label)

    def _mark_the_end(self) -> None:
        if not (outcome := self.table.match.outcome):
            return
        self._shell.announce(commentary.result(self.table))
        if outcome.winner is None:
            self._shell.sound("draw" if len(self.game.seats) > 1 else "lose")
        else:
            self._shell.sound("win" if outcome.winner in self.table.sitting.humans else "lose")

    def _keep_time(self) -> None:
        sitting = self.table.sitting
        if not sitting.game_time.running:
            self._seconds.stop()
        elif not self._seconds.isActive():
            self._seconds.start(200 if sitting.clocks else 1000)

    def _tick(self) -> None:
        self.status.refresh_time()
        if self.side and self.table.sitting.clocks:
            self.side.refresh()
