"""Every sentence that a player reads passes through `_`, so that it can be translated."""

import gettext
from pathlib import Path

_catalogue = gettext.translation("parlour", Path(__file__).parent.parent / "locale", fallback=True)

_ = _catalogue.gettext
ngettext = _catalogue.ngettext
