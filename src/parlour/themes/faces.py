"""Square pictures of who is playing: robots for the computer, and animals for the players."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from parlour.core.files import read_svg
from parlour.core.language import _

#: The faces that a player may choose: their names, by id.
AVATARS: Mapping[str, str] = {
    "fox": _("Fox"),
    "cat": _("Cat"),
    "dog": _("Dog"),
    "rabbit": _("Rabbit"),
    "bear": _("Bear"),
    "panda": _("Panda"),
    "owl": _("Owl"),
    "frog": _("Frog"),
    "penguin": _("Penguin"),
    "lion": _("Lion"),
    "pig": _("Pig"),
    "elephant": _("Elephant"),
}


@cache
def face(name: str) -> str:
    """The SVG of an avatar, of `level-1` to `level-8`, or of `matched`, the computer that suits the player.

    Raises `FileError` if there is no such face.
    """
    return read_svg(Path(__file__).parent / "faces" / f"{name}.svg")
