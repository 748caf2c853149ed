"""The arguments that pick a game out of a file."""

from collections.abc import Iterator
from typing import Annotated

import typer

from parlour.core import files
from parlour.core.errors import OptionError
from parlour.core.language import _
from parlour.core.match import Match
from parlour.formats import saves
from parlour.formats.reading import Entry, entries, first_and_all
from parlour.text.terminal import warn

GameFile = Annotated[str, typer.Argument(metavar="FILE", help=_("A saved game, in any format."))]
WhichGame = Annotated[
    str | None,
    typer.Option("--game", metavar="GAME", help=_("Which game the file holds, if that is in doubt.")),
]
WhichNumber = Annotated[
    int | None, typer.Option("--number", metavar="N", min=1, help=_("Only the file's Nth game."))
]


def chosen_entries(file: str, game: str | None, number: int | None) -> Iterator[Entry]:
    listed = entries(saves.located(file), game)
    if number is None:
        return listed
    for entry in listed:
        if entry.number == number:
            return iter([entry])
    message = _("There is no game {number}: choose from 1 to {last}")
    raise OptionError(message.format(number=number, last=entry.number))


def chosen_match(file: str, game: str | None, number: int | None) -> Match:
    """The first, unless `number` says otherwise. Others are never passed over in silence."""
    first, everything = first_and_all(chosen_entries(file, game, number))
    match = first.replay()
    if everything:
        message = _("{path} has several games, and this is the first: choose another with --number")
        warn(message.format(path=files.shown(file)))
    return match
