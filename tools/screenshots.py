"""Draws the pictures in docs/images from the real window: python -m tools.screenshots [FOLDER]."""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QApplication

import parlour
from parlour.core.intents import Intent
from parlour.desktop.application import Application
from parlour.desktop.context import AppContext
from parlour.desktop.window import Window
from parlour.session import activities
from parlour.session.session import Session
from parlour.storage import settings

#: For each game, how many moves to show.
MOVES = {
    "reversi": 26,
    "four-in-a-row": 14,
    "ataxx": 30,
    "checkers": 12,
    "lines": 14,
    "samegame": 4,
    "higher-lower": 2,
    "rock-paper-scissors": 4,
}
#: Of the engine on the analysis board. Only a compiled search gets so far.
DEPTH = 13


class Studio:
    def __init__(self, folder: Path) -> None:
        self.folder, self.context = folder, AppContext()
        self.context.preferences.set(settings.SOUND, False)
        self.context.preferences.set(settings.ANIMATION, "off")
        self.context.preferences.set(settings.GAME_TIME, False)
        self.window = Window(self.context)
        self.window.resize(1000, 720)
        self.window.show()

    @property
    def page(self) -> Any:
        return self.window.page

    def sit(self, game: str, moves: int, levels: tuple[int, int] = (3, 3)) -> None:
        match = parlour.new(game, seed=3)
        while len(match.moves) < moves and match.to_move:
            seat = match.to_move[0]
            match.play(parlour.Computer(levels[seat], seed=3).choose(match, seat), seat)
        self.window.sit(Session(match, self.context.factory))

    def wait(self, busy: Callable[[], bool] = lambda: False) -> None:
        settled = time.monotonic() + 0.4
        while busy() or time.monotonic() < settled:
            QApplication.processEvents()
            time.sleep(0.005)

    def shoot(self, name: str) -> None:
        self.wait()
        self.window.grab().save(str(self.folder / f"{name}.png"))


def shoot_all(studio: Studio) -> None:
    for game, moves in MOVES.items():
        studio.sit(game, moves)
        studio.shoot(game)
    studio.window.show_home()
    studio.shoot("home")
    studio.window.sit(activities.lessons(studio.context.factory, parlour.catalogue()["checkers"])[2].open())
    studio.shoot("lesson")
    studio.sit("reversi", 17, levels=(5, 5))
    for intent in Intent.STUDY, Intent.PREVIOUS, Intent.PREVIOUS:
        studio.window.ask(intent)
    session = studio.page.session
    session.play(next(move for move in session.match.legal_moves() if move not in session.match.variations))
    session.set_mark("!?")
    session.set_comment("Quieter than the move of the game.")
    studio.window.ask(Intent.RATE)
    studio.wait(lambda: all(line.depth < DEPTH for line in session.live_analysis.lines))
    studio.shoot("study")
    studio.context.preferences.set(settings.SCHEME, "dark")
    studio.sit("reversi", 99, levels=(3, 4))
    studio.window.ask(Intent.REVIEW)
    studio.wait(lambda: not studio.page.session.coach.is_complete)
    studio.shoot("review")


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent.parent / "docs" / "images"
    folder.mkdir(parents=True, exist_ok=True)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as os.environ["PARLOUR_HOME"]:
        application = Application()
        studio = Studio(folder)
        try:
            shoot_all(studio)
        finally:
            studio.window.show_home()
            studio.context.close()
        application.shutdown()


if __name__ == "__main__":
    main()
