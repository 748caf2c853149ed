"""Games as strings of columns, `4453`, as solvers and their test sets write them."""

import re
from typing import Any

from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.match import Match
from parlour.formats.notation import Notation
from parlour.formats.plain import Plain
from parlour.formats.record import Record
from parlour.games.four_in_a_row.rules import FourInARow

_WIDEST_WITH_ONE_DIGIT = 9
# One word of moves and a value. `4 3` and `44 53` are only moves, but `4453 3` and `4 -3` are not.
_VALUED = re.compile(r"([0-9]{3,})\s+([-+]?[12]?[0-9])|([0-9]+)\s+([-+][12]?[0-9]|0)")


class _Notation(Notation):
    kind = FourInARow
    move = "[0-9]"
    position = r"[.xo]{4,30}(?:/[.xo]{1,30}){1,30}(?: [xo]\b)?"

    def move_pattern(self, game: Game[Any]) -> str:
        return "[0-9]+" if _is_wide(game) else self.move

    def bare_moves(self, line: str, record: Record) -> str:
        if line.removesuffix(".").isdigit():  # with a full stop, it would pass for a move's number
            return line.removesuffix(".")
        if record.tags["Options"] or record.position or not (found := _VALUED.fullmatch(line)):
            return line
        moves, record.tags["Value"] = filter(None, found.groups())
        return moves

    def joined(self, match: Match) -> str:
        return (" " if _is_wide(match.game) else "").join(match.moves)


def _is_wide(game: Game[Any]) -> bool:
    return int(game.options["width"]) > _WIDEST_WITH_ONE_DIGIT


FORMATS = (Plain(_Notation()).moves_format(_("Column string")),)
