"""`parlour engine`."""

import sys
from collections.abc import Iterator
from itertools import chain
from typing import Annotated

import typer

from parlour.ai.computer import Computer
from parlour.ai.levels import STRONGEST
from parlour.ai.protocol import dialects
from parlour.cli.arguments import GameName, Options, PresetName, Seed, read_options
from parlour.core.errors import OptionError, ParlourError
from parlour.core.language import _
from parlour.core.registry import find_game
from parlour.text.terminal import warn

_LONGEST_LINE = 2**16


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
    computer, lines = Computer(level, seconds, threads, seed), _lines()
    first = next(lines, "")
    servant = next((each for each in servants if each.is_meant(first)), servants[0])(game, computer)
    for line in chain([first], lines):
        try:
            for answer in servant.hear(line):
                print(answer, flush=True)
        except ParlourError as error:
            warn(error)
        if servant.is_done:
            break


def _lines() -> Iterator[str]:
    while sys.stdin and (line := sys.stdin.buffer.readline(_LONGEST_LINE + 1)):
        if len(line) > _LONGEST_LINE:
            raise OptionError(_("A line may have {count:,} bytes at most").format(count=_LONGEST_LINE))
        if text := line.decode("utf-8-sig", errors="replace").strip():
            yield text
