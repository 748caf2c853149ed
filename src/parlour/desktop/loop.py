"""The table's loop, on Qt's."""

import math
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal


class QtLoop(QObject):
    _posted = Signal(object, float)

    def __init__(self) -> None:
        super().__init__()
        self._posted.connect(self._schedule, Qt.ConnectionType.QueuedConnection)

    def post(self, task: Callable[[], None], delay: float = 0) -> None:
        self._posted.emit(task, delay)

    def _schedule(self, task: Callable[[], None], delay: float) -> None:
        timer = QTimer(self)
        timer.setSingleShot(True)
        timer.setTimerType(Qt.TimerType.PreciseTimer)  # a coarse one may fire before a flag has fallen
        timer.timeout.connect(timer.deleteLater)
        timer.timeout.connect(task)
        timer.start(math.ceil(min(delay, 86_400) * 1000))
