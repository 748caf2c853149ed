import sys
from functools import partial

import pytest

import parlour
from monkey import Monkey
from parlour.desktop.application import report


@pytest.mark.parametrize("game", parlour.catalogue())
def test_no_jumble_of_actions_breaks_the_window(player, game, monkeypatch):
    monkeypatch.setenv("PARLOUR_LISTEN", "127.0.0.1")
    monkey = Monkey(player.window, seed=game)
    monkey.play(game, 240)
    assert monkey.moves_seen
    assert [notice for notice in player.context.notices if not notice.startswith("Cannot paste")] == []


def test_the_monkey_notices_an_exception_and_a_wrong_board(player):
    def fail():
        return 1 / 0

    player.context.changed.connect(fail)
    with pytest.raises(AssertionError) as failure:
        Monkey(player.window, seed=1).play("reversi", 1000)
    player.context.changed.disconnect(fail)  # a window that was resized changes a preference as it closes
    assert isinstance(failure.value.__cause__, ZeroDivisionError)
    player.sit("reversi")
    player.match.play("f5")  # behind the table's back
    with pytest.raises(AssertionError):
        Monkey(player.window, seed=1).check()


def test_an_unexpected_error_is_logged_and_shown_and_the_game_is_kept(player, home, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", partial(report, player.context))
    player.sit("reversi")
    player.stage.settled.connect(lambda: 1 / 0)
    player.click("f5")
    player.wait(lambda: player.notice)
    assert player.notice.startswith("Something went wrong, but your game is kept")
    assert "ZeroDivisionError" in (home / "errors.log").read_text()
    assert player.context.factory.library.latest("reversi").moves == 1
    player.click("d6")
    assert player.match.moves == ["f5", "d6"]
    player.stage.settled.disconnect()
