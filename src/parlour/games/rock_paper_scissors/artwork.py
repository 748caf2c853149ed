"""Every sprite is a file in art/."""

from pathlib import Path

from parlour.core.pictures import read_svg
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
    return {name: read_svg(_FOLDER / f"{name}.svg") for name in _NAMES}
