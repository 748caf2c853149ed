"""The board of a game in progress: pointer and keys go to the session, and its updates become pictures."""

from collections.abc import Mapping
from typing import Literal

from msgspec.structs import asdict, replace
from PySide6.QtCore import QEvent, QPointF, QRect, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from parlour.core.board import EMPTY, Marks, placed
from parlour.core.grid import Cell
from parlour.core.grid_game import GridGame
from parlour.core.intents import DIRECTIONS, Intent
from parlour.core.language import _
from parlour.core.operations import Move
from parlour.core.tree import Drawing
from parlour.desktop import keys
from parlour.desktop.board.painter import Picture, Sprite
from parlour.desktop.board.view import BoardView
from parlour.desktop.context import AppContext
from parlour.session import announcements
from parlour.session.session import Session
from parlour.session.study import Study
from parlour.session.view_model import BoardModel, Update

_DRAWING_KEYS: Mapping[Qt.KeyboardModifier, Literal["G", "R", "B", "Y"]] = {
    Qt.KeyboardModifier.ShiftModifier: "R",
    Qt.KeyboardModifier.AltModifier: "B",
    Qt.KeyboardModifier.ControlModifier: "Y",
}
#: On the analysis board, until Space brings up the cursor.
_STEPS_BY_ARROW = {
    Intent.LEFT: Intent.PREVIOUS,
    Intent.RIGHT: Intent.NEXT,
    Intent.UP: Intent.FIRST,
    Intent.DOWN: Intent.LAST,
}
#: Of a mouse wheel, in eighths of a degree.
_NOTCH = 120


