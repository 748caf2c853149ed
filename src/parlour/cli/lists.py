"""`parlour games` and `parlour library`."""

from contextlib import closing
from datetime import datetime
from typing import Annotated

import typer

from parlour.cli.arguments import AsJson, print_json
from parlour.core import files
from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.options import Value
from parlour.core.registry import catalogue, find_game
from parlour.storage import profiles
from parlour.storage.library import Entry, Library, names_of
from parlour.text.terminal import in_columns, warn


def games(
    name: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help=_("Show this game's options and presets."))
    ] = None,
) -> None:
    if name is None:
        lines = in_columns([(game.id, game.name, game.summary) for game in catalogue().values()])
    else:
        lines = _details(find_game(name))
    print(*lines, sep="\n")


def _details(game: Game) -> list[str]:
    options = [
        (f"  {_setting(name, game.options[name])}", option.label, option.allowed)
        for name, option in game.declared_options().items()
    ]
    presets = [
        (f"  {name}", preset.label, " ".join(_setting(*pair) for pair in preset.options.items()))
        for name, preset in game.presets.items()
    ]
    lines = [f"{game.name}: {game.summary}", _("Seats: {names}").format(names=", ".join(game.seats))]
    if options:
        lines += "", _("Options, with their defaults:"), *in_columns(options)
    if presets:
        lines += "", _("Presets:"), *in_columns(presets)
    return lines


def _setting(name: str, value: Value) -> str:
    return f"{name}={str(value).lower() if isinstance(value, bool) else value}"


def library(as_json: AsJson = False) -> None:
    with closing(Library(profiles.folder_of(profiles.current()), warn)) as stored:
        entries = stored.entries()
    if as_json:
        print_json([_as_object(entry) for entry in entries])
    elif entries := [entry for entry in entries if entry.has_begun]:
        heading = _("Game"), _("Last played"), _("Players"), _("Moves"), _("Score"), _("Result")
        print(*in_columns([heading, *map(_as_row, entries)]), sep="\n")
    else:
        print(_("No game has been played yet"))


def _as_object(entry: Entry) -> dict[str, object]:
    return entry._asdict() | {
        "updated": _when(entry).isoformat(timespec="seconds"),
        "finished": bool(entry.finished),
        "daily": entry.daily or None,
        "result": entry.result or None,
    }


def _as_row(entry: Entry) -> list[str]:
    state = entry.result or (_("finished") if entry.finished else _("unfinished"))
    players = " – ".join(name or "?" for name in names_of(entry.players, entry.seats))
    score = "" if entry.score is None else entry.score
    cells = entry.game, f"{_when(entry):%Y-%m-%d %H:%M}", players, entry.moves, score, state
    return [files.one_line(str(cell)) for cell in cells]


def _when(entry: Entry) -> datetime:
    return datetime.fromtimestamp(entry.updated).astimezone()
