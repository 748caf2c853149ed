"""Games that come into the window and leave it: by file, by drop and by the clipboard."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from parlour.core import files
from parlour.core.game import Game
from parlour.core.grid_game import GridGame
from parlour.core.intents import Intent
from parlour.core.language import _
from parlour.core.match import Match
from parlour.desktop.board import snapshot
from parlour.desktop.context import AppContext
from parlour.desktop.dialogs import file_dialogs
from parlour.desktop.dialogs.archive import Archive
from parlour.desktop.dialogs.question import Which
from parlour.formats import exports, reading
from parlour.formats.detection import DoubtError
from parlour.formats.reading import Entry
from parlour.session.session import Session


class ImportExport:
    """Whatever fails is a notice, and the game on show goes on."""

    def __init__(self, window: QWidget, context: AppContext, sit: Callable[[Session], None]) -> None:
        self._window, self._context, self._sit = window, context, sit

    # Coming in.

    def choose_file(self) -> None:
        file_dialogs.choose_to_open(self._window, self.open_file)

    def open_file(self, path: str, game: Game | None = None) -> None:
        with self._settling_doubt(partial(self.open_file, path)):
            self._take(reading.entries(path, game.id if game else None), path)

    def paste(self, shown: Game | None, text: str | None = None) -> None:
        text = QGuiApplication.clipboard().text() if text is None else text
        with self._settling_doubt(partial(self.paste, text=text)):
            self._take(reading.pasted(text, shown))

    def _take(self, entries: Iterator[Entry], path: str | None = None) -> None:
        def sit(match: Match) -> None:
            self._sit(self._context.factory.from_file(match, path))

        first, everything = reading.first_and_all(entries)
        if everything:
            title = files.printable(Path(path).name) if path else _("Pasted Games")
            Archive(self._window, title, everything, sit).open()
        else:
            sit(first.replay())

    @contextmanager
    def _settling_doubt(self, again: Callable[[Game], None]) -> Iterator[None]:
        with self._context.noticing_errors():
            try:
                yield
            except DoubtError as doubt:
                answers = {game.name: partial(again, game) for game in doubt.games}
                Which(self._window, _("Which game is this?"), answers).open()

    # Going out.

    def export(self, intent: Intent, session: Session) -> None:
        with self._context.noticing_errors():
            match intent:
                case Intent.SAVE:
                    file_dialogs.save(self._window, self._context, session.record, partial(_saved, session))
                case Intent.COPY_GAME:
                    QGuiApplication.clipboard().setText(exports.as_text(session.record()))
                    session.tell(_("The game is copied"))
                case Intent.COPY_POSITION:
                    QGuiApplication.clipboard().setText(session.match.position)
                    session.tell(_("The position is copied"))
                case Intent.SAVE_PICTURE:
                    self._save_picture(session)

    def _save_picture(self, session: Session) -> None:
        game = session.game
        assert isinstance(game, GridGame)
        cells = game.cells(session.match.state)

        def write(path: str) -> None:
            with self._context.noticing_errors():
                snapshot.save(path, game, self._context.skin(game), cells, session.view.turned)
                _saved(session, path)

        file_dialogs.choose_to_save(self._window, _("Save the Board"), game.id, snapshot.TYPES, write)


def _saved(session: Session, path: str) -> None:
    session.tell(_("Saved as {path}").format(path=files.shown(path)))
