"""Open and Save. Neither stops the game behind it."""

from collections.abc import Callable, Sequence
from datetime import date

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from parlour.core import formats
from parlour.core.formats import FileType
from parlour.core.language import _
from parlour.core.match import Match
from parlour.desktop.shell import Shell


def _dialog(parent: QWidget, title: str, filters: Sequence[str], then: Callable[[str], None]) -> QFileDialog:
    dialog = QFileDialog(parent, title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setNameFilters(filters)
    dialog.fileSelected.connect(then)
    return dialog


def choose_to_open(parent: QWidget, then: Callable[[str], None]) -> None:
    patterns = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in formats.readable_suffixes())
    dialog = _dialog(parent, _("Open a Game"), [f"{_('Games')} ({patterns})", f"{_('All files')} (*)"], then)
    dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def choose_to_save(
    parent: QWidget, title: str, stem: str, types: Sequence[FileType], then: Callable[[str], None]
) -> None:
    """The name's suffix follows the type that is chosen, and is the first type's to begin with."""
    suffixes = {f"{each.name} (*{each.suffix})": each.suffix for each in types}
    dialog = _dialog(parent, title, list(suffixes), then)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(types[0].suffix)
    dialog.selectFile(f"{stem}-{date.today()}{types[0].suffix}")
    dialog.filterSelected.connect(
        lambda chosen: dialog.setDefaultSuffix(suffixes.get(chosen, types[0].suffix))
    )
    dialog.open()


def save(
    parent: QWidget,
    shell: Shell,
    record: Callable[[], Match],
    then: Callable[[str], None] = lambda _path: None,
) -> None:
    """`record` gives the match, which may go on while a name is chosen."""

    def write(path: str) -> None:
        with shell.noticing_errors():
            if losses := shell.house.save(record(), path):
                shell.notice(" ".join([_("That format cannot hold everything."), *losses]))
            then(path)

    game = record().game
    choose_to_save(parent, _("Save the Game"), game.id, formats.writable(game), write)
