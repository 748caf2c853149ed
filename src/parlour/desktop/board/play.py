"""The board at a table: pointer and keys go to the selection, and news comes back as pictures."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPointF, QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from parlour.core.board import EMPTY, placed
from parlour.core.grid import Cell
from parlour.core.grid_game import GridGame
from parlour.core.intents import DIRECTIONS, Intent
from parlour.core.language import _
from parlour.core.marks import Marks
from parlour.core.operations import Move, Step
from parlour.desktop import keys
from parlour.desktop.board.advice import Advice
from parlour.desktop.board.picture import Picture, Sprite
from parlour.desktop.board.view import BoardView
from parlour.desktop.context import AppContext
from parlour.session.coach import Coach
from parlour.session.news import News
from parlour.session.selection import Selection
from parlour.session.session import Session
from parlour.storage import settings


class PlayBoard(BoardView):
    picked_up = Signal()

    def __init__(self, context: AppContext, session: Session, game: GridGame[Any], coach: Coach) -> None:
        super().__init__(context, game)
        self._session = session
        self.selection = Selection(session, game)
        self._advice = Advice(coach, self.selection)
        self.turned = game.bottom_seat is not None and session.sitting.humans == (1 - game.bottom_seat,)
        self.cursor_cell = game.grid.cell((game.grid.width - 1) // 2, (game.grid.height - 1) // 2)
        self._cursor_shows = False
        self._refused: tuple[Cell, ...] = ()
        self._last_move: tuple[Cell, ...] = ()
        self._picked: tuple[Cell, ...] = ()
        self._hint = session.hint
        #: Where the button went down on the picked piece, and whether that piece was up already.
        self._grip: tuple[QPointF, bool] | None = None
        self._dragged_to: QPointF | None = None
        self._was_pressed = False
        self.setAccessibleName(_("Board"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        session.listeners.append(self._hear)
        coach.listeners.append(self._refresh)
        context.changed.connect(self._refresh)

    # From the table.

    def _hear(self, news: News) -> None:
        if news.kind != "changed" or self.selection.picked != self._picked:
            self._refused = news.cells
        if news.kind in ("moved", "jumped"):
            self._last_move = self.selection.last_move()
        earlier, self._picked = self._picked, self.selection.picked
        is_new_pick = bool(self._picked) and self._picked != earlier
        if news.kind == "moved":
            self._animate_turn()
        elif news.kind == "jumped":
            self.finish()
        elif is_new_pick:
            self._animate_pick()
            self.picked_up.emit()
        if not self._picked:
            self._grip = self._dragged_to = None
        if self._session.hint is not self._hint or is_new_pick:
            self._follow_hint()
        self._refresh()

    def _follow_hint(self) -> None:
        """The cursor goes to the hint's next click, so that Enter alone can play it."""
        self._hint = hint = self._session.hint
        if hint and (clicks := self.selection.next_clicks(hint.move)):
            self.cursor_cell = clicks[0]
            if self._cursor_shows:
                self._point_at(clicks[0])

    def _animate_turn(self) -> None:
        turn, clicks = self._session.timeline.current, self.selection.completed
        cells, steps = self.game.cells(turn.states[0]), turn.steps(self.game)
        if len(clicks) > 1 and steps and isinstance(travel := steps[0][0], Move):
            # The player has already brought the piece part of the way, or with a drag all of it.
            if len(clicks) > 2:
                cells, travel = self._carried(cells, clicks[:-1]), replace(travel, waypoints=clicks[-2:])
            steps[0] = [replace(travel, animated=self._dragged_to is None), *steps[0][1:]]
        self._session.linger(self.animate(cells, steps))

    def _animate_pick(self) -> None:
        if len(self._picked) == 1:
            self.context.sound("pick")
            return
        cells = self._carried(self.game.cells(self._session.match.state), self._picked[:-1])
        hop: Step = [
            Move(self._picked[-2:], cells[self._picked[-2]], "jump", animated=self._dragged_to is None)
        ]
        self.animate(cells, [hop])

    @staticmethod
    def _carried(cells: bytes, clicks: tuple[Cell, ...]) -> bytes:
        """The board with the picked piece as far along as the player has clicked."""
        return placed(placed(cells, EMPTY, clicks[:1]), cells[clicks[0]], clicks[-1:])

    def _refresh(self) -> None:
        selection, picked = self.selection, self.selection.picked
        cells = self.game.cells(self._session.match.state)
        marks = selection.marks(self.context.preferences.get(settings.LEGAL_MOVES))
        sprites = []
        if picked:
            piece, cells = cells[picked[0]], self._carried(cells, picked)
            if self._dragged_to is not None:
                sprites.append(Sprite(piece, *self.places.place_at(self._dragged_to), size=1.12))
                cells = placed(cells, EMPTY, picked[-1:])
                marks |= Marks(ghosts={picked[-1]: piece})
        picture = Picture(
            cells,
            marks,
            sprites,
            last_move=picked or self._last_move,
            hinted=selection.hinted(),
            refused=self._refused,
            picked=picked[-1] if picked else None,
            pointed_at=selection.hovered,
            cursor=self.cursor_cell if self._cursor_shows and self.hasFocus() else None,
        )
        self.show_picture(self._advice.added_to(picture))

    # The pointer.

    def _cell_under(self, event: QMouseEvent) -> Cell | None:
        return self.places.cell_at(event.position(), whole_columns=self.game.look.rack)

    def _click(self, cell: Cell) -> None:
        self.cursor_cell = cell
        self.finish()
        self.selection.click(cell)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._was_pressed, self._cursor_shows = True, False
        cell = self._cell_under(event)
        if event.button() != Qt.MouseButton.LeftButton or cell is None:
            self.selection.put_down()
            return
        was_up = self.selection.picked[-1:] == (cell,)
        if not was_up:  # or else this may begin a drag, which only the release will tell
            self._click(cell)
        if self.selection.picked[-1:] == (cell,):
            self._grip = event.position(), was_up

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._was_pressed:  # and not the second half of the double click that opened this game
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip:
            moved = (event.position() - self._grip[0]).manhattanLength()
            if self._dragged_to is not None or moved >= QApplication.startDragDistance():
                self._dragged_to = event.position()
                self.finish()
                self._refresh()
        self.selection.hover(self._cell_under(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._grip:
            return
        cell, was_up = self._cell_under(event), self._grip[1]
        if cell is not None and cell != self.selection.picked[-1]:
            self._click(cell)
        elif was_up and self._dragged_to is None:
            self.selection.put_down()
        self._grip = self._dragged_to = None
        self._refresh()

    def leaveEvent(self, event: QEvent) -> None:
        self.selection.hover(None)

    # The keyboard.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        intent = keys.intent(event)
        if intent in DIRECTIONS:
            across, down = DIRECTIONS[intent]
            beside = self.game.grid.step(
                self.cursor_cell, (-across, -down) if self.turned else (across, down)
            )
            self._point_at(self.cursor_cell if beside is None else beside)
        elif intent is Intent.SELECT and self._cursor_shows:
            self._click(self.cursor_cell)
        elif intent is Intent.SELECT:
            self._point_at(self.cursor_cell)  # nobody means to play a cell that they cannot see
        elif intent is Intent.BACK and self.selection.picked:
            self.selection.put_down()
        else:
            event.ignore()

    def _point_at(self, cell: Cell) -> None:
        self.cursor_cell, self._cursor_shows = cell, True
        self.selection.hover(cell)
        self._refresh()
        self.tell_focus()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._cursor_shows |= event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        self._refresh()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._refresh()

    # Screen readers.

    def part_count(self) -> int:
        return len(self.game.grid.cells)

    def part_name(self, part: int) -> str:
        number, marks = self.picture.cells[part], self.picture.marks
        words = [self.game.grid.name(part), self.game.pieces[number - 1].name if number else _("empty")]
        if part == self.picture.picked:
            words.append(_("picked up"))
        if part in marks.targets or part in marks.far_targets:
            words.append(_("legal move"))
        if badge := self.picture.badges.get(part):
            words.append(badge.text)
        return ", ".join(words)

    def part_rect(self, part: int) -> QRect:
        return self.places.rect(part).toRect()

    def focused_part(self) -> int:
        return self.cursor_cell
