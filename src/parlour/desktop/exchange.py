"""Games that come into the window and leave it: by file, by drop and by the clipboard."""

from collections.abc import Callable
from itertools import chain, islice
from pathlib import Path
from typing import Any

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from parlour.core import exports, files, matches
from parlour.core.game import Game
from parlour.core.grid_game import GridGame
from parlour.core.language import _
from parlour.core.match import Match
from parlour.desktop import file_dialogs
from parlour.desktop.archive import Archive
from parlour.desktop.board import snapshot
from parlour.desktop.shell import Shell
from parlour.table.news import News
from parlour.table.table import Table


class Exchange:
    """Whatever fails is a notice, and the game on show goes on."""

    def __init__(self, window: QWidget, shell: Shell, sit: Callable[[Table], None]) -> None:
        self._window, self._shell, self._sit = window, shell, sit

    # Coming in.

    def choose_file(self) -> None:
        file_dialogs.choose_to_open(self._window, self.open_file)

    def open_file(self, path: str) -> None:
        def sit(match: Match) -> None:
            self._sit(self._shell.house.welcome(match, path))

        with self._shell.noticing_errors():
            entries = matches.entries(path)
            if len(first := list(islice(entries, 2))) == 1:
                sit(first[0].replay())
            else:
                Archive(self._window, files.printable(Path(path).name), chain(first, entries), sit).open()

    def paste(self, shown: Game[Any] | None, text: str | None = None) -> None:
        with self._shell.noticing_errors():
            match = matches.read_pasted(QGuiApplication.clipboard().text() if text is None else text, shown)
            self._sit(self._shell.house.welcome(match))

    # Going out.

    def save(self, table: Table) -> None:
        table.sitting.write_tags()
        file_dialogs.save(self._window, self._shell, table.match, lambda path: _saved(table, path))

    def copy_game(self, table: Table) -> None:
        with self._shell.noticing_errors():
            table.sitting.write_tags()
            QGuiApplication.clipboard().setText(exports.as_text(table.match))
            table.tell(News("told", _("The game is copied")))

    def copy_position(self, table: Table) -> None:
        QGuiApplication.clipboard().setText(table.match.position)
        table.tell(News("told", _("The position is copied")))

    def save_picture(self, table: Table, turned: bool) -> None:
        game = table.game
        assert isinstance(game, GridGame)
        cells = game.cells(table.match.state)

        def write(path: str) -> None:
            with self._shell.noticing_errors():
                snapshot.save(path, game, self._shell.outfit(game), cells, turned)
                _saved(table, path)

        file_dialogs.choose_to_save(self._window, _("Save the Board"), game.id, snapshot.TYPES, write)


def _saved(table: Table, path: str) -> None:
    table.tell(News("told", _("Saved as {path}").format(path=files.shown(path))))
