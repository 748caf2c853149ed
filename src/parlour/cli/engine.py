"""`parlour engine`."""

from itertools import chain
from typing import Annotated

import typer

from parlour.cli.arguments import GameName, Options, PresetName, Seed, read_options
from parlour.core.errors import ParlourError
from parlour.core.language import _
from parlour.core.registry import find_game
from parlour.engines.commands import commands, input_lines
from parlour.search.computer import Computer
from parlour.search.levels import STRONGEST
from parlour.search.protocol import dialects
from parlour.text.terminal import warn


def engine(
    name: GameName,
    protocol: Annotated[
        str | None, typer.Option("--protocol", metavar="NAME", help=_("By default, the first line decides."))
    ] = None,
    level: Annotated[int, typer.Option("--level", metavar="N", help=_("From 1 to 8."))] = STRONGEST,
    seconds: Annotated[
        float | None, typer.Option("--seconds", metavar="S", help=_("The most that a move may take."))
    ] = None,
    threads: Annotated[int, typer.Option("--threads", metavar="N", help=_("How many threads think."))] = 1,
    option: Options = None,
    preset: PresetName = None,
    seed: Seed = None,
) -> None:
    game = find_game(name)
    game = game.with_options(preset, **read_options(game, option))
    servants = [dialect.servant for dialect in dialects(game, protocol).values()]
    computer, lines = Computer(level, seconds, threads, seed), input_lines()
    first = next(lines, "")
    servant = next((each for each in servants if each.is_meant(first)), servants[0])(game, computer)
    for order in commands(chain([first], lines), servant.is_stop):
        servant.stop = order.stop
        try:
            for answer in servant.hear(order.text):
                print(answer, flush=True)
        except ParlourError as error:
            warn(error)
        if servant.is_done:
            break
