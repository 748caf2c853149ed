from itertools import combinations, product
from typing import get_args

import pytest
from PySide6.QtCore import QRect, QSizeF
from PySide6.QtGui import QColor, QImage

import parlour
from parlour.core.board import Colour
from parlour.desktop import drawing, schemes
from parlour.desktop.board.painter import BoardPainter, Picture
from parlour.themes.colours import luminance
from parlour.themes.skin import Skin
from parlour.themes.theme import Themes

BOARDS = ["blue", "felt", "grid", "plain", "shaded", "wood"]
PIECES = ["counters", "discs", "gems", "marbles", "tiles"]
SQUARE = '<svg viewBox="0 0 10 10"><rect width="10" height="10" fill="$base"/></svg>'

pytestmark = pytest.mark.qt_log_level_fail("WARNING")


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def themes(qapp, tmp_path, warnings):
    return Themes(tmp_path, warnings.append)


def dressed(themes, board="plain", pieces="discs", **more):
    return Skin(themes.find("board", board), themes.find("pieces", pieces), **more)


def picture_of(skin, colour, crowned=False):
    layers = skin.piece_pictures(parlour.Piece("", "", colour, crowned))
    return drawing.render(layers, QSizeF(48, 48), 1).toImage()


def contrast(colour, other):
    darker, lighter = sorted(map(luminance, (colour, other)))
    return (lighter + 0.05) / (darker + 0.05)


def drop_in(themes, name, files):
    (folder := themes.own_folder / name).mkdir()
    for file, content in files.items():
        (folder / file).write_bytes(content if isinstance(content, bytes) else content.encode())
    themes.look_again()


def test_our_themes_are_all_there(themes, warnings):
    assert [theme.id for theme in themes.themes("board")] == BOARDS
    assert [theme.id for theme in themes.themes("pieces")] == PIECES
    assert warnings == []


@pytest.mark.parametrize("pieces", PIECES)
def test_no_two_pieces_differ_by_hue_alone(themes, pieces):
    """With every colour made the same grey, they still differ, but for dark and light themselves."""
    grey = dressed(themes, pieces=pieces, paints=dict.fromkeys(get_args(Colour), "#808080"))
    for one, other in combinations(get_args(Colour), 2):
        if {one, other} != {"dark", "light"}:
            assert picture_of(grey, one) != picture_of(grey, other)
            assert picture_of(grey, one, crowned=True) != picture_of(grey, other, crowned=True)
    usual = dressed(themes, pieces=pieces)
    assert luminance(usual.colour("light")) - luminance(usual.colour("dark")) > 0.7


@pytest.mark.parametrize(
    "game", [g for g in parlour.catalogue().values() if isinstance(g, parlour.GridGame)], ids=repr
)
def test_any_theme_works_in_any_grid_game(themes, game):
    cells = bytes(cell % (len(game.pieces) + 1) for cell in game.grid.cells)
    outfits = [dressed(themes, board=board) for board in BOARDS]
    outfits += (dressed(themes, "felt", pieces, dark=True) for pieces in PIECES)
    images = []
    for skin in outfits:
        pixmap = drawing.blank(QSizeF(240, 240), 1)
        with drawing.painting(pixmap) as painter:
            BoardPainter(game, skin, QSizeF(240, 240), 1, labelled=True).paint(painter, Picture(cells))
        images.append(pixmap.toImage().convertToFormat(QImage.Format_RGB32))
    assert all(one != other for one, other in combinations(images, 2))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_dropped_folder_is_a_theme(themes, warnings, encoding):
    description = 'kind = "pieces"\r\nname = "Carrés"\r\n[colours]\r\nred = "#AA0011"\r\n'
    svg = f'<?xml version="1.0" encoding="{encoding}"?>\r\n{SQUARE}'
    drop_in(
        themes, "squares", {"Theme.TOML": description.encode(encoding), "piece.svg": svg.encode(encoding)}
    )
    skin = dressed(themes, pieces="squares")
    assert (skin.pieces.name, warnings) == ("Carrés", [])
    assert picture_of(skin, "red").pixelColor(5, 5).name() == "#aa0011"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "theme.toml"),
        ({"theme.toml": "kind = "}, "Invalid value"),
        ({"theme.toml": 'kind = "hats"'}, "hats"),
        ({"theme.toml": 'kind = "board"\n[light]\nbackground = "green"'}, "background"),
        ({"theme.toml": 'kind = "pieces"'}, "piece.svg"),
        ({"theme.toml": 'kind = "pieces"', "piece.svg": SQUARE[:30]}, "piece.svg"),
        ({"theme.toml": 'kind = "board"', "cell.svg": "<html/>"}, "not an SVG"),
        ({"theme.toml": 'kind = "board"', "cell.svg": " " * 2_000_000}, "limit"),
    ],
)
def test_a_broken_theme_is_reported_and_left_out(themes, warnings, files, cause):
    drop_in(themes, "broken", files)
    [warning] = warnings
    assert cause in warning
    assert themes.find("board", "broken", "felt").id == "felt"


@pytest.mark.parametrize("scheme", [schemes.LIGHT, schemes.DARK], ids=["light", "dark"])
def test_text_has_the_contrast_that_wcag_asks_for(scheme):
    inks, grounds = (scheme.text, scheme.muted, scheme.accent, scheme.danger), (scheme.window, scheme.card)
    for pair in [(scheme.on_accent, scheme.accent), *((ink, ground) for ink in inks for ground in grounds)]:
        assert contrast(*pair) >= 4.5


def standing_out(before, after):
    """How many pixels have changed by the 3 to 1 that WCAG asks of graphics."""
    places = product(range(before.width()), range(before.height()))
    return sum(contrast(before.pixelColor(*at).name(), after.pixelColor(*at).name()) >= 3 for at in places)


@pytest.mark.parametrize("dark", [False, True], ids=["light", "dark"])
@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("name", ["checkers", "reversi", "four-in-a-row"])
def test_the_last_move_stands_out_on_every_board(themes, name, board, dark):
    game = parlour.new(name).game
    cell = next(cell for cell in game.grid.cells if (sum(game.grid.place(cell)) + game.grid.height) % 2)
    size, cells = QSizeF(320, 320), bytes([1] * len(game.grid.cells))
    painter, images = BoardPainter(game, dressed(themes, board, dark=dark), size, 1), []
    for last_move in (), (cell,):
        with drawing.painting(pixmap := drawing.blank(size, 1)) as pen:
            painter.paint(pen, Picture(cells, last_move=last_move))
        images.append(pixmap.toImage().copy(painter.layout.rect(cell).toRect()))
    assert standing_out(*images) >= 2 * painter.layout.side


@pytest.mark.parametrize("card", [schemes.DARK.card, schemes.DARK.tint], ids=["waiting", "to move"])
@pytest.mark.parametrize("pieces", PIECES)
def test_a_dark_piece_is_outlined_on_a_dark_card(themes, pieces, card):
    bare = QImage(48, 48, QImage.Format_RGB32)
    bare.fill(QColor(card))
    with drawing.painting(shown := bare.copy()) as painter:
        painter.drawImage(0, 0, picture_of(dressed(themes, pieces=pieces, dark=True), "dark"))
    bottom = QRect(0, 30, 48, 18)  # a highlight at the top is no outline
    assert standing_out(bare.copy(bottom), shown.copy(bottom)) >= 30
