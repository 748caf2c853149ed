"""Plays with an installed Parlour, to show that nothing was left out of its package."""

import sys
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import parlour
from parlour.core.intents import Intent
from parlour.desktop.application import Application
from parlour.desktop.context import Shell
from parlour.desktop.dialogs.help_browser import HelpBrowser
from parlour.desktop.window import Window
from parlour.themes import sounds


def require(promise: object, broken: str) -> None:
    if not promise:
        sys.exit(f"The installation is not whole: {broken}")


def play_in_the_window() -> None:
    application, shell = Application(), Shell()
    shell.pace = 0
    window = Window(shell)
    window.show()
    for game in parlour.catalogue().values():
        window.sit(shell.factory.start(game))
        window.grab()
    window.ask(Intent.HELP)
    require(window.findChild(HelpBrowser).text.toPlainText(), "there is no help")
    window.sit(table := shell.factory.start(parlour.new("reversi", width=4, height=4).game))
    while not table.match.outcome:
        application.processEvents()
        if table.human_to_move is not None and not table.busy:
            stage, cell = window.page.stage, table.game.grid.find(table.match.legal_moves()[0])
            QTest.mouseClick(stage, Qt.MouseButton.LeftButton, pos=stage.part_rect(cell).center())
    require(not shell.notices, f"the window says {shell.notices}")
    window.show_home()
    shell.close()
    application.shutdown()


def main() -> None:
    require(Path(sys.prefix) in Path(parlour.__file__).parents, "another copy of Parlour was imported")
    play_in_the_window()
    require(any(sounds.samples("win")), "there is no sound")
    require(
        parlour.new("four-in-a-row").game._book_move(parlour.new("four-in-a-row").state), "there is no book"
    )
    require(parlour.analyse(parlour.new("reversi"), 0.3).depth > 6, "the compiled search does not run")
    print("whole")


if __name__ == "__main__":
    main()
