"""Starting, learning, ending and profiles, as a newcomer meets them."""

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QAbstractButton

import parlour
from parlour.core.intents import Intent
from parlour.learning.lessons import lessons_of
from parlour.storage import settings


def rect_of(player, widget):
    return QRect(widget.mapTo(player.window, QPoint()), widget.size())


def test_a_child_learns_reversi_by_clicking_and_goes_on_to_a_game(player):
    player.keep_still()
    player.choose_tile("reversi")
    player.push("Start", player.dialog())
    assert player.session.seats == (None, 1)
    player.push("Learn the rules")
    for _step in lessons_of(player.session.game)[0].steps:
        player.click(player.session.exercise.right_move(player.match))
        player.wait(lambda: player.page.card.headline.text() == "Right!" and player.page.card.ways.buttons)
        player.press("Return")
    assert (player.session.seats, player.page.card.isVisible()) == ((None, 1), False)
    player.press("Ctrl+K")
    assert [each.is_done for each in player.page.lessons.items[:2]] == [True, False]
    player.choose_row(player.page.puzzles, 0)
    assert player.page.card.headline.text().endswith(("to play and win.", "to play and hold the draw."))


@pytest.mark.parametrize(("choice", "seats"), [("Keen", (None, 4)), ("Two players here", (None, None))])
def test_starting_is_one_choice(player, choice, seats):
    player.choose_tile("four-in-a-row")
    player.push(choice, dialog := player.dialog())
    player.push("Start", dialog)
    assert player.session.seats == seats


def test_the_full_form_is_behind_more(player):
    player.choose_tile("reversi")
    player.push("More…", player.dialog())
    assert type(player.dialog()).__name__ == "NewGame"


def test_home_has_todays_puzzle_and_deals_and_each_tile_the_players_own_position(player):
    assert [button.text() for button in player.page.today] == [
        "Today's puzzle",
        "Today's Lines",
        "Today's SameGame",
    ]
    before = player.page.tiles[0].picture.grab().toImage()
    player.sit(player.page.tiles[0].game.id)
    player.session.play(player.match.legal_moves()[0])
    player.window.show_home()
    player.wait(lambda: player.page.tiles[0].picture.isVisible())
    assert player.page.tiles[0].picture.grab().toImage() != before
    player.push("Today's puzzle")
    assert player.page.subtitle.text().startswith("Today's puzzle")


def test_a_profile_is_added_named_and_left_in_one_click(player):
    player.prefer(settings.NAME, "Ann")
    player.sit("reversi")
    player.type_moves("f5")
    player.window.show_home()
    player.push("Add a player")
    dialog = player.dialog()
    dialog.name.widget.selectAll()
    player.type("B&o")
    player.push("Done", dialog)
    assert [button.accessibleName() for button in player.page.profiles] == ["Ann", "B&o"]
    assert "Continue" not in [tile.note.text() for tile in player.page.tiles]
    player.push("Ann")
    player.choose_tile("reversi")
    assert player.match.moves == ["f5"]


@pytest.mark.parametrize("game", parlour.catalogue())
def test_an_ending_stands_beside_the_board_until_it_is_closed(player, game):
    player.keep_still()
    player.sit(game)
    player.session.act(Intent.RESIGN)
    card = player.page.card
    player.wait(card.isVisible)
    assert not rect_of(player, card).intersects(rect_of(player, player.stage))
    assert card.headline.text() in " ".join(player.said)
    player.push("Close", card)
    assert not card.isVisible()


@pytest.mark.parametrize("is_study", [False, True])
@pytest.mark.parametrize(
    ("size", "is_under"), [((360, 640), True), ((700, 1100), True), ((1920, 1050), False)]
)
def test_the_panel_is_under_a_tall_board_and_close_beside_a_wide_one(player, size, is_under, is_study):
    player.sit("reversi")
    if is_study:
        player.press("Ctrl+B")
    player.resize(*size)
    board, panel = (rect_of(player, part) for part in (player.stage, player.page.arrangement.panel))
    assert 0 <= (panel.top() - board.bottom() if is_under else panel.left() - board.right()) < 20
    assert min(board.width(), board.height()) > 0.8 * min(size)
    for button in filter(QAbstractButton.isVisible, player.page.findChildren(QAbstractButton)):
        assert rect_of(player, button).right() < size[0], button.accessibleName() or button.text()


def test_the_window_remembers_its_size(open_window):
    first = open_window()
    first.resize(500, 560)
    first.window.close()
    assert open_window().window.size().toTuple() == (500, 560)
