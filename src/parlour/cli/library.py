"""`parlour library`."""

from contextlib import closing
from datetime import datetime

from parlour.cli.arguments import AsJson, print_json
from parlour.core import files, folders
from parlour.core.language import _
from parlour.storage.library import Entry, Library
from parlour.text.columns import in_columns
from parlour.text.terminal import warn


def library(as_json: AsJson = False) -> None:
    with closing(Library(folders.home(), warn)) as stored:
        entries = stored.entries()
    if as_json:
        print_json([_as_object(entry) for entry in entries])
    elif entries:
        heading = _("Game"), _("Last played"), _("Seats"), _("Moves"), _("Score"), _("State")
        print(*in_columns([heading, *map(_as_row, entries)]), sep="\n")
    else:
        print(_("No game has been played yet"))


def _as_object(entry: Entry) -> dict[str, object]:
    return entry._asdict() | {
        "updated": _when(entry).isoformat(timespec="seconds"),
        "finished": bool(entry.finished),
        "daily": entry.daily or None,
    }


def _as_row(entry: Entry) -> list[str]:
    state = _("finished") if entry.finished else _("unfinished")
    score = "" if entry.score is None else entry.score
    cells = entry.game, f"{_when(entry):%Y-%m-%d %H:%M}", entry.seats, entry.moves, score, state
    return [files.one_line(str(cell)) for cell in cells]


def _when(entry: Entry) -> datetime:
    return datetime.fromtimestamp(entry.updated).astimezone()
