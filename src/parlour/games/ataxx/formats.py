"""The files that Ataxx engines and their tournament managers write."""

from typing import Any

from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.match import Match
from parlour.core.turns import Turn
from parlour.formats.notation import DASH, Notation
from parlour.formats.plain import Plain
from parlour.formats.tagged import Tagged
from parlour.games.ataxx.rules import Ataxx


class _Notation(Notation):
    kind = Ataxx
    # Two clones side by side would look like one jump, so moves must stand apart.
    move = rf"(?<![a-z0-9])(?:[a-z][0-9]{{1,2}}(?:{DASH}?[a-z][0-9]{{1,2}})?|pass|0000)(?![a-z0-9])"
    position = (
        r"[-xo0-9]{1,60}(?:/[-xo0-9]{1,60}){3,60}(?:\s+[a-z](?![a-z0-9]))?"
        r"(?: +(?!0000\b)[0-9]{1,12}(?![-/.0-9])){0,2}"
    )
    layout = "gaps"

    def write_move(self, game: Game[Any], turn: Turn) -> str:
        return "0000" if turn.move == "pass" else turn.move

    def needs_position(self, match: Match, plain: Game[Any]) -> bool:
        """Other programs learn the size from nothing else."""
        return super().needs_position(match, self.rules()) or plain != self.rules()


_NOTATION = _Notation()
_PLAIN = Plain(_NOTATION)

FORMATS = (
    _PLAIN.moves_format(_("Move list")),
    Tagged(_NOTATION).format("PGN", ".pgn"),
    _PLAIN.position_format(_("FEN position"), ".fen"),
)
