"""The clickable list of moves, with a column for each seat. Bars in the margin mark variations."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent

from parlour.core.game import Game
from parlour.core.intents import STEPS
from parlour.core.language import _
from parlour.desktop import keys
from parlour.desktop.widgets.listing import Listing
from parlour.session.view_model import MoveRow, ViewModel

_MOST_BARS = 4


class MoveList(Listing):
    def __init__(self, game: Game, look_at_move: Callable[[int], None]) -> None:
        super().__init__(_("Moves"), [""] * (len(game.seats) + 1), _("No moves yet"))
        self._look_at_move, self._texts = look_at_move, _numbered if game.numbers_each_move else _texts
        self._current: int | None = None
        self.setSelectionBehavior(Listing.SelectionBehavior.SelectItems)
        self.fix_width(0, "" if game.numbers_each_move else "999")
        self.setMinimumHeight(self.height_for(2))
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # a long capture keeps both of its ends
        self.moved.connect(self._look)

    def draw(self, view: ViewModel) -> None:
        is_same = view.moves is self.items or view.moves == self.items
        if is_same and view.current_move == self._current:
            return
        self._current = view.current_move
        places = [
            (row, seat + 1)
            for row, each in enumerate(view.moves)
            for seat, move in enumerate(each.moves)
            if move and move.id == view.current_move
        ]
        with QSignalBlocker(self):
            if not is_same:
                self.fill(view.moves, self._texts)
            if places:
                self.go_to(*places[-1])
            else:
                self.selectionModel().clear()
                self.scrollToTop()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        first = max(0, self.rowAt(0))
        with QPainter(self.viewport()) as painter:
            for row, each in enumerate(self.items[first : first + self.height() // 10], first):
                top, height = self.rowViewportPosition(row), self.rowHeight(row)
                colour = self.palette().highlight().color()
                for bar in range(bars := min(each.depth, _MOST_BARS)):
                    gap = 5 if each.starts_variation and bar == bars - 1 else 0
                    painter.fillRect(2 + 5 * bar, top + gap, 2, height - gap, colour)
                colour.setAlpha(18 if each.depth else 0)
                painter.fillRect(0, top, self.width(), height, colour)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if keys.intent(event) in STEPS:
            event.ignore()  # they mean the same everywhere in a game
        else:
            super().keyPressEvent(event)

    def _look(self) -> None:
        """A row's number stands for its first move."""
        if row := self.current:
            column = self.currentIndex().column()
            move = row.moves[column - 1] if column else next(filter(None, row.moves))
            if move and move.id != self._current:
                self._look_at_move(move.id)


def _texts(row: MoveRow) -> list[str]:
    indent = " " * min(row.depth, _MOST_BARS)
    return [f"{indent}{row.number}.", *(move.text if move else "" for move in row.moves)]


def _numbered(row: MoveRow) -> list[str]:
    """The first column is only a margin."""
    numbers = (str((move and move.number) or "").rjust(2, "\N{FIGURE SPACE}") for move in row.moves)
    return [
        "",
        *(f"{number}  {move.text}" if move else "" for number, move in zip(numbers, row.moves, strict=True)),
    ]
