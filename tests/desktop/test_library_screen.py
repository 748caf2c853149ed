import pytest
from PySide6.QtWidgets import QLineEdit

import parlour
from parlour.core.intents import Intent
from parlour.storage import settings


def rows(listing):
    model = listing.model()
    return [[model.index(r, c).data() for c in range(model.columnCount())] for r in range(model.rowCount())]


@pytest.fixture
def library(player):
    """The screen, with a finished game above an unfinished one."""
    player.keep_still()
    player.sit("reversi")
    player.click("f5")
    player.sit("four-in-a-row")
    player.type_moves(*"1212121")
    player.press("Ctrl+L")
    return player.page


def test_games_are_listed_and_continued(player, library):
    assert [row[:4] for row in rows(library.games)] == [
        ["Four-in-a-row", "Two players", "7", "First player won"],
        ["Reversi", "Two players", "1", "Unfinished"],
    ]
    player.press("S", "Return")
    assert player.match.moves == ["f5"]


def test_a_replay_shows_every_move_and_changes_nothing(player, library):
    before = player.context.factory.library.entries()[0]
    player.push("Replay")
    player.wait(lambda: player.match.outcome)
    assert sum(text.startswith("Yellow: 2") for text in player.said) == 6
    player.press("Home", "Esc")
    after = player.context.factory.library.entries()[0]
    assert after._replace(updated=0) == before._replace(updated=0)


def test_a_game_is_exported(player, library, tmp_path):
    player.push("Export…")
    dialog = player.dialog()
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "win.parlour"))
    dialog.accept()
    assert parlour.load(tmp_path / "win.parlour").moves == list("1212121")


def test_a_game_is_deleted_only_after_asking(player, library):
    for answer, left in ("No", 2), ("Yes", 1):
        player.push("Delete")
        player.push(answer, player.dialog())
        assert len(rows(library.games)) == left


def test_results_are_counted_by_level(player):
    player.sit("reversi", "human,2")
    player.window.menus.items[Intent.RESIGN].trigger()
    player.push("Yes", player.dialog())
    player.press("Ctrl+L")
    player.page.tabs.setCurrentIndex(1)
    assert rows(player.page.results.levels)[1] == ["Level 2: Novice", "–", "–", "1", "–"]


def test_scores_made_with_undo_are_ranked_apart(player):
    player.keep_still()
    player.prefer(settings.NAME, "<b>x</b>")
    scores = []
    for seed, undoes in (1, False), (2, False), (3, True):
        player.sit("samegame", seed=seed, preset="small")
        if undoes:
            player.type_moves(player.match.legal_moves()[0])
            player.press("Ctrl+Z")
        while not player.match.outcome:
            player.click(player.match.legal_moves()[0])
        scores.append(str(player.match.scores["Score"]))
    player.press("Ctrl+L")
    player.page.tabs.setCurrentIndex(1)
    results = player.page.results
    results.game.setCurrentText("SameGame")
    results.preset.setFocus()
    player.press("Down")
    assert results.preset.currentText() == "Small"
    assert [row[1] for row in rows(results.scores[False])] == sorted(scores[:2], key=int, reverse=True)
    assert [row[1:3] for row in rows(results.scores[True])] == [[scores[2], "<b>x</b>"]]
