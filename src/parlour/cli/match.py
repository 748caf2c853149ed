"""`parlour match`."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing
from typing import Annotated

import typer

from parlour.cli.arguments import AsJson, GameName, Options, PresetName, Seed, print_json, read_options
from parlour.core import files
from parlour.core.errors import FileError, OptionError
from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.match import Match
from parlour.core.options import Number, whole_number
from parlour.core.registry import find_game
from parlour.engines.external import ExternalEngine
from parlour.engines.tournament import Player, Tally, Varied, listed_openings, random_openings, tournament
from parlour.search.computer import Computer
from parlour.search.levels import STRONGEST

_GAMES = Number(_("Games"), 20, 1, 1_000_000).named("games")
_PLIES = Number(_("Plies"), 4, 0, 100).named("plies")
_DEPTH = Number(_("Depth"), 8, 1, 60).named("depth")
_TIMEOUT = Number(_("Timeout"), 60, 1, 86_400).named("timeout")
_LARGEST_FILE = 16 * files.MEGABYTE
_PLAYER = _("A level from 1 to 8, or the command line of an engine.")


def match(
    name: GameName,
    first: Annotated[str, typer.Argument(metavar="A", help=_PLAYER)],
    second: Annotated[str, typer.Argument(metavar="B", help=_PLAYER)],
    games: Annotated[int, typer.Option("--games", metavar="N", help=_("How many games."))] = 20,
    option: Options = None,
    preset: PresetName = None,
    openings: Annotated[
        str | None, typer.Option("--openings", metavar="FILE", help=_("Moves or a position on each line."))
    ] = None,
    plies: Annotated[int, typer.Option("--plies", metavar="N", help=_("Or so many random moves."))] = 4,
    seed: Seed = None,
    seconds: Annotated[
        float,
        typer.Option(
            "--seconds",
            metavar="S",
            help=_("Level 8's time a move, and an engine's if its protocol sets one."),
        ),
    ] = 1.0,
    threads: Annotated[int, typer.Option("--threads", metavar="N", help=_("Level 8's threads."))] = 1,
    depth: Annotated[
        int, typer.Option("--depth", metavar="N", help=_("For an engine whose protocol sets a depth."))
    ] = 8,
    timeout: Annotated[
        int, typer.Option("--timeout", metavar="S", help=_("How long an engine may take to answer."))
    ] = 60,
    as_json: AsJson = False,
) -> None:
    game = find_game(name)
    game = game.with_options(preset, **read_options(game, option))
    if len(game.seats) != 2:
        raise OptionError(_("A match needs a game for two players, not {game}").format(game=game.name))
    games, depth, timeout = _GAMES.read(games), _DEPTH.read(depth), _TIMEOUT.read(timeout)
    master = Computer(STRONGEST, seconds, threads, seed)
    seed = master.seed
    starts = _openings(game, openings, _PLIES.read(plies), seed, games)
    score = Tally()
    with ExitStack() as stack:

        def player(given: str, place: int) -> Player:
            if whole_number(given) is None:
                return stack.enter_context(
                    closing(ExternalEngine(game, given, depth, timeout, master.seconds))
                )
            level = int(given)
            return Varied(master if level == STRONGEST else Computer(level), f"{seed} {place}")

        scores = tournament(player(first, 0), player(second, 1), starts, games)
        try:
            for score in _with_progress(scores, games):  # noqa: B007 - the last one is wanted
                pass
        finally:  # the games that were finished still count after a fault or Ctrl-C
            if score.games:
                _report(first, second, score, as_json)


def _openings(game: Game, path: str | None, plies: int, seed: int, games: int) -> Iterator[Match]:
    if path is None:
        return random_openings(game, plies, seed)
    try:
        return listed_openings(game, files.read_text(path, _LARGEST_FILE), (games + 1) // 2)
    except FileError as error:
        message = _("Cannot open {path}: {cause}")
        raise FileError(message.format(path=files.shown(path), cause=error)) from None


def _with_progress(scores: Iterator[Tally], games: int) -> Iterator[Tally]:
    if not (sys.stderr and sys.stderr.isatty()):
        yield from scores
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), "{task.description}"
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=2) as progress:
        task = progress.add_task("", total=games)
        for score in scores:
            progress.update(task, advance=1, description=f"+{score.wins} ={score.draws} -{score.losses}")
            yield score


def _report(first: str, second: str, score: Tally, as_json: bool) -> None:
    if as_json:
        print_json(
            {"games": score.games, **score._asdict(), "score": score.share, "interval": score.interval}
        )
        return
    names = [
        files.one_line(given) if whole_number(given) is None else _("Level {level}").format(level=int(given))
        for given in (first, second)
    ]
    print(_("{first} against {second}: {score}").format(first=names[0], second=names[1], score=score))
