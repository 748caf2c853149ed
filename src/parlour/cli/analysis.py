"""`parlour analyse`, `parlour review` and `parlour perft`."""

from collections import Counter
from typing import Annotated

import typer
from msgspec.structs import asdict

from parlour.analysis.review import SECONDS, VERDICTS, Judgement, better_move, reviewing, turning_point
from parlour.cli.arguments import (
    AsJson,
    GameFile,
    GameName,
    Options,
    Position,
    PresetName,
    Seed,
    WhichGame,
    WhichNumber,
    chosen_match,
    print_json,
    read_options,
)
from parlour.core.errors import MoveError
from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.registry import find_game, new
from parlour.search import computer
from parlour.search.perft import perft as count
from parlour.text.terminal import in_columns


def analyse(
    file: GameFile,
    seconds: Annotated[float, typer.Option("--seconds", metavar="S", help=_("How long to think."))] = 1.0,
    solve: Annotated[bool, typer.Option("--solve", help=_("Think until nothing is left to learn."))] = False,
    threads: Annotated[int, typer.Option("--threads", metavar="N", help=_("How many threads think."))] = 1,
    game: WhichGame = None,
    number: WhichNumber = None,
    as_json: AsJson = False,
) -> None:
    match = chosen_match(file, game, number)
    if match.outcome:
        raise MoveError(
            _("The game is over, so there is no move to find: parlour review judges those played")
        )
    seat = match.to_move[0]
    found = computer.analyse(match, None if solve else seconds, threads, seat=seat)
    if as_json:
        print_json({"seat": seat, **asdict(found)})
        return
    value = _("{value:.10g} (exact)") if found.exact else _("{value:.10g} (estimate)")
    rows = [
        (_("To move"), match.game.seats[seat]),
        (_("Best move"), found.move),
        (_("Value"), value.format(value=round(found.value, 1))),
        (_("Line"), " ".join(found.line)),
        (_("Depth"), str(found.depth)),
        (_("Nodes"), str(found.nodes)),
    ]
    print(*in_columns(rows), sep="\n")


_LONGEST_LINE = 8


def review(
    file: GameFile,
    seconds: Annotated[
        float, typer.Option("--seconds", metavar="S", help=_("How long to think about each move."))
    ] = SECONDS,
    game: WhichGame = None,
    number: WhichNumber = None,
    as_json: AsJson = False,
) -> None:
    match = chosen_match(file, game, number)
    coming = reviewing(match, seconds)
    if as_json:
        judgements = list(coming)
        turning = turning_point(match.game, judgements)
        print_json([asdict(each) | {"turning_point": each is turning} for each in judgements])
        return
    judgements, widest = [], max(map(len, match.moves), default=0)
    for judgement in coming:
        judgements.append(judgement)
        print(_row(match.game, judgement, widest), flush=True)
    print(*_summary(match.game, judgements), sep="\n")


def _row(game: Game, judgement: Judgement, widest: int) -> str:
    side = game.seats[judgement.seat].ljust(max(map(len, game.seats)))
    verdict = VERDICTS[judgement.verdict].ljust(max(map(len, VERDICTS.values())))
    advantage = f"{judgement.advantage:+6.2f}" if len(game.seats) > 1 else f"{judgement.advantage:6.0f}"
    row = f"{judgement.number:3}  {side}  {judgement.move:{widest}}  {advantage}  {verdict}"
    if judgement.verdict == "best":
        return row.rstrip()
    loss = _("Loses {loss:.0f} exactly.") if judgement.exact else _("Loses about {loss:.0f}.")
    line = _("Line: {moves}").format(moves=" ".join(judgement.line[:_LONGEST_LINE]))
    return f"{row}  {loss.format(loss=judgement.loss)} {better_move(judgement)} {line}"


def _summary(game: Game, judgements: list[Judgement]) -> list[str]:
    if not judgements:
        return [_("There are no moves to review.")]
    counts = Counter((judgement.seat, judgement.verdict) for judgement in judgements)
    rows = [
        (side, *(str(counts[seat, verdict]) for verdict in VERDICTS)) for seat, side in enumerate(game.seats)
    ]
    ending = _("No move turned the game.")
    if turning := turning_point(game, judgements):
        ending = _("The turning point was move {number}, {move}. {better}").format(
            number=turning.number, move=turning.move, better=better_move(turning)
        )
    return ["", *in_columns([("", *VERDICTS.values()), *rows]), "", ending]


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
