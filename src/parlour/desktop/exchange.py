"""Games that come into the window and leave it: by file, by drop and by the clipboard."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from parlour.core import exports, files, matches
from parlour.core.detection import DoubtError
from parlour.core.game import Game
from parlour.core.grid_game import GridGame
from parlour.core.language import _
from parlour.core.match import Match
from parlour.core.matches import Entry
from parlour.desktop import file_dialogs
from parlour.desktop.archive import Archive
from parlour.desktop.board import snapshot
from parlour.desktop.question import ask_which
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

    def open_file(self, path: str, game: Game[Any] | None = None) -> None:
        with self._settling_doubt(partial(self.open_file, path)):
            self._take(matches.entries(path, game.id if game else None), path)

    def paste(self, shown: Game[Any] | None, text: str | None = None) -> None:
        text = QGuiApplication.clipboard().text() if text is None else text
        with self._settling_doubt(partial(self.paste, text=text)):
            self._take(matches.pasted(text, shown))

    def _take(self, entries: Iterator[Entry], path: str | None = None) -> None:
        def sit(match: Match) -> None:
            self._sit(self._shell.house.welcome(match, path))

        first, everything = matches.first_and_all(entries)
        if everything:
            title = files.printable(Path(path).name) if path else _("Pasted Games")
            Archive(self._window, title, everything, sit).open()
        else:
            sit(first.replay())

    @contextmanager
    def _settling_doubt(self, again: Callable[[Game[Any]], None]) -> Iterator[None]:
        with self._shell.noticing_errors():
            try:
                yield
            except DoubtError as doubt:
                answers = {game.name: partial(again, game) for game in doubt.games}
                ask_which(self._window, _("Which game is this?"), answers)

    # Going out.

    def save(self, table: Table) -> None:
        file_dialogs.save(self._window, self._shell, table.record, lambda path: _saved(table, path))

    def copy_game(self, table: Table) -> None:
        with self._shell.noticing_errors():
            QGuiApplication.clipboard().setText(exports.as_text(table.record()))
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
