"""Shown while a scene's art is drawn and cached."""

from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QShowEvent

from parlour.core.errors import FileError
from parlour.core.language import _
from parlour.core.scene import Scene
from parlour.desktop.scene.painter import ScenePainter
from parlour.desktop.widgets.basic import STRETCH, Screen, Text, column, row

_DOT_MILLISECONDS = 250
_DOTS = 3


class Loading(Screen):
    """It lasts for one cycle of dots, or until the work is done if that is later. Any key skips the wait."""

    finished = Signal()
    failed = Signal(str)

    def __init__(self, scene: Scene[Any]) -> None:
        super().__init__()
        self._work: Iterator[object] | None = self._draw(scene)
        self._dots_shown = 0
        self.label = Text(_("Loading") + "." * _DOTS, "heading", wraps=False)
        self.label.setFixedWidth(
            self.label.sizeHint().width() * 3 // 2
        )  # or the word would shift with each dot
        self.setLayout(column(STRETCH, row(STRETCH, self.label, STRETCH), STRETCH))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._dotting, self._working = QTimer(self), QTimer(self)
        self._dotting.timeout.connect(self._add_dot)
        self._working.timeout.connect(self._work_a_little)

    def showEvent(self, event: QShowEvent) -> None:
        if not self._dots_shown:
            self._add_dot()
            self._dotting.start(_DOT_MILLISECONDS)
            self._working.start(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self._skip()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._skip()

    def _draw(self, scene: Scene[Any]) -> Iterator[object]:
        painter = ScenePainter(scene, QSizeF(self.size()), self.devicePixelRatioF())
        yield from map(painter.art.renderer, painter.art.names)
        yield from map(painter.pixmap, scene.poster().sprites)

    def _add_dot(self) -> None:
        self._dots_shown += 1
        if self._dots_shown <= _DOTS or self._work:
            self.label.setText(_("Loading") + "." * ((self._dots_shown - 1) % _DOTS + 1))
        self._finish_if_ready()

    def _work_a_little(self) -> None:
        try:
            if self._work and next(self._work, None) is None:
                self._work = None
                self._working.stop()
                self._finish_if_ready()
        except FileError as error:
            self._work = None
            self._stop()
            self.failed.emit(str(error))

    def _skip(self) -> None:
        self._dots_shown += _DOTS
        self._finish_if_ready()
        while self._work:
            self._work_a_little()

    def _finish_if_ready(self) -> None:
        if self._dots_shown > _DOTS and not self._work and self._dotting.isActive():
            self._stop()
            self.finished.emit()

    def _stop(self) -> None:
        self._dotting.stop()
        self._working.stop()
