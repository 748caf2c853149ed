"""`parlour games`."""

from typing import Annotated, Any

import typer

from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.options import Value
from parlour.core.registry import catalogue, find_game
from parlour.text.columns import in_columns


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


def _details(game: Game[Any]) -> list[str]:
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
