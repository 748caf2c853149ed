import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QColor
from PySide6.QtTest import QTest

from parlour.storage import settings


def names(player, cells):
    return {player.session.game.grid.name(cell) for cell in cells}


def colour_at(player, cell):
    return QColor(player.stage.grab().toImage().pixel(player.point(cell)))


def test_legal_moves_are_marked_and_hovering_previews_the_flips(player):
    player.sit("reversi")
    assert names(player, player.stage.shown().marks.targets) == {"d3", "c4", "f5", "e6"}
    player.hover("f5")
    assert names(player, player.stage.shown().marks.activated) == {"e5"}
    player.prefer(settings.LEGAL_MOVES, False)
    assert not player.stage.shown().marks.targets


def test_the_pieces_and_the_last_move_are_painted(player):
    player.keep_still()
    player.sit("reversi")
    assert colour_at(player, "e5").lightness() > 200
    player.click("f5")
    assert colour_at(player, "e5").lightness() < 80
    assert names(player, player.stage.shown().last_move) == {"f5"}


def test_a_move_is_stored_before_it_is_animated(player):
    player.sit("reversi")
    player.click("f5")
    assert player.stage.animating
    assert player.context.factory.library.latest("reversi").moves == 1
    player.wait(lambda: not player.stage.animating)
    assert player.heard == ["place", "flip"]


@pytest.mark.parametrize("interruption", ["Ctrl+Z", "Home"])
def test_going_back_during_an_animation_finishes_it(player, interruption):
    player.sit("four-in-a-row")
    player.click(3)
    player.press(interruption)
    assert not player.stage.animating
    assert not any(player.stage.shown().cells)


def test_the_winning_row_is_highlighted(player):
    player.keep_still()
    player.sit("four-in-a-row")
    player.click(0, 0, 1, 1, 2, 2, 3)
    assert player.stage.shown().marks.highlighted == {35, 36, 37, 38}
    assert player.status.startswith("Red wins")


def test_a_refused_move_says_why_and_shows_where(player):
    player.sit("checkers", position="B:W10,32:B1,6,12")
    player.click("12")
    assert "must capture" in player.status.lower()
    assert "6" in names(player, player.stage.shown().refused)
    assert (player.heard, player.match.moves) == (["refuse"], [])


def test_a_refusal_goes_when_a_piece_is_picked_up(player):
    player.sit("ataxx")
    player.click("a1")
    player.hover("a7")
    assert player.status == "The piece on a1 is not yours"
    player.click("a7")
    assert player.status == "Red to move"


def test_a_piece_is_picked_up_changed_and_put_down(player):
    player.sit("ataxx")
    player.click("a7")
    marks = player.stage.shown().marks
    assert names(player, marks.targets) == {"a6", "b6", "b7"}
    assert names(player, marks.far_targets) == {"a5", "b5", "c5", "c6", "c7"}
    player.click("g1")
    assert names(player, player.stage.shown().marks.activated) == {"g1"}
    player.click("g1")
    assert not player.stage.shown().marks.activated
    player.click("g1")
    player.press("Esc")
    assert not player.stage.shown().marks.activated


def test_a_piece_can_be_dragged(player):
    player.sit("ataxx")
    player.drag("a7", "c5")
    assert player.match.moves == ["a7c5"]


def test_a_piece_dragged_to_a_wrong_cell_stays(player):
    player.sit("checkers")
    start = player.stage.shown().cells
    player.drag("11", "19")
    assert (player.match.moves, player.stage.shown().cells, player.stage.shown().sprites) == ([], start, ())
    assert player.heard[-1] == "refuse"


@pytest.mark.parametrize(("middle", "taken"), [("13", {"9", "17"}), ("15", {"10", "18"})])
def test_a_multiple_jump_goes_step_by_step_along_the_chosen_route(player, middle, taken):
    player.keep_still()
    player.sit("checkers", position="B:W9,10,17,18,32:B6", seats="human,human")
    player.click("6")
    assert names(player, player.stage.shown().marks.targets) == {"13", "15"}
    player.click(middle)
    assert player.match.moves == []
    assert player.stage.shown().cells[player.cell(middle)]
    assert not player.stage.shown().cells[player.cell("6")]
    while not player.match.moves:
        player.click(min(player.stage.shown().marks.targets))
    assert not any(player.stage.shown().cells[player.cell(square)] for square in taken)


def test_the_cursor_plays_by_arrows_and_by_letters(player):
    player.sit("reversi")
    player.press("Up", "Return")
    player.press("A", "Space")
    assert player.match.moves == ["d3", "c3"]


def test_a_from_to_move_is_made_by_keyboard_on_a_turned_board(player):
    player.sit("ataxx")
    player.press("Ctrl+T")
    assert player.point("a7").x() > player.point("g7").x()
    player.press(*["Down"] * 3, *["Right"] * 3, "Space", "Left", "Left", "Space")
    assert player.match.moves == ["a7c7"]


def test_a_lone_human_sits_behind_their_own_pieces(player):
    for seats, own_square, other_square in ("human,1", "1", "32"), ("1,human", "32", "1"):
        player.sit("checkers", seats)
        assert player.point(own_square).y() > player.point(other_square).y()


def test_a_held_key_never_repeats_a_move(player):
    player.sit("four-in-a-row")
    player.press("Left", "Return")
    player.hold("Return")
    player.hold("Space")
    assert player.match.moves == ["3"]


def test_the_double_click_that_opens_a_game_makes_no_move(player):
    player.sit("four-in-a-row")
    QTest.mouseDClick(player.stage, Qt.LeftButton, pos=player.point(3))
    assert player.match.moves == []


def test_a_move_is_typed(player):
    player.sit("reversi")
    player.type_moves("A1")
    assert player.page.status.field.isVisible()
    assert player.match.moves == []
    player.type("F5")
    player.press("Return")
    assert player.match.moves == ["f5"]
    assert player.stage.hasFocus()
    assert not player.page.status.field.isVisible()


def test_hovering_a_group_activates_it_and_shows_its_points(player):
    player.sit("samegame", position="0111/0122", colours=3)
    player.hover("b2")
    marks = player.stage.shown().marks
    assert (names(player, marks.activated), marks.caption) == ({"b1", "b2", "c2", "d2"}, "+4")


def test_cells_are_in_the_accessibility_tree(screen_reader, player):
    player.sit("reversi")
    board = QAccessible.queryAccessibleInterface(player.stage)
    cell = board.child(player.cell("d4"))
    assert board.childCount() == 64
    assert cell.text(QAccessible.Text.Name) == "d4, light disc"
    assert board.child(player.cell("d3")).text(QAccessible.Text.Name) == "d3, empty, legal move"
    assert board.childAt(*cell.rect().center().toTuple()).object() is cell.object()
    player.press("Up", "Return")
    assert cell.text(QAccessible.Text.Name) == "d4, dark disc"
    assert board.focusChild().text(QAccessible.Text.Name) == "d3, dark disc"
    assert "Dark: d3. Flips d4. Dark 4, Light 1" in player.said


def test_a_digit_drops_a_disc_in_its_column(player):
    player.sit("four-in-a-row")
    player.press("4", "7", "8")
    player.hold("7")
    assert player.match.moves == ["4", "7"]
