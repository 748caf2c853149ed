"""The home screen: a tile for each game."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QEnterEvent, QKeyEvent, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QWidget

from parlour.core.game import Game
from parlour.core.intents import DIRECTIONS, Ask, Intent
from parlour.core.language import _
from parlour.core.registry import catalogue
from parlour.desktop import drawing
from parlour.desktop.context import AppContext
from parlour.desktop.widgets.basic import STRETCH, Button, Line, Screen, Text, column, row
from parlour.desktop.widgets.thumbnails import Thumbnail

_COLUMNS = 4
_GAP = 16


class Tile(QAbstractButton):
    def __init__(self, context: AppContext, game: Game) -> None:
        super().__init__()
        self._context, self.game = context, game
        self.note = Text(game.summary, "muted")
        with context.factory.warning_of_errors():
            if (last := context.factory.library.latest(game.id)) and last.moves and not last.finished:
                self.note = Text(_("Continue"), "accent")
        self.setAccessibleDescription(self.note.text())
        self.note.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        self.note.setContentsMargins(5, 0, 5, 0)
        self.note.setFixedHeight(self.note.fontMetrics().lineSpacing() * 2 + 2)
        picture, name = Thumbnail(context, game), Line(game.name, "strong", centred=True)
        framed = row(picture, margins=(7, 0))  # the name may need the whole width
        self.setLayout(column(framed, name, self.note, spacing=3, margins=(3, 10), grow=framed))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setAccessibleName(game.name)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def paintEvent(self, event: QPaintEvent) -> None:
        scheme = self._context.scheme
        with drawing.painting(self) as painter:
            painter.setBrush(QColor(scheme.tint if self.underMouse() else scheme.card))
            colour, width = (scheme.accent, 2) if self.hasFocus() else (scheme.line, 1)
            painter.setPen(QPen(QColor(colour), width))
            inset = 1 if self.hasFocus() else 1.5
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(inset, inset, -inset, -inset), 14, 14)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def enterEvent(self, event: QEnterEvent) -> None:
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.update()


class Home(Screen):
    def __init__(
        self, context: AppContext, play: Callable[[Game], None], ask: Ask, last: Game | None
    ) -> None:
        """The focus starts on the tile of the `last` game."""
        super().__init__()
        self.tiles = [Tile(context, game) for game in catalogue().values()]
        self._grid = QWidget()
        grid = QGridLayout(self._grid)
        grid.setSpacing(_GAP)
        grid.setContentsMargins(0, 0, 0, 0)
        for number, tile in enumerate(self.tiles):
            tile.clicked.connect(lambda _checked=False, game=tile.game: play(game))
            grid.addWidget(tile, *divmod(number, _COLUMNS))
            grid.setColumnStretch(number % _COLUMNS, 1)
            grid.setRowStretch(number // _COLUMNS, 1)
        top = row(
            Text("Parlour", "title", wraps=False),
            STRETCH,
            Button(_("Play a friend"), lambda: ask(Intent.JOIN), "quiet", "invite"),
            Button(_("Library"), lambda: ask(Intent.LIBRARY), "quiet", "library"),
            Button(_("Preferences"), lambda: ask(Intent.PREFERENCES), "quiet", "preferences"),
            Button(_("Help"), lambda: ask(Intent.HELP), "quiet", "help"),
            spacing=2,
        )
        self._page = column(top, self._grid, spacing=_GAP, grow=self._grid)
        self._page.setSizeConstraint(self._page.SizeConstraint.SetNoConstraint)
        self.setLayout(self._page)
        for tile in reversed(self.tiles):
            if last is None or tile.game.id == last.id:
                self.first_focus = tile

    @property
    def _current(self) -> Tile | None:
        return next((tile for tile in self.tiles if tile is self.focusWidget()), None)

    def act(self, intent: Intent) -> bool:
        if not (tile := self._current):
            return super().act(intent)
        if intent is Intent.SELECT:
            tile.click()
        elif intent in DIRECTIONS:
            across, down = DIRECTIONS[intent]
            beside = self.tiles.index(tile) + across + down * _COLUMNS
            if 0 <= beside < len(self.tiles):
                self.tiles[beside].setFocus()
        return intent is Intent.SELECT or intent in DIRECTIONS

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Margins take up whatever would make the tiles oddly wide, tall or huge."""
        rows, heading, words = -(-len(self.tiles) // _COLUMNS) or 1, 60, 62
        width, height = self.width() - 48, self.height() - 32 - heading
        side = min(width / _COLUMNS, (height / rows - words) * 1.2, 340)
        across = max(24, round((self.width() - side * _COLUMNS) / 2))
        down = max(0, round((height - rows * (side + words)) / 2))
        self._page.setContentsMargins(across, 8 + down, across, 24 + down)