class PlayBoard(BoardView):
    def __init__(self, context: AppContext, session: Session, game: GridGame) -> None:
        super().__init__(context, game)
        self._session, self._board = session, BoardModel(self.picture.cells)
        self.cursor_cell = game.grid.cell((game.grid.width - 1) // 2, (game.grid.height - 1) // 2)
        self._cursor_shows = False
        #: Where the button went down on the picked piece, and whether that piece was up already.
        self._grip: tuple[QPointF, bool] | None = None
        self._dragged_to: QPointF | None = None
        #: The arrow or circle that the right button is drawing.
        self._sketch: Drawing | None = None
        self._wheel_turned = 0
        self.setAccessibleName(_("Board"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)

    def show_update(self, update: Update) -> None:
        assert update.view.board
        earlier, self._board = self._board, update.view.board
        if update.view.turned != self.turned:
            self.turned = update.view.turned
            self.restyle()
        if update.animation:
            cells, steps = update.animation
            if self._dragged_to is not None and steps and isinstance(travel := steps[0][0], Move):
                steps = [[replace(travel, animated=False), *steps[0][1:]], *steps[1:]]  # it is there already
            self._session.linger(self.animate(cells, steps))
        elif update.kind == "jumped":
            self.finish()
        if self._board.picked is None:
            self._grip = self._dragged_to = None
        self._refresh()
        # The cursor goes to a hint's next click, so that Enter alone can play it.
        if (click := self._board.hinted_click) is not None and click != earlier.hinted_click:
            self._point_at(click)

    def _refresh(self) -> None:
        board, cursor = self._board, self.cursor_cell if self._cursor_shows and self.hasFocus() else None
        picture = Picture(**asdict(board), cursor=cursor)
        if self._sketch:
            picture = replace(picture, drawings=[*board.drawings, self._sketch])
        if board.picked is not None and self._dragged_to is not None:
            piece = board.cells[board.picked]
            picture = replace(
                picture,
                cells=placed(board.cells, EMPTY, [board.picked]),
                marks=board.marks | Marks(ghosts={board.picked: piece}),
                sprites=[Sprite(piece, *self.places.place_at(self._dragged_to), size=1.12)],
            )
        self.show_picture(picture)
        self.describe_parts()

    # The pointer.

    def _cell_under(self, event: QMouseEvent) -> Cell | None:
        return self.places.cell_at(event.position(), whole_columns=self.game.look.rack)

    def _click(self, cell: Cell) -> None:
        self.cursor_cell = cell
        self.finish()
        self._session.click(cell)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._was_pressed, self._cursor_shows = True, False
        cell = self._cell_under(event)
        if event.button() != Qt.MouseButton.LeftButton or cell is None:
            start = self.places.cell_at(event.position())
            if self._session.is_study and self._board.picked is None and start is not None:
                self._sketch = Drawing(_DRAWING_KEYS.get(event.modifiers(), "G"), start, start)
            self._session.put_down()
            return
        was_up = self._board.picked == cell
        if not was_up:  # or else this may begin a drag, which only the release will tell
            self._click(cell)
        if self._board.picked == cell:
            self._grip = event.position(), was_up

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._sketch and (end := self.places.cell_at(event.position())) is not None:
            self._sketch = replace(self._sketch, end=end)
            self._refresh()
        if self._grip:
            moved = (event.position() - self._grip[0]).manhattanLength()
            if self._dragged_to is not None or moved >= QApplication.startDragDistance():
                self._dragged_to = event.position()
                self.finish()
                self._refresh()
        self._session.hover(self._cell_under(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (sketch := self._sketch) and isinstance(self._session, Study):
            self._sketch = None
            self._session.draw(sketch)
        if not self._grip:
            return
        cell, was_up = self._cell_under(event), self._grip[1]
        if cell is not None and cell != self._board.picked:
            self._click(cell)
        elif was_up and self._dragged_to is None:
            self._session.put_down()
        self._grip = self._dragged_to = None
        self._refresh()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._session.is_study:
            notches, self._wheel_turned = divmod(self._wheel_turned + event.angleDelta().y(), _NOTCH)
            if notches:
                self._session.look_at(self._session.match._cursor - notches)

    def leaveEvent(self, event: QEvent) -> None:
        self._session.hover(None)

    # The keyboard.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        intent = keys.intent(event)
        columns = [str(column + 1) for column in range(self.game.grid.width)] if self.game.look.rack else []
        if intent in _STEPS_BY_ARROW and self._session.is_study and not self._cursor_shows:
            self._session.act(_STEPS_BY_ARROW[intent])
        elif keys.key_name(event) in columns:
            if not event.isAutoRepeat():
                self._click(columns.index(keys.key_name(event)))
        elif intent in DIRECTIONS:
            across, down = DIRECTIONS[intent]
            direction = (-across, -down) if self.turned else (across, down)
            beside = self.game.grid.step(self.cursor_cell, direction)
            self._point_at(self.cursor_cell if beside is None else beside)
        elif intent is Intent.SELECT and self._cursor_shows:
            self._click(self.cursor_cell)
        elif intent is Intent.SELECT:
            self._point_at(self.cursor_cell)  # nobody means to play a cell that they cannot see
        elif intent is Intent.BACK and self._board.picked is not None:
            self._session.put_down()
        elif intent is Intent.BACK and self._session.is_study and self._cursor_shows:
            self._cursor_shows = False
            self._session.hover(None)
            self._refresh()
        else:
            event.ignore()

    def _point_at(self, cell: Cell) -> None:
        self.cursor_cell, self._cursor_shows = cell, True
        self._session.hover(cell)
        self._refresh()
        self.tell_focus()

    def focusInEvent(self, event: QFocusEvent) -> None:
        reason = Qt.FocusReason
        self._cursor_shows |= event.reason() in (reason.TabFocusReason, reason.BacktabFocusReason)
        self._refresh()
        if self._cursor_shows and event.reason() != reason.MouseFocusReason:
            self.tell_focus_soon()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._refresh()

    # Screen readers.

    def part_count(self) -> int:
        return len(self.game.grid.cells)

    def part_name(self, part: int) -> str:
        return announcements.cell(self.game, self._board, part)

    def part_rect(self, part: int) -> QRect:
        return self.places.rect(part).toRect()

    def press_part(self, part: int) -> None:
        self._click(part)

    def focused_part(self) -> int:
        return self.cursor_cell

    def follow_focus(self, part: int | None) -> None:
        if part in (None, self.cursor_cell):
            self._cursor_shows |= part is not None
            self._refresh()
        else:
            self._point_at(part)
