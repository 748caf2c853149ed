"""The arguments that several commands take."""

import json
from typing import Annotated, Any

import typer

from parlour.core.errors import OptionError, quote
from parlour.core.game import Game
from parlour.core.language import _

GameName = Annotated[str, typer.Argument(metavar="GAME", help=_("A game, as `parlour games` lists it."))]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", "-o", metavar="NAME=VALUE", help=_("An option; see `parlour games GAME`.")),
]
PresetName = Annotated[
    str | None, typer.Option("--preset", metavar="NAME", help=_("A named set of options."))
]
Position = Annotated[str | None, typer.Option("--position", metavar="TEXT", help=_("Start from a position."))]
Seed = Annotated[
    int | None, typer.Option("--seed", metavar="N", help=_("The same seed gives the same deal."))
]
Name = Annotated[
    str | None, typer.Option("--name", metavar="NAME", help=_("What the others at a network table call you."))
]
InText = Annotated[bool, typer.Option("--text", help=_("Play in the terminal, or on a pipe."))]
AsJson = Annotated[bool, typer.Option("--json", help=_("Print JSON."))]


def read_options(game: Game[Any], pairs: list[str] | None) -> dict[str, Any]:
    """The options that `-o` gives, checked and in their own types."""
    declared, options = game.declared_options(), {}
    for pair in pairs or ():
        name, equals, value = pair.partition("=")
        if not equals:
            raise OptionError(_("Write an option as NAME=VALUE, not {given}").format(given=quote(pair)))
        name = name.strip().lower()
        if name not in declared:
            game.with_options(None, **{name: value})  # which refuses it, and lists those that there are
        options[name] = declared[name].read(value)
    return options


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))  # in ASCII, so that it is the same on any terminal
