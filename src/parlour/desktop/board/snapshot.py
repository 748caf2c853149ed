"""The board as a picture in a file: PNG, or SVG that is all lines and no pixels."""

import re
from pathlib import Path
from xml.etree import ElementTree

from PySide6.QtCore import QBuffer, QRectF, QSizeF
from PySide6.QtSvg import QSvgGenerator

from parlour.core import files
from parlour.core.errors import FileError
from parlour.core.grid_game import GridGame
from parlour.core.language import _
from parlour.desktop import drawing
from parlour.desktop.board import backdrop
from parlour.desktop.board.layout import Layout
from parlour.desktop.board.painter import BoardPainter, Picture
from parlour.formats import exports
from parlour.formats.registry import FileType
from parlour.themes.skin import Skin

TYPES = FileType("PNG", ".png"), FileType("SVG", ".svg")

_LONGEST_SIDE, _BORDERS, _PIXELS_TO_A_UNIT = 640, 76, 2
_LARGEST = 2**28


def save(path: str, game: GridGame, skin: Skin, cells: bytes, turned: bool) -> None:
    """The suffix picks the format. Raises `FileError`."""
    suffix, grid = Path(path).suffix.lower(), game.grid
    side = _LONGEST_SIDE // max(grid.width, grid.height)
    size = QSizeF(side * grid.width + _BORDERS, side * grid.height + _BORDERS)
    with exports.saving(path):
        if not (draw := {".png": _png, ".svg": _svg}.get(suffix)):
            raise FileError(_("The name must end in .png or .svg"))
        files.write_atomically(path, draw(size, game, skin, cells, turned), _LARGEST)


def _png(size: QSizeF, game: GridGame, skin: Skin, cells: bytes, turned: bool) -> bytes:
    pixmap = drawing.blank(size, _PIXELS_TO_A_UNIT)
    board = BoardPainter(game, skin, size, _PIXELS_TO_A_UNIT, labelled=True, turned=turned)
    with drawing.painting(pixmap) as painter:
        board.paint(painter, Picture(cells))
    pixmap.save(buffer := QBuffer(), "PNG")
    return bytes(buffer.data().data())


def _svg(size: QSizeF, game: GridGame, skin: Skin, cells: bytes, turned: bool) -> bytes:
    generator = QSvgGenerator()
    generator.setOutputDevice(buffer := QBuffer())
    generator.setViewBox(QRectF(0, 0, size.width(), size.height()))
    generator.setTitle(game.name)
    generator.setDescription(game.summary)
    layout = Layout(game.grid, size, 1, labelled=game.look.coordinates, headroom=False, turned=turned)
    with drawing.painting(generator) as painter:
        backdrop.flat(painter, layout, game.look, skin)
    # Qt would turn the pieces' shaded outlines black, so they go in as their theme wrote them.
    parts = [bytes(buffer.data().data()).decode().rpartition("</svg>")[0]]
    for number, piece in enumerate(game.pieces, 1):
        places = [layout.rect(cell) for cell in game.grid.cells if cells[cell] == number]
        for layer, svg in enumerate(skin.piece_pictures(piece) if places else ()):
            parts.append(_definition(name := f"piece{number}-{layer}", svg, layout.side))
            parts += (f'<use xlink:href="#{name}" x="{place.x():g}" y="{place.y():g}"/>' for place in places)
    return "\n".join([*parts, "</svg>\n"]).encode()


def _definition(name: str, svg: str, side: float) -> str:
    """A picture as a group `side` wide, whose ids begin with `name` and so clash with no other's."""
    box = drawing.renderer(svg).viewBoxF()
    group = ElementTree.fromstring(re.sub(r"""(\sid=["']|url\(#|href=["']#)""", rf"\1{name}-", svg))
    for element in group.iter():
        element.tag = element.tag.removeprefix("{http://www.w3.org/2000/svg}")
    fit = f"scale({side / box.width():g} {side / box.height():g}) translate({-box.x():g} {-box.y():g})"
    style = {key: value for key, value in group.items() if key not in ("viewBox", "width", "height")}
    group.tag, group.attrib = "g", style | {"id": name, "transform": fit}
    return f"<defs>{ElementTree.tostring(group, 'unicode')}</defs>"
