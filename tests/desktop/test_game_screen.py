import psutil
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from parlour.core.intents import Intent
from parlour.desktop.screens.home import Home
from parlour.storage import settings


def click_move(player, row, column):
    moves = player.page.side.moves
    QTest.mouseClick(
        moves.viewport(), Qt.LeftButton, pos=moves.visualRect(moves.model().index(row, column)).center()
    )


def rows_shown(player):
    model = player.page.side.moves.model()
    return [
        [" ".join(model.index(row, column).data().split()) for column in (1, 2)]
        for row in range(model.rowCount())
    ]


def test_a_move_made_while_looking_back_starts_a_variation(player):
    player.sit("reversi")
    player.click("f5", "d6", "c3")
    click_move(player, 0, 1)
    player.click("f6", "e6")
    assert player.status == "In a variation. Light to move"
    assert rows_shown(player) == [["1 f5", "2 d6"], ["", "2 f6"], ["3 e6", ""], ["3 c3", ""]]
    click_move(player, 3, 1)
    assert (player.match.moves, player.status) == (["f5", "d6", "c3"], "Light to move")
    click_move(player, 2, 1)
    player.push("Delete")
    player.push("Make main line")
    assert rows_shown(player) == [["1 f5", "2 f6"], ["", "2 d6"], ["3 c3", ""]]
    assert (player.match.moves, player.status) == (["f5", "f6"], "Dark to move")


@pytest.mark.parametrize("key", ["Home", "PgUp", "Ctrl+Z"])
def test_no_click_changes_a_finished_game(player, key):
    player.keep_still()
    player.sit("four-in-a-row")
    player.type_moves(*"1212121")
    player.press("Ctrl+L")
    player.push("Replay")
    player.press("End", key)
    player.click(6)
    player.press("Esc")
    assert player.status == "Red wins: 4 in a row"
    player.press("Esc")
    library = player.context.factory.library
    [entry] = library.entries()
    assert (library.fetch(entry.id)[0].moves, entry.finished, entry.winner) == (list("1212121"), True, 0)


def test_the_move_list_goes_to_a_move_and_back(player):
    player.sit("reversi")
    player.click("f5", "d6", "c3")
    assert rows_shown(player) == [["1 f5", "2 d6"], ["3 c3", ""]]
    click_move(player, 0, 1)
    assert (player.match.moves, player.status) == (["f5"], "Looking at the board after 1 move")
    player.push("To the last move")
    assert player.match.moves == ["f5", "d6", "c3"]
    assert player.page.status.scores.text() == "Dark 5   Light 2"


def test_undo_returns_to_the_humans_turn(player):
    player.sit("reversi", "1,human")
    player.wait_for_turn()
    assert not player.page.buttons[Intent.UNDO].isEnabled()
    player.click(player.match.legal_moves()[0])
    player.wait_for_turn()
    player.push("Undo")
    assert (len(player.match.moves), player.status) == (1, "Your move")
    player.press("Ctrl+Shift+Z")
    assert len(player.match.moves) == 3


def test_a_forced_pass_is_played_and_announced(player):
    player.sit("reversi", position="XO------" + "-" * 48 + "XO------ X")
    player.click("c1")
    player.wait_for_turn()
    assert player.match.moves == ["c1", "pass"]
    assert player.status == "Light had to pass. Dark to move"
    assert "Light had to pass" in player.said


def test_a_hint_is_shown_on_the_board(player):
    player.sit("checkers")
    player.push("Hint")
    player.wait_for_turn()
    grid = player.session.game.grid
    move = "-".join(grid.name(cell) for cell in player.stage.shown().hinted)
    assert move in player.match.legal_moves()
    assert move in player.status


@pytest.mark.parametrize(("game", "clicks"), [("reversi", 1), ("checkers", 2), ("samegame", 1)])
def test_the_cursor_follows_a_hint_so_that_enter_plays_it(player, game, clicks):
    player.sit(game, "human" if game == "samegame" else "human,human")
    player.press("Up", "Ctrl+I")
    player.wait(lambda: player.session.hint)
    hinted = player.session.hint.move
    player.press(*["Return"] * clicks)
    assert player.match.moves == [hinted]


@pytest.mark.parametrize("key", ["Ctrl+Z", "Ctrl+R", "Esc"])
def test_leaving_while_the_computer_thinks_drops_its_answer(player, key):
    player.sit("ataxx", "human,8")
    session = player.session
    player.click("a7", "b7")
    assert (session.busy, player.status) == (True, "Computer is thinking…")
    player.press(key)
    assert not session.busy
    assert len(session.match._turns()) == 2


