"""The board as a picture in a file: PNG, or SVG that is all lines and no pixels."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, QRectF, QSizeF
from PySide6.QtSvg import QSvgGenerator

from parlour.core import files
from parlour.core.errors import FileError
from parlour.core.grid_game import GridGame
from parlour.core.language import _
from parlour.desktop import drawing
from parlour.desktop.board import backdrop
from parlour.desktop.board.layout import Layout
from parlour.desktop.board.painter import BoardPainter
from parlour.desktop.board.picture import Picture
from parlour.themes.outfit import Outfit

SUFFIXES = (".png", ".svg")

_LONGEST_SIDE, _BORDERS, _PIXELS_TO_A_UNIT = 640, 76, 2
_LARGEST = 2**28


def save(path: str, game: GridGame[Any], outfit: Outfit, cells: bytes, turned: bool) -> None:
    """The suffix picks the format. Raises `FileError`."""
    suffix, grid = Path(path).suffix.lower(), game.grid
    if suffix not in SUFFIXES:
        message = _("Cannot save {path}: a picture's name must end in .png or .svg")
        raise FileError(message.format(path=files.shown(path)))
    side = _LONGEST_SIDE // max(grid.width, grid.height)
    size = QSizeF(side * grid.width + _BORDERS, side * grid.height + _BORDERS)
    buffer = QBuffer()
    (_write_png if suffix == ".png" else _write_svg)(buffer, size, game, outfit, cells, turned)
    try:
        files.write_atomically(path, bytes(buffer.data().data()), _LARGEST)
    except FileError as error:
        raise FileError(
            _("Cannot save {path}: {cause}").format(path=files.shown(path), cause=error)
        ) from error


def _write_png(
    buffer: QBuffer, size: QSizeF, game: GridGame[Any], outfit: Outfit, cells: bytes, turned: bool
) -> None:
    pixmap = drawing.blank(size, _PIXELS_TO_A_UNIT)
    board = BoardPainter(game, outfit, size, _PIXELS_TO_A_UNIT, labelled=True, turned=turned)
    with drawing.painting(pixmap) as painter:
        board.paint(painter, Picture(cells))
    pixmap.save(buffer, "PNG")


def _write_svg(
    buffer: QBuffer, size: QSizeF, game: GridGame[Any], outfit: Outfit, cells: bytes, turned: bool
) -> None:
    generator = QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setViewBox(QRectF(0, 0, size.width(), size.height()))
    generator.setTitle(game.name)
    generator.setDescription("")
    layout = Layout(game.grid, size, 1, labelled=game.look.coordinates, headroom=False, turned=turned)
    with drawing.painting(generator) as painter:
        backdrop.flat(painter, layout, game.look, outfit)
        for number, piece in enumerate(game.pieces, 1):
            places = [layout.rect(cell) for cell in game.grid.cells if cells[cell] == number]
            for layer in outfit.piece_pictures(piece):
                drawing.stamp(painter, layer, places, layout.scale)
