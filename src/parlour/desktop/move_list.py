"""The clickable list of moves, with a column for each seat."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QKeyEvent, QResizeEvent

from parlour.core.intents import Intent
from parlour.core.language import _
from parlour.desktop import keys
from parlour.desktop.listing import Listing
from parlour.table.table import Table

_STEPPING = (Intent.FIRST, Intent.PREVIOUS, Intent.NEXT, Intent.LAST)


class MoveList(Listing):
    def __init__(self, table: Table) -> None:
        super().__init__(_("Moves"), [""] * (len(table.game.seats) + 1), _("No moves yet"))
        self._table = table
        #: The turn of each move, by its row and column in the list.
        self._turns: dict[tuple[int, int], int] = {}
        self.setSelectionBehavior(Listing.SelectionBehavior.SelectItems)
        self.fix_width(0, "999.")
        self.moved.connect(self._look)

    def refresh(self) -> None:
        timeline, rows, here = self._table.timeline, list[list[str]](), None
        self._turns.clear()
        last_seat = len(self._table.game.seats)
        for number, turn in enumerate(timeline.turns):
            for played in turn.played:
                if played.seat <= last_seat:
                    rows.append([f"{len(rows) + 1}.", *[""] * len(self._table.game.seats)])
                    self._turns[len(rows) - 1, 0] = number
                rows[-1][played.seat + 1], last_seat = played.move, played.seat
                self._turns[len(rows) - 1, played.seat + 1] = number
                here = (len(rows) - 1, played.seat + 1) if number <= timeline.cursor else here
        with QSignalBlocker(self):
            if rows != self.items:
                self.fill(rows)
            if here:
                self.go_to(*here)
            else:
                self.selectionModel().clear()
                self.scrollToTop()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if keys.intent(event) in _STEPPING:
            event.ignore()  # they mean the same everywhere at a table
        else:
            super().keyPressEvent(event)

    def _look(self) -> None:
        index = self.currentIndex()
        turn = self._turns.get((index.row(), index.column()))
        if turn is not None and turn != self._table.timeline.cursor:
            self._table.look_at(turn)
