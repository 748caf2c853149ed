"""Beside a board: the players, or a lone player's score, and the moves."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSizeF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from parlour.core.grid_game import GridGame
from parlour.core.intents import Intent
from parlour.core.language import _
from parlour.desktop import drawing
from parlour.desktop.context import AppContext
from parlour.desktop.widgets.basic import STRETCH, Button, Line, Text, column, restyle, row
from parlour.desktop.widgets.move_list import MoveList
from parlour.session import commentary
from parlour.session.clocks import show_time
from parlour.session.coach import Coach
from parlour.session.seats import level_name
from parlour.session.session import Session
from parlour.session.sitting import DAILY

_SHORT_OF_TIME = 20


class Pieces(QWidget):
    """A row of pieces, as large as the widget is high."""

    def __init__(self, context: AppContext, game: GridGame[Any], side: int) -> None:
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
        skin, side = (
            self._context.skin(self._game),
            min(self.height(), self.width() // (len(self._numbers) or 1)),
        )
        with drawing.painting(self) as painter:
            for place, number in enumerate(self._numbers):
                layers = skin.piece_pictures(self._game.pieces[number - 1])
                pixmap = drawing.render(layers, QSizeF(side, side), self.devicePixelRatioF())
                painter.drawPixmap(place * side, (self.height() - side) // 2, pixmap)


class PlayerCard(QFrame):
    def __init__(self, context: AppContext, session: Session, game: GridGame[Any], seat: int) -> None:
        super().__init__()
        self._context, self._session, self._seat = context, session, seat
        piece = Pieces(context, game, 34)
        piece.show_pieces((seat + 1,))
        self.name, self._score = Line(kind="strong"), Text(kind="heading", wraps=False)
        self.role, self.clock = Line(kind="muted"), Line(kind="strong")
        words = column(self.name, self.role, self.clock, spacing=0)
        self.setLayout(row(piece, words, self._score, margins=(10, 8), grow=words))
        self.clock.setVisible(session.sitting.clocks is not None)

    def refresh(self) -> None:
        session, seat = self._session, self._seat
        self.name.setText(commentary.player_name(session, seat, self._context.factory.player_name))
        side, level = session.game.seats[seat], session.sitting.seats[seat]
        self.role.setText(level_name(level) if level else _("Human") if self.name.text() == side else side)
        self._score.setText(str(session.match.scores.get(side, "")))
        outcome = session.match.outcome
        restyle(
            self,
            "active" if seat in session.match.to_move or (outcome and outcome.winner == seat) else "card",
        )
        if clocks := session.sitting.clocks:
            self.clock.setText(show_time(clocks.left(seat) + 0.999))
            restyle(self.clock, "danger" if clocks.left(seat) < _SHORT_OF_TIME else "strong")


class SoloCard(QFrame):
    def __init__(self, context: AppContext, session: Session, game: GridGame[Any]) -> None:
        super().__init__()
        self._session, self._game = session, game
        self._score, self._next_label = Line(kind="title"), Line(_("Next"), "muted")
        self._next = Pieces(context, game, 38)
        best, day = context.factory.best_score(game), session.match.tags.get(DAILY)
        deal = _("Daily deal, {day}") if day else _("Deal {number}")
        seed = Text(deal.format(day=day, number=session.match.seed), "muted")
        seed.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        seed.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        best_line = Line("" if best is None else _("Best {score}").format(score=best), "muted")
        heading = row(Line(_("Score"), "muted"), STRETCH, best_line)
        self.setProperty("kind", "card")
        self.setLayout(
            column(heading, self._score, self._next_label, self._next, seed, spacing=4, margins=(14, 10))
        )
        for part in self._next_label, self._next:
            part.setVisible(bool(game.upcoming(session.match.state)))

    def refresh(self) -> None:
        self._score.setText(str(self._session.match.scores.get("Score", 0)))
        self._next.show_pieces(self._game.upcoming(self._session.match.state))


class SidePanel(QWidget):
    def __init__(
        self,
        context: AppContext,
        session: Session,
        game: GridGame[Any],
        coach: Coach,
        act: Callable[[Intent], object],
    ) -> None:
        super().__init__()
        self._session = session
        self.moves = MoveList(session, coach)
        self.result = Text(kind="accent", centred=True)
        self.cards: list[PlayerCard | SoloCard] = (
            [SoloCard(context, session, game)] if len(game.seats) == 1 else []
        )
        if not self.cards:
            near = next(iter(session.sitting.humans), 0)
            if len(session.sitting.humans) != 1 and game.bottom_seat is not None:
                near = game.bottom_seat
            order = sorted(range(len(game.seats)), key=lambda seat: seat == near)
            self.cards += (PlayerCard(context, session, game, seat) for seat in order)
        self._steps = {
            intent: Button.wordless(name, partial(act, intent), intent.name.lower())
            for intent, name in {
                Intent.FIRST: _("To the start"),
                Intent.PREVIOUS: _("One move back"),
                Intent.NEXT: _("One move on"),
                Intent.LAST: _("To the last move"),
            }.items()
        }
        steps = row(*self._steps.values(), spacing=0)
        self._column = column(self.cards[0], self.moves, self.result, steps, *self.cards[1:], grow=self.moves)
        self._column.setContentsMargins(0, 10, 0, 10)
        self.setLayout(self._column)
        self.setFixedWidth(self.fontMetrics().height() * 15)

    def swap_players(self) -> None:
        """Keep each card beside its own pieces when the board turns."""
        self.cards.reverse()
        self._column.insertWidget(0, self.cards[0])
        self._column.addWidget(self.cards[-1])

    def refresh(self) -> None:
        for card in self.cards:
            card.refresh()
        self.result.setText(commentary.result(self._session))
        self.result.setVisible(bool(self.result.text()))
        for intent, button in self._steps.items():
            back = intent in (Intent.FIRST, Intent.PREVIOUS)
            button.setEnabled(self._session.timeline.cursor > 0 if back else self._session.match.can_redo)
