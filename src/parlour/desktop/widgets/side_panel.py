"""Beside a board: the players, or a lone player's score, and the moves."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSizeF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from parlour.core.grid_game import GridGame
from parlour.core.intents import STEPS, Ask, Intent
from parlour.core.language import _
from parlour.desktop import drawing
from parlour.desktop.context import AppContext
from parlour.desktop.widgets.basic import STRETCH, Button, Line, Text, column, restyle, row
from parlour.desktop.widgets.move_list import MoveList
from parlour.session.session import Session
from parlour.session.view_model import PlayerCard, ViewModel

_SHORT_OF_TIME = 20


class Pieces(QWidget):
    """A row of pieces, as large as the widget is high."""

    def __init__(self, context: AppContext, game: GridGame, side: int) -> None:
        super().__init__()
        self._context, self._game = context, game
        self._numbers: Sequence[int] = ()
        self.setMinimumWidth(side)
        self.setFixedHeight(side)
        context.changed.connect(self.update)

    def show_pieces(self, numbers: Sequence[int]) -> None:
        if numbers != self._numbers:
            self._numbers = numbers
            self.setAccessibleName(", ".join(self._game.pieces[number - 1].name for number in numbers))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        skin = self._context.skin(self._game)
        side = min(self.height(), self.width() // (len(self._numbers) or 1))
        with drawing.painting(self) as painter:
            for place, number in enumerate(self._numbers):
                layers = skin.piece_pictures(self._game.pieces[number - 1])
                pixmap = drawing.render(layers, QSizeF(side, side), self.devicePixelRatioF())
                painter.drawPixmap(place * side, (self.height() - side) // 2, pixmap)


class Card(QFrame):
    def __init__(self, context: AppContext, game: GridGame) -> None:
        super().__init__()
        self._piece = Pieces(context, game, 34)
        self.name, self._score = Line(kind="strong"), Text(kind="heading", wraps=False)
        self.role, self.clock = Line(kind="muted"), Line(kind="strong")
        words = column(self.name, self.role, self.clock, spacing=0)
        self.setLayout(row(self._piece, words, self._score, margins=(10, 8), grow=words))

    def draw(self, player: PlayerCard, now: float) -> None:
        self._piece.show_pieces((player.seat + 1,))
        self.name.setText(player.name)
        self.role.setText(player.role)
        self._score.setText(player.score)
        restyle(self, "active" if player.active else "card")
        self.clock.setVisible(player.clock is not None)
        if player.clock:
            self.clock.setText(player.clock.text(now))
            restyle(self.clock, "danger" if player.clock.at(now) < _SHORT_OF_TIME else "strong")


class SoloCard(QFrame):
    def __init__(self, context: AppContext, game: GridGame) -> None:
        super().__init__()
        self._score, self._next_label = Line(kind="title"), Line(_("Next"), "muted")
        self._next, self._deal, self._best = Pieces(context, game, 38), Text(kind="muted"), Line(kind="muted")
        self._deal.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._deal.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        heading = row(Line(_("Score"), "muted"), STRETCH, self._best)
        self.setProperty("kind", "card")
        parts = heading, self._score, self._next_label, self._next, self._deal
        self.setLayout(column(*parts, spacing=4, margins=(14, 10)))

    def draw(self, view: ViewModel) -> None:
        self._score.setText(str(view.scores.get("Score", 0)))
        self._deal.setText(view.details[0])
        self._best.setText("".join(view.details[1:]))
        self._next.show_pieces(view.upcoming)
        for part in self._next_label, self._next:
            part.setVisible(bool(view.upcoming))


class SidePanel(QWidget):
    def __init__(self, context: AppContext, session: Session, game: GridGame, ask: Ask) -> None:
        super().__init__()
        self._now = session.now
        self.moves = MoveList(len(game.seats), session.look_at_move)
        self.result = Text(kind="accent", centred=True)
        self._solo = SoloCard(context, game) if len(game.seats) == 1 else None
        self.cards = [] if self._solo else [Card(context, game) for _seat in game.seats]
        self._steps = {
            step: Button.wordless(step.label, partial(ask, step), step.name.lower()) for step in STEPS
        }
        self._edits = {
            intent: Button(label, partial(ask, intent), "quiet")
            for intent, label in {Intent.PROMOTE: _("Make main line"), Intent.PRUNE: _("Delete")}.items()
        }
        edits, steps = (row(*buttons.values(), spacing=0) for buttons in (self._edits, self._steps))
        top = self._solo or self.cards[0]
        layout = column(top, self.moves, self.result, edits, steps, *self.cards[1:], grow=self.moves)
        layout.setContentsMargins(0, 10, 0, 10)
        self.setLayout(layout)
        self.setFixedWidth(self.fontMetrics().height() * 15)

    def draw(self, view: ViewModel) -> None:
        self.draw_players(view)
        self.moves.draw(view)
        self.result.setText(view.result)
        self.result.setVisible(bool(view.result))
        for intent, button in self._steps.items():
            button.setEnabled(intent in view.actions)
        for intent, button in self._edits.items():
            button.setVisible(intent in view.actions)

    def draw_players(self, view: ViewModel) -> None:
        if self._solo:
            self._solo.draw(view)
        for card, player in zip(self.cards, view.players, strict=False):
            card.draw(player, self._now())
