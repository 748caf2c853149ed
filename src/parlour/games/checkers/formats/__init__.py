"""The files that Checkers players have."""

from parlour.core.language import _
from parlour.formats.plain import Plain
from parlour.formats.registry import Format
from parlour.games.checkers.formats.pdn import NOTATION, PDN

FORMATS = (Format("PDN", ".pdn", PDN, PDN.write), Format(_("FEN position"), ".fen", Plain(NOTATION)))
