"""Every sprite is a file in art/."""

from pathlib import Path
from xml.etree import ElementTree

from parlour.core import files
from parlour.core.errors import FileError
from parlour.core.language import _
from parlour.games.rock_paper_scissors.throws import THROWS

_FOLDER = Path(__file__).with_name("art")
_MOODS = ("calm", "keen", "happy", "sad", "surprised")
_NAMES = (
    *("stage", "podium-red", "podium-blue", "burst", "crown", "ready", "unknown"),
    *("button", "button-hinted", "wide-button", "keycap"),
    *("first-person", "second-person", "robot"),
    *(f"{kind}-{mood}" for kind in ("person", "robot") for mood in _MOODS),
    *THROWS.values(),
)


def artwork() -> dict[str, str]:
    return {name: _read(name) for name in _NAMES}


def _read(name: str) -> str:
    path = _FOLDER / f"{name}.svg"
    try:
        drawing = files.read_text(path, files.MEGABYTE)
        ElementTree.fromstring(drawing)
    except (FileError, ElementTree.ParseError) as error:
        message = _("Cannot load the picture {path}: {cause}")
        raise FileError(message.format(path=files.shown(path), cause=error)) from error
    return drawing
