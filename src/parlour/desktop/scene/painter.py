"""Paints the frames of one scene, from sprites that are drawn once for each size."""

from functools import lru_cache
from typing import Any

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from parlour.core.errors import FileError
from parlour.core.language import _
from parlour.core.scene import Box, Frame, Label, Scene, Sprite
from parlour.desktop import drawing

_ALIGNMENTS = {
    "left": Qt.AlignmentFlag.AlignLeft,
    "centre": Qt.AlignmentFlag.AlignHCenter,
    "right": Qt.AlignmentFlag.AlignRight,
}
#: A game's, and that of a poster or a diagram. The pixmaps of one zoom take megabytes.
_MOST_ZOOMS = 2
_MOST_PIXMAPS = 400


class SceneArt:
    """A scene's pictures. Raises `FileError` for one that cannot be read."""

    def __init__(self, scene: Scene[Any]) -> None:
        self._svgs = scene.art()
        self.names = list(self._svgs)
        self._renderers: dict[str, QSvgRenderer] = {}
        #: For so many pixels to a unit, `pixmap` with a memory.
        self.drawn_at = lru_cache(_MOST_ZOOMS)(lambda _pixels: lru_cache(_MOST_PIXMAPS)(self.pixmap))

    def renderer(self, name: str) -> QSvgRenderer:
        if name not in self._renderers:
            if name not in self._svgs or not (renderer := drawing.renderer(self._svgs[name])).isValid():
                raise FileError(_("The picture {name} is missing or damaged").format(name=name))
            self._renderers[name] = renderer
        return self._renderers[name]

    def pixmap(self, name: str, width: int, height: int, mirrored: bool) -> QPixmap:
        pixmap = drawing.blank(QSizeF(width, height), 1)
        with drawing.painting(pixmap) as painter:
            if mirrored:
                painter.translate(width, 0)
                painter.scale(-1, 1)
            self.renderer(name).render(painter, QRectF(0, 0, width, height))
        return pixmap


_ART: dict[type, SceneArt] = {}


def art_of(scene: Scene[Any]) -> SceneArt:
    if type(scene) not in _ART:
        _ART[type(scene)] = SceneArt(scene)
    return _ART[type(scene)]


class ScenePainter:
    """The scene is as large as fits in `size`, and centred."""

    def __init__(self, scene: Scene[Any], size: QSizeF, scale: float, *, upright: bool = False) -> None:
        """With `upright`, it paints the frames that `Scene.upright` gives."""
        self.art = art_of(scene)
        self._bounds = bounds = scene.tall if upright and scene.tall else Box(0, 0, scene.width, scene.height)
        self._scale = scale
        self.zoom = min(size.width() / bounds.width, size.height() / bounds.height)
        self._pixels = self.zoom * scale
        self._pixmap = self.art.drawn_at(self._pixels)
        spare = size - QSizeF(bounds.width, bounds.height) * self.zoom
        self._origin = QPointF(spare.width(), spare.height()) / 2

    def rect(self, box: Box) -> QRectF:
        return QRectF(*(length * self.zoom for length in box)).translated(self._origin)

    def paint(self, painter: QPainter, frame: Frame, text_colour: str) -> None:
        # In pixels and plain numbers: with hundreds of sprites, Qt's rectangles cost more than the drawing.
        left, top = self._origin.x() * self._scale, self._origin.y() * self._scale
        painter.save()
        painter.setClipRect(self.rect(self._bounds))
        painter.scale(1 / self._scale, 1 / self._scale)
        for sprite in frame.sprites:
            x, y = round(left + sprite.box.x * self._pixels), round(top + sprite.box.y * self._pixels)
            painter.setOpacity(sprite.opacity)
            painter.drawPixmap(x, y, self.pixmap(sprite))
        painter.restore()
        for label in frame.labels:
            self._label(painter, label, text_colour)

    def pixmap(self, sprite: Sprite) -> QPixmap:
        box, pixels = sprite.box, self._pixels
        width, height = round(box.width * pixels) or 1, round(box.height * pixels) or 1
        return self._pixmap(sprite.art, width, height, sprite.mirrored)

    def _label(self, painter: QPainter, label: Label, text_colour: str) -> None:
        font, rect = QFont(), self.rect(label.box)
        font.setPixelSize(max(1, round(label.size * self.zoom)))
        font.setBold(label.bold)
        text = QFontMetricsF(font).elidedText(label.text, Qt.TextElideMode.ElideRight, rect.width())
        painter.setFont(font)
        painter.setPen(QColor(label.colour or text_colour))
        flags = _ALIGNMENTS[label.align] | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
        painter.drawText(rect, flags | Qt.TextFlag.TextDontClip, text)
