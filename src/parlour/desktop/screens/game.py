"""The screen of a game: a board or a scene, and the quiet chrome around it. It draws a session's updates."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from parlour.core.errors import ParlourError
from parlour.core.game import Game
from parlour.core.grid_game import GridGame
from parlour.core.intents import READINGS, Ask, Intent
from parlour.core.language import _
from parlour.core.scene import SceneGame
from parlour.desktop.board.play import PlayBoard
from parlour.desktop.context import AppContext
from parlour.desktop.dialogs.question import Question
from parlour.desktop.scene.play import PlayScene
from parlour.desktop.widgets.basic import ActionButton, Button, Line, Screen, column, row
from parlour.desktop.widgets.review import ReviewStrip
from parlour.desktop.widgets.side_panel import SidePanel
from parlour.desktop.widgets.status_line import StatusLine
from parlour.session.sentences import setup_name
from parlour.session.session import Session
from parlour.session.view_model import Update

_BUTTONS = Intent.UNDO, Intent.REDO, Intent.HINT, Intent.REVIEW, Intent.INVITE, Intent.NEW


class GameScreen(Screen):
    game: Game
    #: The scene asks for a new game like this one.
    again = Signal()

    def __init__(self, context: AppContext, session: Session, ask: Ask) -> None:
        """`ask` takes intents to the window, which offers them to this screen first."""
        super().__init__()
        self._context, self.session, self.game, self._ask = context, session, session.game, ask
        self.side: SidePanel | None = None
        self.review: ReviewStrip | None = None
        if isinstance(self.game, GridGame):
            self.stage: PlayBoard | PlayScene = PlayBoard(context, session, self.game)
            self.side = SidePanel(context, session, self.game, ask)
            self.review = ReviewStrip(context, self.game, ask, session.look_in_game)
        elif isinstance(self.game, SceneGame):
            self.stage = PlayScene(context, session, self.game)
            self.stage.left.connect(partial(ask, Intent.BACK))
            self.stage.again.connect(self.again)
        else:
            raise ParlourError(_("{game} can only be played in text mode").format(game=self.game.name))
        self.status = StatusLine(session, ask, with_clocks=self.side is None)
        #: The move whose end has yet to be sounded and announced, because it is still being animated.
        self._last_move: Update | None = None
        self._lay_out(ask)
        self._seconds = QTimer(self)
        self._seconds.timeout.connect(self._draw_times)
        self.status.done.connect(self.stage.setFocus)
        self.stage.settled.connect(self._draw)
        self.first_focus = self.stage
        session.listeners.append(self._show)

    def _lay_out(self, ask: Ask) -> None:
        self.buttons = {each: Button("", partial(ask, each), "quiet", each.name.lower()) for each in _BUTTONS}
        self.onwards = ActionButton(self._go_on, "primary")
        self.back = Button.wordless(_("Back"), partial(ask, Intent.BACK), "back")
        setup = Line(setup_name(self.game), "muted")
        title = Line(self.game.name, "heading")
        top = row(self.back, title, 8, setup, self.onwards, 8, *self.buttons.values(), spacing=2, grow=setup)
        top.addStrut(self.onwards.sizeHint().height() + 2)
        parts: list[QWidget] = [self.stage, self.side] if self.side else [self.stage]
        middle = row(*parts, spacing=10, grow=self.stage)
        below = [self.review] if self.review else []
        status = row(10, self.status, spacing=0)
        self.setLayout(column(top, middle, *below, status, spacing=0, margins=(14, 2), grow=middle))

    def leave(self) -> None:
        self.session.close()

    def can(self, intent: Intent) -> bool:
        return intent in self.session.view.actions

    def act(self, intent: Intent) -> bool:
        if intent is Intent.TYPE_MOVE:
            self.status.open_field()
        elif intent in READINGS:
            self.session.read(intent, self.stage.focused_part() or 0)
        elif intent is Intent.RESIGN and self.can(intent):
            question = _("Give up this game?") if len(self.game.seats) == 1 else _("Resign this game?")
            Question(question, partial(self.session.act, intent)).pop_up(self)
        else:
            return self.session.act(intent) or (not self.stage.hasFocus() and super().act(intent))
        return True

    def _go_on(self, intent: Intent) -> None:
        self.stage.setFocus()
        self._ask(intent)

    def _show(self, update: Update) -> None:
        if update.kind != "changed":
            self._last_move = update
        if update.cue:
            self._context.sound(update.cue)
        if update.is_urgent:
            QApplication.alert(self)
        for text in update.announcement, update.message.text:
            self._context.announce(text)
        self.stage.show_update(update)
        self._draw()

    def _draw(self) -> None:
        view, last_move = self.session.view, self._last_move
        self.session.pace = self._context.pace / self._context.tempo.speed
        if self.stage.animating and not self.side:
            return  # a scene's suspense would be spoilt by the new score
        if view.question and view.question != self.status.question:
            self._context.announce(view.question)
        for part in self.status, self.side, self.review:
            if part:
                part.draw(view)
        for intent, button in self.buttons.items():
            button.setText(view.buttons.get(intent, ""))
            button.setVisible(intent in view.buttons)
            button.setEnabled(intent in view.actions or intent in (Intent.INVITE, Intent.NEW))
        self.onwards.offer(view.onward)
        clocks = [card.clock for card in view.players if card.clock and card.clock.running]
        if not (clocks or (view.game_time and view.game_time.running)):
            self._seconds.stop()
        elif not self._seconds.isActive() or clocks:
            self._seconds.start(200 if clocks else 1000)
        if last_move and last_move.end_cue and not self.stage.animating:
            self._last_move = None
            self._context.announce(view.result)
            self._context.sound(last_move.end_cue)

    def _draw_times(self) -> None:
        self.status.draw_times(self.session.view)
        if self.side:
            self.side.draw_players(self.session.view)
