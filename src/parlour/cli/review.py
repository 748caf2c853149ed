"""`parlour review`."""

from collections import Counter
from typing import Annotated, Any

import msgspec
import typer

from parlour.analysis.judgement import VERDICTS, Judgement, better_move, turning_point
from parlour.analysis.review import SECONDS, reviewing
from parlour.cli.arguments import AsJson, print_json
from parlour.cli.game_files import GameFile, WhichGame, WhichNumber, chosen_match
from parlour.core.game import Game
from parlour.core.language import _
from parlour.text.columns import in_columns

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
        print_json(
            [{**msgspec.structs.asdict(each), "turning_point": each is turning} for each in judgements]
        )
        return
    judgements, widest = [], max(map(len, match.moves), default=0)
    for judgement in coming:
        judgements.append(judgement)
        print(_row(match.game, judgement, widest), flush=True)
    print(*_summary(match.game, judgements), sep="\n")


def _row(game: Game[Any], judgement: Judgement, widest: int) -> str:
    side = game.seats[judgement.seat].ljust(max(map(len, game.seats)))
    verdict = VERDICTS[judgement.verdict].ljust(max(map(len, VERDICTS.values())))
    advantage = f"{judgement.advantage:+6.2f}" if len(game.seats) > 1 else f"{judgement.advantage:6.0f}"
    row = f"{judgement.number:3}  {side}  {judgement.move:{widest}}  {advantage}  {verdict}"
    if judgement.verdict == "best":
        return row.rstrip()
    loss = _("Loses {loss:.0f} exactly.") if judgement.exact else _("Loses about {loss:.0f}.")
    line = _("Line: {moves}").format(moves=" ".join(judgement.line[:_LONGEST_LINE]))
    return f"{row}  {loss.format(loss=judgement.loss)} {better_move(judgement)} {line}"


def _summary(game: Game[Any], judgements: list[Judgement]) -> list[str]:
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
