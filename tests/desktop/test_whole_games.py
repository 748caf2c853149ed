from random import Random

import pytest

import parlour
from playing import clicks_for

GRID_GAMES = [id for id, game in parlour.catalogue().items() if isinstance(game, parlour.GridGame)]


@pytest.mark.parametrize("game", GRID_GAMES)
def test_a_whole_game_is_played_by_clicking(player, game):
    player.keep_still()
    seats = "human,1" if len(parlour.catalogue()[game].seats) == 2 else "human"
    player.sit(game, seats, seed=4)
    random = Random(4)
    while not player.match.outcome:
        move, count = random.choice(player.match.legal_moves()), len(player.match.moves)
        player.click(*clicks_for(player.match, move))
        assert player.match.moves[count] == move
        player.wait_for_turn()
        assert player.stage.shown().cells == player.session.game.cells(player.match.state)
    assert player.match.outcome.reason in player.status
    assert player.said[-1].startswith(player.page.card.headline.text())
    assert player.heard[-1] in ("win", "lose", "draw")
    [kept] = (entry for entry in player.context.factory.library.entries() if entry.game == game)
    assert (kept.finished, kept.moves) == (True, len(player.match.moves))
    assert player.page.card.ways.buttons[0].text() == "Play again"
