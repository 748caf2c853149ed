"""The scene of a game in progress: it shows frames, and presses hotspots for the pointer and the keys."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPaintEvent, QPen

from parlour.core.intents import DIRECTIONS, Intent
from parlour.core.scene import Frame, Hotspot, SceneGame
from parlour.desktop import drawing, keys
from parlour.desktop.context import AppContext
from parlour.desktop.scene.painter import ScenePainter, art_of
from parlour.desktop.widgets.accessible import Surface
from parlour.session.session import Session
from parlour.session.view_model import Update
from parlour.themes.colours import BLACK, WHITE


class PlayScene(Surface):
    #: The frames that lead to the still have run out, or have been skipped.
    settled = Signal()
    #: A hotspot asks for a new game like this one, or for the way out.
    again, left = Signal(), Signal()

    def __init__(self, context: AppContext, session: Session, game: SceneGame) -> None:
        super().__init__()
        self._context, self._session = context, session
        self._scene = game.scene
        art = art_of(self._scene)
        for name in art.names:  # so that damaged art is refused here, and not while it is painted
            art.renderer(name)
        self.still = Frame(())
        self._lead_in: list[Frame] = []
        self._hovered: Hotspot | None = None
        self._cursor: int | None = None
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._next_frame)
        self.setAccessibleName(game.name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        context.changed.connect(self.update)

    @property
    def animating(self) -> bool:
        return bool(self._lead_in)

    @property
    def frame(self) -> Frame:
        """The one on show."""
        return self._lead_in[0] if self._lead_in else self.still

    def finish(self) -> None:
        if self._lead_in:
            del self._lead_in[1:]
            self._next_frame()

    # Frames.

    def show_update(self, update: Update) -> None:
        assert update.view.frame
        if update.kind == "jumped":
            self._lead_in.clear()
            self._timer.stop()
            self._context.announce(update.view.frame.description)
        self.still = update.view.frame
        self.tell_focus()
        self._hovered = self._hovered if self._hovered in self.still.hotspots else None
        self.update()
        if update.kind == "moved":
            self._play(update.lead_in)

    def _play(self, frames: Sequence[Frame]) -> None:
        tempo = self._context.tempo
        self._lead_in = [frame for frame in frames if tempo.moves or frame.essential]
        cues = [frame.cue for frame in frames if frame.cue and not (tempo.moves or frame.essential)]
        if cues and not self.still.cue:
            self._context.sound(cues[-1])
        self._session.linger(sum(frame.seconds for frame in self._lead_in) / tempo.speed)
        self._show_frame()

    def _next_frame(self) -> None:
        del self._lead_in[:1]
        self._show_frame()

    def _show_frame(self) -> None:
        frame = self.frame
        if frame.cue:
            self._context.sound(frame.cue)
        self.update()
        if self._lead_in:
            self._timer.start(round(frame.seconds * 1000 / self._context.tempo.speed))
        else:
            self._timer.stop()
            self._context.announce(frame.description)
            self.settled.emit()

    def _painter(self) -> ScenePainter:
        return ScenePainter(self._scene, QSizeF(self.size()), self.devicePixelRatioF(), upright=self._is_tall)

    @property
    def _is_tall(self) -> bool:
        return self.height() > self.width()

    def _laid_out(self, frame: Frame) -> Frame:
        return self._scene.upright(frame) if self._is_tall and frame.sprites else frame

    def _hotspot_rects(self) -> list[QRectF]:
        rect = self._painter().rect
        return [rect(hotspot.box) for hotspot in self._laid_out(self.still).hotspots]

    def paintEvent(self, event: QPaintEvent) -> None:
        scene, cursor = self._painter(), self.focused_part()
        with drawing.painting(self) as painter:
            scene.paint(painter, self._laid_out(self.frame), self._context.scheme.text)
            if self._lead_in:
                return
            painter.setPen(Qt.PenStyle.NoPen)
            radius, rects = 14 * scene.zoom, self._hotspot_rects()
            if self._hovered and not self._hovered.secret:
                painter.setBrush(drawing.faded(self._context.scheme.accent, 0.14))
                painter.drawRoundedRect(rects[self.still.hotspots.index(self._hovered)], radius, radius)
            if cursor is not None and self.hasFocus():
                painter.setBrush(Qt.BrushStyle.NoBrush)
                for colour, width in (drawing.faded(BLACK, 0.7), 6), (QColor(WHITE), 3):
                    painter.setPen(QPen(colour, width))
                    painter.drawRoundedRect(rects[cursor], radius, radius)

    # Pressing.

    def _press(self, hotspot: Hotspot) -> None:
        press = self._session.press(hotspot.name)
        if press.cue:
            self._context.sound(press.cue)
        if press.request:
            (self.again if press.request == "again" else self.left).emit()
        elif not self._session.busy and press.move is None:
            self._context.announce(self.still.description)

    def _hotspot_at(self, point: QPointF) -> Hotspot | None:
        placed = zip(self.still.hotspots, self._hotspot_rects(), strict=True)
        return next((hotspot for hotspot, rect in placed if rect.contains(point)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._was_pressed = True
        if self.animating:
            self.finish()
        elif event.button() == Qt.MouseButton.LeftButton and (hotspot := self._hotspot_at(event.position())):
            if self.focused_part() is not None and not hotspot.secret:
                self._cursor = self.still.hotspots.index(hotspot)
            self._press(hotspot)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._hotspot_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def _hover(self, hotspot: Hotspot | None) -> None:
        if hotspot != self._hovered:
            self._hovered = hotspot
            self.setCursor(Qt.CursorShape.PointingHandCursor if hotspot else Qt.CursorShape.ArrowCursor)
            self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, intent, hotspots = keys.key_name(event), keys.intent(event), self.still.hotspots
        claimed = [spot for spot in hotspots if key in spot.keys]
        claimed += [spot for spot in hotspots if intent in spot.intents]
        cursor = self.focused_part()
        if event.isAutoRepeat() and (self.animating or claimed):
            return
        if self.animating:
            self.finish()
        elif claimed:
            self._press(claimed[0])
        elif intent in DIRECTIONS and (stops := self._stops()):
            onwards = stops.index(cursor) + sum(DIRECTIONS[intent]) if cursor is not None else 0
            self._cursor = stops[onwards % len(stops)]
            self.tell_focus()
            self.update()
        elif intent is Intent.SELECT and cursor is not None:
            self._press(hotspots[cursor])
        else:
            event.ignore()

    def _stops(self) -> list[int]:
        """The hotspots that the cursor visits."""
        return [index for index, spot in enumerate(self.still.hotspots) if not (spot.secret or spot.intents)]

    def focused_part(self) -> int | None:
        """Where hotspots have intents of their own, there is no cursor until it is moved."""
        stops = self._stops()
        if self._cursor in stops:
            return self._cursor
        return stops[0] if stops and not any(spot.intents for spot in self.still.hotspots) else None

    # Screen readers.

    def part_count(self) -> int:
        return len(self.still.hotspots)

    def part_name(self, part: int) -> str:
        return self.still.hotspots[part].label

    def part_rect(self, part: int) -> QRect:
        return self._hotspot_rects()[part].toRect()

    def press_part(self, part: int) -> None:
        self.finish()
        self._press(self.still.hotspots[part])

    def follow_focus(self, part: int | None) -> None:
        if part in self._stops():
            self._cursor = part
        self.update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.tell_focus_soon()
