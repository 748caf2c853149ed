"""A board and its panel: the board as large as can be, and the panel close beside it or else under it."""

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from parlour.core.grid_game import GridGame
from parlour.desktop.widgets.basic import scrolling

_GAP, _BAR, _SHADOW = 10, 14, 10
#: Under the board the panel keeps at least this height; beside it, it gets this much if there is room.
_LEAST_HEIGHT, _USUAL_HEIGHT = 170, 640
#: Spare room makes a panel at most so many times its usual width.
_WIDEST = 1.4


def aspect_of(game: GridGame) -> float:
    """A board's width over its height, with about a cell for its frame."""
    return (game.grid.width + 1) / (game.grid.height + game.look.rack + 1)


class Arrangement(QWidget):
    #: With whether the panel is now under the board.
    turned = Signal(bool)

    def __init__(
        self, board: QWidget, aspect: float, panel: QWidget, width: int, bar: QWidget | None = None
    ) -> None:
        """`width` is the panel's usual one. `bar` is a narrow strip to the left of the board."""
        super().__init__()
        self._board, self.aspect, self._width, self._bar = board, aspect, width, bar
        self.panel = scrolling(panel)
        self.is_under: bool | None = None
        #: The board suits itself to a tall space, and so gets all that the panel leaves.
        self.is_flexible = False
        for part in board, self.panel, bar:
            if part:
                part.setParent(self)

    def show_panel(self, is_shown: bool) -> None:
        if is_shown == self.panel.isHidden():
            self.panel.setVisible(is_shown)
            self.arrange()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def arrange(self) -> None:
        width, height, bar = self.width(), self.height(), _BAR if self._bar else 0
        if self.panel.isHidden():
            self._board.setGeometry(self.rect())
            return
        beside = round(min(width - bar - _GAP - self._width, height * self.aspect))
        above = round(min(width - bar, (height - _LEAST_HEIGHT) * self.aspect))
        if (is_under := above > beside) != self.is_under:
            self.is_under = is_under
            self.turned.emit(is_under)
        across = max(above, beside, 1)
        down = round(across / self.aspect)
        if is_under:
            across, down = (width, height - _LEAST_HEIGHT) if self.is_flexible else (across, down)
            left, top = (width - across - bar) // 2, 0
            self.panel.setGeometry(0, down, width, height - down)
        else:
            panel = QSize(min(width - bar - _GAP - across, round(self._width * _WIDEST)), 0)
            panel.setHeight(min(height, max(down, _USUAL_HEIGHT)))
            left, top = (width - bar - across - _GAP - panel.width()) // 2, (height - down) // 2
            self.panel.move(left + bar + across + _GAP, (height - panel.height()) // 2)
            self.panel.resize(panel)
        self._board.setGeometry(left + bar, top, across, down)
        if self._bar:
            self._bar.setGeometry(left, top + _SHADOW, bar - 2, down - 2 * _SHADOW)
