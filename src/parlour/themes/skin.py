"""A board theme and a piece theme in the player's colours, as finished SVG."""

from collections.abc import Mapping
from functools import cache
from html import escape
from pathlib import Path
from string import Template

from msgspec import Struct

from parlour.core.board import Colour, Piece
from parlour.core.files import read_svg
from parlour.themes import colours
from parlour.themes.theme import BoardColours, Description, Theme, read_description

_COMMON = Path(__file__).parent / "common"
_NO_EMBLEM = "M0 0"  # Qt complains of an empty path


@cache
def _usual() -> Description:
    return read_description(_COMMON / "pieces.toml")


@cache
def _common_picture(name: str) -> str:
    return read_svg(_COMMON / f"{name}.svg")


class Skin(Struct, frozen=True):
    board: Theme
    pieces: Theme
    dark: bool = False
    #: The player's own colours, for "background", "foreground" or a piece's colour.
    paints: Mapping[str, str] = {}

    @property
    def background(self) -> str:
        return self.paints.get("background") or self._board_colours.background

    @property
    def foreground(self) -> str:
        return self.paints.get("foreground") or self._board_colours.foreground

    @property
    def frame(self) -> str:
        return self._board_colours.frame or self.background

    @property
    def _board_colours(self) -> BoardColours:
        return (self.dark and self.board.described.dark) or self.board.described.light

    def board_picture(self, name: str) -> str | None:
        """The theme's surface, cell or odd cell, if it has one."""
        svg = self.board.pictures.get(name)
        return svg and self._in_board_colours(svg)

    def colour(self, colour: Colour) -> str:
        themed = self.pieces.described.colours.get(colour) or _usual().colours[colour]
        return self.paints.get(colour) or themed

    def piece_pictures(self, piece: Piece) -> list[str]:
        """The layers of a piece, from the bottom."""
        if piece.colour is None:
            return [self._in_board_colours(_common_picture("hole"))]
        pictures, colour = self.pieces.pictures, self.colour(piece.colour)
        tones = colours.tones(colour) | {"outline": self._outline(colour)}
        emblem = escape({**_usual().emblems, **self.pieces.described.emblems}[piece.colour] or _NO_EMBLEM)
        body = Template(pictures.get(piece.colour) or pictures["piece"])
        if not piece.crowned:
            return [body.safe_substitute(tones, emblem=emblem)]
        crown = Template(pictures.get("crown") or _common_picture("crown"))
        return [body.safe_substitute(tones, emblem=_NO_EMBLEM), crown.safe_substitute(tones, emblem=emblem)]

    def _outline(self, colour: str) -> str:
        """Pale, for a piece that would be lost on the dark scheme's cards and boards."""
        is_lost = self.dark and colours.luminance(colour) < 0.1
        return colours.mix(colour, colours.WHITE, 0.62) if is_lost else "none"

    def _in_board_colours(self, svg: str) -> str:
        names = {"background": self.background, "foreground": self.foreground}
        return Template(svg).safe_substitute(colours.tones(self.background), **names)
