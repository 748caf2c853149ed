"""A game's page of help. It is plain text and positions, so every front end can show it and translate it."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from parlour.core.options import Value


class Diagram(Struct, frozen=True):
    """A picture that the real board draws: `position`, or else the start, after `moves`."""

    caption: str
    position: str | None = None
    moves: tuple[str, ...] = ()
    options: Mapping[str, Value] = {}
    #: The name of a cell whose piece is picked up, so that its targets show.
    picked: str = ""
    #: A move that the pointer is about to make.
    previewed: str = ""


class Help(Struct, frozen=True):
    """Each string is a paragraph. `controls` has only what is special to the game."""

    rules: Sequence[str | Diagram] = ()
    controls: Sequence[str] = ()
    tips: Sequence[str] = ()
