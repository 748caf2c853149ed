"""A widget that shows a picture of a board and plays animations on it. It knows no session."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QElapsedTimer, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QPaintEvent

from parlour.core.grid_game import GridGame
from parlour.core.operations import Step
from parlour.desktop import drawing
from parlour.desktop.board.animation import Animation
from parlour.desktop.board.layout import Layout
from parlour.desktop.board.painter import BEAT, BoardPainter, Picture
from parlour.desktop.context import AppContext
from parlour.desktop.widgets.accessible import Surface
from parlour.storage import settings

_FRAME_MILLISECONDS = 16
#: Activated pieces come to rest after so long, so that a window left alone uses no processor time.
_LIVELY_SECONDS = 8 * BEAT


class BoardView(Surface):
    #: An animation has run to its end, or has been cut short.
    settled = Signal()

    def __init__(self, context: AppContext, game: GridGame) -> None:
        super().__init__()
        self.context, self.game = context, game
        self.picture = Picture(bytes(len(game.grid.cells)))
        self.turned = False
        self.audible = True
        self._painter: BoardPainter | None = None
        self._animation: Animation | None = None
        self._unheard: list[tuple[float, Step]] = []
        self._animated_for, self._activated_for = QElapsedTimer(), QElapsedTimer()
        self._frames = QTimer(self, interval=_FRAME_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self._next_frame)
        self._tempo = context.tempo
        context.changed.connect(self.restyle)

    @property
    def animating(self) -> bool:
        return self._animation is not None

    @property
    def places(self) -> Layout:
        return self._current_painter().layout

    def restyle(self) -> None:
        self._painter, self._tempo = None, self.context.tempo
        self.update()

    def show_picture(self, picture: Picture) -> None:
        """An animation in progress goes on, and ends on this picture."""
        if picture.marks.activated != self.picture.marks.activated:
            self._activated_for.start()
        if picture != self.picture:
            self.picture = picture
            if self._beat() is not None and not self._frames.isActive():
                self._frames.start()
            self.update()

    def animate(self, cells: bytes, steps: Sequence[Step]) -> float:
        """Play `steps` from `cells`, in place of any other animation, and return the seconds it will take."""
        self._animation = Animation(self.game.grid, cells, steps, self._tempo.lively)
        self._unheard = self._animation.moments.copy()
        self._animated_for.start()
        seconds = self._animation.seconds / self._tempo.speed
        if not (self._tempo.moves and seconds):
            self._sound_until(0 if seconds == 0 else self._unheard[0][0])
            self.finish()
            return 0
        self._frames.start()
        self.update()
        return seconds

    def finish(self) -> None:
        if self._animation:
            self._animation = None
            self.update()
            self.settled.emit()

    def shown(self) -> Picture:
        """What is on the screen at this moment."""
        if self._animation:
            cells, sprites = self._animation.at(self._elapsed())
            last_move, cursor = self.picture.last_move, self.picture.cursor
            return Picture(cells, sprites=sprites, last_move=last_move, cursor=cursor)
        return replace(self.picture, beat=self._beat() or 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        with drawing.painting(self) as painter:
            self._current_painter().paint(painter, self.shown())

    def _current_painter(self) -> BoardPainter:
        size, scale, old = QSizeF(self.size()), self.devicePixelRatioF(), self._painter
        if old and (old.layout.size, old.layout.scale) == (size, scale):
            return old
        game, labelled = self.game, self.context.preferences.get(settings.COORDINATES)
        skin, rack, turned = self.context.skin(game), game.look.rack, self.turned
        self._painter = BoardPainter(game, skin, size, scale, labelled=labelled, headroom=rack, turned=turned)
        return self._painter

    def _elapsed(self) -> float:
        return self._animated_for.elapsed() / 1000 * self._tempo.speed

    def _beat(self) -> float | None:
        if not (self.picture.marks.activated and self._tempo.lively):
            return None
        seconds = self._activated_for.elapsed() / 1000 * self._tempo.speed
        return seconds if seconds < _LIVELY_SECONDS else None

    def _sound_until(self, seconds: float) -> None:
        while self._unheard and self._unheard[0][0] <= seconds:
            step = self._unheard.pop(0)[1]
            if self.audible:
                self.context.sound(self.game.cue(step))

    def _next_frame(self) -> None:
        if self._animation:
            self._sound_until(elapsed := self._elapsed())
            if elapsed >= self._animation.seconds:
                self.finish()
        elif self._beat() is None:
            self._frames.stop()
        self.update()
