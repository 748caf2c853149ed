"""The analysis board, the editor and the database, by pointer and keys."""

import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QGuiApplication, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from parlour.core.tree import Drawing

CLUB = """
[Event "Spring"] [Date "1977.03.01"] [Black "Zoë"] [White "<i>Ann"] [Result "1-0"]
1. f5 d6 2. c3 1-0

[Event "Autumn"] [Date "1990.10.01"] [Black "Bo"] [White "Zoë"] [Result "0-1"]
1. f5 f6 0-1
"""


@pytest.fixture
def analyst(player):
    player.keep_still()
    player.sit("reversi")
    player.type_moves("f5", "d6")
    player.push("Analyse")
    return player


@pytest.fixture
def club(tmp_path):
    (path := tmp_path / "club.pgn").write_text(CLUB, encoding="utf-8")
    return path


def test_a_line_is_previewed_by_hovering_and_entered_by_a_click(analyst):
    lines = analyst.page.side.engine.lines
    analyst.wait(lambda: len(lines.items) == 3)
    analyst.session.live_analysis.runner.cancel()  # so that the lines stay as they are
    analyst.session.refresh()
    before, line = analyst.stage.picture.cells, lines.items[1].moves
    point = QPointF(lines.visualRect(lines.model().index(1, 0)).center())
    hover = QMouseEvent(QEvent.Type.MouseMove, point, point, Qt.NoButton, Qt.NoButton, Qt.NoModifier)
    QApplication.sendEvent(lines.viewport(), hover)
    assert analyst.stage.picture.cells.count(0) == before.count(0) - len(line)
    assert analyst.match.moves == ["f5", "d6"]
    analyst.choose_row(lines, 1)
    assert analyst.match.moves == ["f5", "d6", line[0]]
    analyst.press("Ctrl+Z")
    assert analyst.stage.picture.cells == before


def test_notes_arrows_and_names_are_kept_and_the_way_back_is_the_game(analyst):
    notes = analyst.page.side.notes
    QTest.mousePress(analyst.stage, Qt.RightButton, pos=analyst.point("a1"))
    analyst.hover("c3", Qt.RightButton)
    QTest.mouseRelease(analyst.stage, Qt.RightButton, pos=analyst.point("c3"))
    analyst.push("Interesting")
    notes.comment.setFocus()
    analyst.type("was sad")
    notes.setCurrentIndex(2)
    notes.details["White"].setFocus()
    analyst.type("Ann")
    analyst.push("Back")
    node = analyst.match._node
    assert not analyst.session.is_study
    assert (node.comment, node.marks, node.drawings) == ("was sad", ("!?",), (Drawing("G", 0, 18),))
    assert (analyst.match.players, analyst.match.moves) == (("", "Ann"), ["f5", "d6"])


def test_arrow_keys_step_through_the_moves_and_a_click_starts_a_variation(analyst):
    analyst.press("Left")
    analyst.click("f6")
    analyst.press("Left")
    assert analyst.match.variations == ["d6", "f6"]


def test_a_position_is_set_up_and_played_from(analyst):
    analyst.push("Set up")
    editor = analyst.page
    analyst.push("Clear")
    assert not editor.play.isEnabled()
    for piece, cell in (1, 27), (2, 28), (1, 35), (1, 36):
        analyst.push(editor.tools[piece])
        QTest.mouseClick(editor.board, Qt.LeftButton, pos=editor.board.part_rect(cell).center())
    analyst.push("Copy")
    assert QGuiApplication.clipboard().text() == editor.editor.match().position
    analyst.push("Play from here")
    assert (analyst.match.legal_moves(), analyst.session.seats) == (["e3", "f3", "f4"], (None, 3))


def test_leaving_the_editor_returns_to_the_board(analyst):
    analyst.push("Set up")
    QGuiApplication.clipboard().setText("XOOO/OOXO/OXO-/OO-- X")
    analyst.push("Paste")
    assert analyst.page.board.part_count() == 16
    analyst.press("Esc")
    assert (analyst.session.is_study, analyst.match.moves) == (True, ["f5", "d6"])


def test_a_dropped_archive_is_imported_once_and_can_be_searched_and_explored(player, club):
    for summary in "Added 2 games", "2 were there already":
        player.drop(club)
        player.dialog().reject()
        player.wait(lambda summary=summary: summary in player.notice)
    player.sit("reversi")
    player.type_moves("d3", "c5")
    player.press("Ctrl+L")
    page = player.page.database
    player.page.tabs.setCurrentWidget(page)

    def found():
        return [game.event for game in page.games.items]

    assert sorted(found()) == ["Autumn", "Spring"]
    page.player.setText("bo")
    player.wait(lambda: found() == ["Autumn"])
    page.player.setText("zoe")
    player.wait(lambda: len(found()) == 2)
    player.push(page.at_position)
    assert found() == ["Spring"]
    player.push("Analyse", page)
    assert (player.match.moves, player.match.players) == (["d3", "c5"], ("Zoë", "<i>Ann"))
    player.press("Left")
    explorer = player.page.side.notes.explorer
    assert sorted(move.move for move in explorer.moves.items) == ["c3", "c5"]
    player.choose_row(explorer.games, [game.year for game in explorer.games.items].index("1990"))
    assert (player.match.players, player.match.variations) == (("Bo", "Zoë"), ["c3"])


def test_the_games_of_a_file_are_walked_and_opening_it_twice_adds_nothing(player, club):
    for _time in range(2):
        player.window.import_export.open_file(str(club))
        player.push("Open", player.dialog())
        player.press("Ctrl+PgDown")
        assert player.match.players == ("Bo", "Zoë")
        player.press("Ctrl+PgUp")
        assert player.match.players == ("Zoë", "<i>Ann")
        player.window.show_home()
    player.press("Ctrl+L")
    assert [player.page.games.model().index(0, place).data() for place in (1, 3)] == ["Zoë – <i>Ann", "1-0"]
    assert len(player.page.games.items) == 1