def test_quitting_while_the_computer_thinks_leaves_no_process(player):
    before = set(psutil.Process().children(recursive=True))
    player.prefer(settings.CONFIRM_QUIT, False)
    player.sit("ataxx", "8,human")
    player.wait(lambda: set(psutil.Process().children()) - before)
    player.press("Ctrl+Q")
    assert not player.window.isVisible()
    player.context.factory.close()
    assert set(psutil.Process().children(recursive=True)) <= before


def test_quitting_an_unfinished_game_asks_until_told_not_to(player):
    player.sit("reversi")
    player.click("f5")
    player.press("Ctrl+Q")
    player.dialog()
    player.press("Esc")
    assert player.window.isVisible()
    player.press("Ctrl+Q")
    dialog = player.dialog()
    player.push("Don't ask again", dialog)
    player.push("Yes", dialog)
    assert not player.window.isVisible()
    assert player.context.preferences.get(settings.CONFIRM_QUIT) is False


def test_home_offers_to_continue_and_does(player):
    player.sit("reversi")
    player.click("f5")
    player.press("Esc")
    assert isinstance(player.page, Home)
    assert [tile.game.id for tile in player.page.tiles if tile.note.text() == "Continue"] == ["reversi"]
    player.press("Return")
    assert player.match.moves == ["f5"]


def test_the_home_screen_is_walked_with_the_keyboard(player):
    player.resize(1000, 740)
    player.press("D", "Down", "Space")
    assert player.session.game.id == "samegame"


def test_resigning_asks_first_and_a_rematch_swaps_sides(player):
    player.sit("four-in-a-row", "human,2", clock="5+3")
    player.window.menus.items[Intent.RESIGN].trigger()
    player.push("Yes", player.dialog())
    assert player.status == "Computer wins: resignation"
    player.push("Play again")
    assert player.session.seats == (2, None)
    assert player.page.side.cards[0].clock.text() == "5:00"


def test_a_draw_between_two_people_needs_the_other_to_agree(player):
    player.sit("checkers")
    for answer, over in ("Decline", False), ("Agree", True):
        player.window.menus.items[Intent.OFFER_DRAW].trigger()
        assert player.status == "Black offers a draw"
        player.push(answer)
        assert bool(player.match.outcome) == over


def test_a_pause_refuses_moves_until_it_is_lifted(player):
    player.sit("reversi")
    player.press("Ctrl+P")
    player.click("f5")
    assert (player.match.moves, player.status) == ([], "The game is paused")
    player.push("Resume")
    player.click("f5")
    assert player.match.moves == ["f5"]


def test_every_control_is_reached_by_tab(player):
    player.sit("reversi")
    player.click("f5", "d6")
    player.press("PgUp")
    reached = set()
    for _press in range(20):
        player.press("Tab")
        reached.add(player.window.focusWidget())
    buttons = (button for button in player.page.buttons.values() if button.isVisible())
    assert reached >= {player.stage, player.page.back, player.page.side.moves, *buttons}


def test_two_windows_on_one_game_lose_no_move(open_window):
    first, second = open_window(), open_window()
    first.sit("reversi")
    first.click("f5")
    second.choose_tile("reversi")
    first.click("d6")
    second.click("f6")
    library = first.context.factory.library
    assert sorted(library.fetch(entry.id)[0].moves for entry in library.entries()) == [
        ["f5", "d6"],
        ["f5", "f6"],
    ]


def test_a_disk_that_cannot_be_written_gives_one_warning_and_play_goes_on(open_window, home):
    home.write_text("in the way")
    player = open_window()
    player.sit("reversi")
    player.click("f5", "d6", "c3")
    assert len(player.match.moves) == 3
    assert "library" in player.notice
    player.push("Dismiss")
    player.click("d3")
    assert player.notice == ""


def test_two_humans_cards_say_nothing_twice(player):
    player.sit("reversi")
    cards = {(card.name.text(), card.role.text()) for card in player.page.side.cards}
    assert cards == {("Dark", "Human"), ("Light", "Human")}


@pytest.mark.parametrize("game", ["lines", "reversi"])
def test_the_last_move_is_always_in_sight(player, game):
    player.keep_still()
    player.window.resize(800, 600)
    player.sit(game)
    moves = player.page.side.moves
    for _move in range(14 * len(player.session.game.seats)):
        player.type_moves(player.match.legal_moves()[0])
        assert moves.viewport().rect().contains(moves.visualRect(moves.currentIndex()))
