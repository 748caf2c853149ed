"""`parlour analyse`."""

from typing import Annotated

import msgspec
import typer

from parlour.cli.arguments import AsJson, print_json
from parlour.cli.game_files import GameFile, WhichGame, WhichNumber, chosen_match
from parlour.core.errors import MoveError
from parlour.core.language import _
from parlour.search import computer
from parlour.text.columns import in_columns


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
        print_json({"seat": seat, **msgspec.structs.asdict(found)})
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
