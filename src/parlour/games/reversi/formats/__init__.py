"""The files that Reversi players have."""

from parlour.core.language import _
from parlour.formats.plain import Plain
from parlour.formats.registry import Format
from parlour.formats.tagged import Tagged
from parlour.games.reversi.formats import ggf, wthor
from parlour.games.reversi.formats.notation import NOTATION

_PLAIN = Plain(NOTATION)

FORMATS = (
    _PLAIN.moves_format(_("Transcript")),
    Tagged(NOTATION).format("PGN", ".pgn"),
    Format("GGF", ".ggf", ggf, ggf.write),
    _PLAIN.position_format(_("OBF position"), ".obf", ";"),
    Format("WTHOR", ".wtb", wthor),
)
