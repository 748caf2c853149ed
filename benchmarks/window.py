"""How quickly a 1080p window draws and answers: python -m benchmarks.window."""

import time
from collections.abc import Callable
from random import Random
from statistics import median, quantiles
from typing import Any

from benchmarks.screen import HEIGHT, WIDTH, own_screen
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

import parlour
from parlour.core.intents import Intent
from parlour.desktop.application import Application
from parlour.desktop.context import AppContext
from parlour.desktop.window import Window
from parlour.session.session import Session
from parlour.storage import settings

LARGEST = {"width": 50, "height": 50}
LIBRARY_GAMES = 10_000


def timed(action: Callable[[], object]) -> float:
    """Milliseconds, with the painting that it causes."""
    began = time.perf_counter()
    action()
    QApplication.processEvents()
    return 1000 * (time.perf_counter() - began)


def report(what: str, times: list[float]) -> None:
    high = quantiles(times, n=20, method="inclusive")[-1]
    print(f"{what:34} median {median(times):6.1f} ms   95% {high:6.1f} ms   worst {max(times):6.1f} ms")


def run_for(seconds: float, each: Callable[[], object] = lambda: None) -> None:
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        QApplication.processEvents()
        each()
        time.sleep(0.016)


def sit(window: Window, game: str, seats: str, seed: int = 1, **options: Any) -> Any:
    match = parlour.new(game, seed=seed, **options)
    match.tags["Seats"] = seats
    window.sit(Session(match, window.context.factory))
    return window.page


def frames_while_thinking(window: Window, game: str) -> None:
    """Level 8 plays every seat, so the worker is never idle."""
    stage = sit(window, game, ",".join("8" * len(parlour.catalogue()[game].seats))).stage
    times: list[float] = []
    run_for(1)
    run_for(8, lambda: times.append(timed(stage.repaint)))
    report(f"{game}: a frame", times)


def send(stage: Any, kind: QEvent.Type, cell: int) -> None:
    point = QPointF(stage.part_rect(cell).center())
    button = Qt.MouseButton.NoButton if kind == QEvent.Type.MouseMove else Qt.MouseButton.LeftButton
    QApplication.sendEvent(
        stage, QMouseEvent(kind, point, point, button, button, Qt.KeyboardModifier.NoModifier)
    )


def largest_board(window: Window, game: str) -> None:
    deals = [timed(lambda seed=seed: sit(window, game, "human", seed, **LARGEST)) for seed in range(5)]
    page, random, hovers, clicks = sit(window, game, "human", **LARGEST), Random(1), [], []
    stage, rules, match = page.stage, page.game, page.session.match
    run_for(0.5)
    for _move in range(40):
        filled = [cell for cell, piece in enumerate(rules.cells(match.state)) if piece]
        # A piece, and then wherever it may go, if that click has only picked it up.
        cell = random.choice(filled)
        while True:
            hovers.append(timed(lambda cell=cell: send(stage, QEvent.Type.MouseMove, cell)))
            clicks.append(timed(lambda cell=cell: send(stage, QEvent.Type.MouseButtonPress, cell)))
            send(stage, QEvent.Type.MouseButtonRelease, cell)
            if not window.session.selection.picked:
                break
            cell = random.choice(sorted(stage.picture.marks.targets))
        stage.finish()
        QApplication.processEvents()
    for what, times in ("deal", deals), ("hover", hovers), ("click", clicks):
        report(f"{game} 50×50: {what}", times)


def full_library(window: Window) -> None:
    window.show_home()
    match, random = parlour.new("reversi"), Random(1)
    while match.to_move:
        match.play(random.choice(match.legal_moves()))
    for _game in range(LIBRARY_GAMES):
        window.context.factory.library.keep(match, None)
    times = []
    for _opening in range(5):
        times.append(timed(lambda: window.ask(Intent.LIBRARY)))
        timed(window.show_home)
    report(f"library of {LIBRARY_GAMES:,} games: open", times)


def main() -> None:
    with own_screen():
        application, context = Application(), AppContext()
        context.preferences.set(settings.SOUND, False)
        window = Window(context)
        window.resize(WIDTH, HEIGHT)
        window.show()
        try:
            for game in parlour.catalogue():
                frames_while_thinking(window, game)
            for game in "lines", "samegame":
                largest_board(window, game)
            full_library(window)
        finally:
            window.show_home()
            context.close()
            application.shutdown()


if __name__ == "__main__":
    main()
