"""Open and Save. Neither stops the game behind it."""

from collections.abc import Callable
from datetime import date

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from parlour.core import saves
from parlour.core.language import _
from parlour.core.match import Match
from parlour.desktop.shell import Shell


def _dialog(parent: QWidget, title: str) -> QFileDialog:
    dialog = QFileDialog(parent, title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setNameFilters([_("Parlour games") + f" (*{saves.SUFFIX})", _("All files") + " (*)"])
    return dialog


def choose_to_open(parent: QWidget, then: Callable[[str], None]) -> None:
    dialog = _dialog(parent, _("Open a Game"))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(then)
    dialog.open()


def save(
    parent: QWidget, shell: Shell, match: Match, then: Callable[[str], None] = lambda _path: None
) -> None:
    def write(path: str) -> None:
        with shell.noticing_errors():
            match.save(path)
            then(path)

    dialog = _dialog(parent, _("Save the Game"))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(saves.SUFFIX)
    dialog.selectFile(f"{match.game.id}-{date.today()}{saves.SUFFIX}")
    dialog.fileSelected.connect(write)
    dialog.open()
