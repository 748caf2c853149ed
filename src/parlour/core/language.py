"""Every sentence that a player reads passes through `_`, so that it can be translated."""

import gettext
import os
from pathlib import Path

_folder = os.environ.get("PARLOUR_LOCALES") or Path(__file__).parent.parent / "locale"
_catalogue = gettext.translation("parlour", _folder, fallback=True)

_ = _catalogue.gettext
ngettext = _catalogue.ngettext
