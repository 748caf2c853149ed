"""The clickable list of moves, with a column for each seat."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent

from parlour.analysis.judgement import SIGNS
from parlour.core.intents import Intent
from parlour.core.language import _
from parlour.desktop import keys
from parlour.desktop.widgets.listing import Listing
from parlour.session.coach import Coach
from parlour.session.session import Session

_STEPPING = (Intent.FIRST, Intent.PREVIOUS, Intent.NEXT, Intent.LAST)


class MoveList(Listing):
    def __init__(self, session: Session, coach: Coach) -> None:
        super().__init__(_("Moves"), [""] * (len(session.game.seats) + 1), _("No moves yet"))
        self._session, self._coach = session, coach
        #: The turn to show for each move, by its row and column in the list.
        self._turns: dict[tuple[int, int], int] = {}
        self.setSelectionBehavior(Listing.SelectionBehavior.SelectItems)
        self.fix_width(0, "999")
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # a long capture keeps both of its ends
        self.moved.connect(self._look)
        coach.listeners.append(self.refresh)

    def refresh(self) -> None:
        timeline, rows, here = self._session.timeline, list[list[str]](), None
        self._turns.clear()
        last_seat = len(self._session.game.seats)
        signs = {judgement.number: SIGNS.get(judgement.verdict, "") for judgement in self._coach.judgements}
        # A review shows each move on the board that it was chosen on, a turn earlier.
        for number, turn in enumerate(timeline.turns, -bool(self._coach.reviewed)):
            for played in turn.played:
                if played.seat <= last_seat:
                    rows.append([f"{len(rows) + 1}.", *[""] * len(self._session.game.seats)])
                    self._turns[len(rows) - 1, 0] = number
                rows[-1][played.seat + 1], last_seat = (
                    played.move + signs.get(turn.move_count, ""),
                    played.seat,
                )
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
        if turn is not None and turn != self._session.timeline.cursor:
            self._session.look_at(turn)
