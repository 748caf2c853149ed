import pytest

from player import Player


@pytest.fixture
def open_window(qtbot, home):
    """For a test that prepares the disk first, or that wants a second window."""
    players = []

    def open_one():
        players.append(Player(qtbot))
        return players[-1]

    yield open_one
    for player in players:
        player.leave()


@pytest.fixture
def player(open_window):
    return open_window()
