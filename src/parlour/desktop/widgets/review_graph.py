"""The advantage, move by move. A click shows the move under the pointer."""

from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from parlour.core.grid_game import GridGame
from parlour.core.language import _
from parlour.desktop import drawing
from parlour.desktop.board.advice import FAULT_COLOURS
from parlour.desktop.context import AppContext
from parlour.session.coach import Coach
from parlour.session.session import Session

_MARGIN = 9


class Graph(QWidget):
    """It rises for the first player and falls for the second. For one, it is the score within reach."""

    def __init__(self, context: AppContext, session: Session, game: GridGame[Any], coach: Coach) -> None:
        super().__init__()
        self._context, self._session, self._game, self._coach = context, session, game, coach
        self.setAccessibleName(_("Graph of the advantage"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumWidth(160)

    def across(self, index: int) -> float:
        """Where the move lies that has so many before it."""
        return _MARGIN + (self.width() - 2 * _MARGIN) * (index + 1) / max(1, len(self._coach.reviewed))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        moves = range(len(self._coach.reviewed))
        nearest = min(moves, key=lambda index: abs(self.across(index) - event.position().x()), default=0)
        if nearest != self._session.timeline.cursor:
            self._session.look_at(nearest)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        scheme, points = self._context.scheme, self._points()
        with drawing.painting(self) as painter:
            painter.setBrush(drawing.faded(scheme.faint, 0.5))  # dark and light pieces both show on it
            painter.drawRoundedRect(self.rect(), 7, 7)
            self._areas(painter, points)
            painter.setPen(QPen(QColor(scheme.muted), 1.4))
            painter.drawPolyline(points)
            if (cursor := self._session.timeline.cursor) < len(self._coach.reviewed):
                painter.setPen(QPen(QColor(scheme.accent), 2))
                painter.drawLine(
                    QPointF(self.across(cursor), 2), QPointF(self.across(cursor), self.height() - 2)
                )
            turning = self._coach.turning_point
            for judgement, point in zip(self._coach.judgements, points[1:], strict=True):
                if colour := FAULT_COLOURS.get(judgement.verdict):
                    painter.setPen(QPen(QColor(scheme.text if judgement is turning else scheme.card), 1.5))
                    painter.setBrush(QColor(colour))
                    painter.drawEllipse(point, *[6.0 if judgement is turning else 3.8] * 2)

    def _points(self) -> list[QPointF]:
        values = [judgement.advantage for judgement in self._coach.judgements]
        if len(self._game.seats) == 2:
            values, low, high = [0, *values], -1.0, 1.0
        else:
            values = [sum(first.advantage + first.loss for first in self._coach.judgements[:1]), *values]
            low, high = min(0, *values), max(1, *values)
        room = self.height() - 2 * _MARGIN
        return [
            QPointF(self.across(index - 1), _MARGIN + room * (high - value) / (high - low))
            for index, value in enumerate(values)
        ]

    def _areas(self, painter: QPainter, points: list[QPointF]) -> None:
        """Each side's lead is filled in with the colour of its pieces."""
        scheme, skin, alone = self._context.scheme, self._context.skin(self._game), len(self._game.seats) == 1
        level = self.height() - _MARGIN if alone else self.height() / 2
        area = QPainterPath()
        area.addPolygon(QPolygonF([QPointF(points[0].x(), level), *points, QPointF(points[-1].x(), level)]))
        halves = QRectF(0, 0, self.width(), level), QRectF(0, level, self.width(), self.height() - level)
        for half, piece in zip(halves, self._game.pieces, strict=False):
            painter.setClipRect(half)
            colour = scheme.accent if alone or not piece.colour else skin.colour(piece.colour)
            painter.fillPath(area, drawing.faded(colour, 0.35 if alone else 0.9))
        painter.setClipping(False)
        painter.setPen(QPen(QColor(scheme.faint), 1))
        painter.drawLine(QPointF(_MARGIN, level), QPointF(self.width() - _MARGIN, level))
