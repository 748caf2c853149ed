"""SVG into pixmaps. Art is drawn once for each size, since drawing from SVG is five times slower."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QByteArray, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPaintDevice, QPaintEngine, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer


def blank(size: QSizeF, scale: float) -> QPixmap:
    """A clear pixmap of `size` in a window's units, with `scale` pixels to each."""
    pixmap = QPixmap(max(1, round(size.width() * scale)), max(1, round(size.height() * scale)))
    pixmap.setDevicePixelRatio(scale)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


@contextmanager
def painting(device: QPaintDevice) -> Iterator[QPainter]:
    painter = QPainter(device)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.setPen(Qt.PenStyle.NoPen)
    try:
        yield painter
    finally:
        painter.end()


def renderer(svg: str) -> QSvgRenderer:
    return QSvgRenderer(QByteArray(svg.encode()))


def render(layers: list[str], size: QSizeF, scale: float) -> QPixmap:
    pixmap = blank(size, scale)
    with painting(pixmap) as painter:
        for svg in layers:
            renderer(svg).render(painter, QRectF(0, 0, size.width(), size.height()))
    return pixmap


def stamp(painter: QPainter, svg: str, places: Sequence[QRectF], scale: float) -> None:
    """Draw a picture in places of one size: from one pixmap, unless the painter is writing SVG itself."""
    if painter.paintEngine().type() == QPaintEngine.Type.SVG:
        lines = renderer(svg)
        for place in places:
            lines.render(painter, place)
    elif places:
        pixmap = render([svg], places[0].size(), scale)
        for place in places:
            painter.drawPixmap(place.topLeft(), pixmap)


def faded(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def snapped(length: float, scale: float) -> float:
    """The nearest whole number of pixels, which keeps edges crisp."""
    return round(length * scale) / scale
