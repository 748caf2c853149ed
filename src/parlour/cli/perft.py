"""`parlour perft`."""

from typing import Annotated

import typer

from parlour.cli.arguments import GameName, Options, Position, PresetName, Seed, read_options
from parlour.core.language import _
from parlour.core.registry import find_game, new
from parlour.search.perft import perft as count


def perft(
    name: GameName,
    depth: Annotated[int, typer.Argument(metavar="DEPTH", help=_("How many moves; a pass is one."))],
    option: Options = None,
    preset: PresetName = None,
    position: Position = None,
    seed: Seed = 0,
) -> None:
    game = find_game(name)
    print(count(new(game.id, preset, seed, position, **read_options(game, option)), depth))
