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
from parlour.desktop.move_list import MoveList
from parlour.desktop.shell import Shell
from parlour.desktop.widgets import STRETCH, Button, Line, Text, column, restyle, row
from parlour.table import commentary
from parlour.table.clocks import show_time
from parlour.table.coach import Coach
from parlour.table.seats import level_name
from parlour.table.sitting import DAILY
from parlour.table.table import Table

_SHORT_OF_TIME = 20


class Pieces(QWidget):
    """A row of pieces, as large as the widget is high."""

    def __init__(self, shell: Shell, game: GridGame[Any], side: int) -> None:
        super().__init__()
        self._shell, self._game = shell, game
        self._numbers: Sequence[int] = ()
        self.setMinimumWidth(side)
        self.setFixedHeight(side)
        shell.changed.connect(self.update)

    def show_pieces(self, numbers: Sequence[int]) -> None:
        if numbers != self._numbers:
            self._numbers = numbers
            self.setAccessibleName(", ".join(self._game.pieces[number - 1].name for number in numbers))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        outfit, side = (
            self._shell.outfit(self._game),
            min(self.height(), self.width() // (len(self._numbers) or 1)),
        )
        with drawing.painting(self) as painter:
            for place, number in enumerate(self._numbers):
                layers = outfit.piece_pictures(self._game.pieces[number - 1])
                pixmap = drawing.render(layers, QSizeF(side, side), self.devicePixelRatioF())
                painter.drawPixmap(place * side, (self.height() - side) // 2, pixmap)


class PlayerCard(QFrame):
    def __init__(self, shell: Shell, table: Table, game: GridGame[Any], seat: int) -> None:
        super().__init__()
        self._shell, self._table, self._seat = shell, table, seat
        piece = Pieces(shell, game, 34)
        piece.show_pieces((seat + 1,))
        self.name, self._score = Line(kind="strong"), Text(kind="heading", wraps=False)
        self.role, self.clock = Line(kind="muted"), Line(kind="strong")
        words = column(self.name, self.role, self.clock, spacing=0)
        self.setLayout(row(piece, words, self._score, margins=(10, 8), grow=words))
        self.clock.setVisible(table.sitting.clocks is not None)

    def refresh(self) -> None:
        table, seat = self._table, self._seat
        self.name.setText(commentary.player_name(table, seat, self._shell.house.player_name))
        side, level = table.game.seats[seat], table.sitting.seats[seat]
        self.role.setText(level_name(level) if level else _("Human") if self.name.text() == side else side)
        self._score.setText(str(table.match.scores.get(side, "")))
        outcome = table.match.outcome
        restyle(
            self, "active" if seat in table.match.to_move or (outcome and outcome.winner == seat) else "card"
        )
        if clocks := table.sitting.clocks:
            self.clock.setText(show_time(clocks.left(seat) + 0.999))
            restyle(self.clock, "danger" if clocks.left(seat) < _SHORT_OF_TIME else "strong")


class SoloCard(QFrame):
    def __init__(self, shell: Shell, table: Table, game: GridGame[Any]) -> None:
        super().__init__()
        self._table, self._game = table, game
        self._score, self._next_label = Line(kind="title"), Line(_("Next"), "muted")
        self._next = Pieces(shell, game, 38)
        best, day = shell.house.best_score(game), table.match.tags.get(DAILY)
        deal = _("Daily deal, {day}") if day else _("Deal {number}")
        seed = Text(deal.format(day=day, number=table.match.seed), "muted")
        seed.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        seed.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        best_line = Line("" if best is None else _("Best {score}").format(score=best), "muted")
        heading = row(Line(_("Score"), "muted"), STRETCH, best_line)
        self.setProperty("kind", "card")
        self.setLayout(
            column(heading, self._score, self._next_label, self._next, seed, spacing=4, margins=(14, 10))
        )
        for part in self._next_label, self._next:
            part.setVisible(bool(game.upcoming(table.match.state)))

    def refresh(self) -> None:
        self._score.setText(str(self._table.match.scores.get("Score", 0)))
        self._next.show_pieces(self._game.upcoming(self._table.match.state))


class SidePanel(QWidget):
    def __init__(
        self, shell: Shell, table: Table, game: GridGame[Any], coach: Coach, act: Callable[[Intent], object]
    ) -> None:
        super().__init__()
        self._table = table
        self.moves = MoveList(table, coach)
        self.result = Text(kind="accent", centred=True)
        self.cards: list[PlayerCard | SoloCard] = (
            [SoloCard(shell, table, game)] if len(game.seats) == 1 else []
        )
        if not self.cards:
            near = next(iter(table.sitting.humans), 0)
            if len(table.sitting.humans) != 1 and game.bottom_seat is not None:
                near = game.bottom_seat
            order = sorted(range(len(game.seats)), key=lambda seat: seat == near)
            self.cards += (PlayerCard(shell, table, game, seat) for seat in order)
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
        self.result.setText(commentary.result(self._table))
        self.result.setVisible(bool(self.result.text()))
        for intent, button in self._steps.items():
            back = intent in (Intent.FIRST, Intent.PREVIOUS)
            button.setEnabled(self._table.timeline.cursor > 0 if back else self._table.match.can_redo)
