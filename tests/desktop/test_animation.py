from random import Random

import pytest

import parlour
from parlour import Change, Grid, Move, Replace
from parlour.desktop.board.animation import Animation

ROW = Grid(4, 1)


def test_flips_wait_for_the_disc_and_go_out_in_a_wave():
    steps = [[Change(0, 1)], [Change(1, 1, flip=True), Change(2, 1, flip=True, wave=1)]]
    animation = Animation(ROW, bytes([0, 2, 2, 1]), steps)
    assert animation.at(0.05)[0] == bytes([0, 2, 2, 1])
    first, second = animation.at(animation.moments[1][0] + 0.1)[1]
    assert first.breadth < second.breadth < 1


def test_a_calm_flip_only_fades():
    animation = Animation(ROW, bytes([2, 0, 0, 0]), [[Change(0, 1, flip=True)]], lively=False)
    assert {(sprite.breadth, sprite.size) for sprite in animation.at(0.09)[1]} == {(1, 1)}


def test_a_piece_rolls_through_its_waypoints():
    animation = Animation(Grid(2, 2), bytes([1, 0, 0, 0]), [[Move((0, 2, 3), 1)]])
    way = [animation.at(animation.seconds * step / 20)[1][0] for step in range(20)]
    assert all(sprite.column == 0 or sprite.row == 1 for sprite in way)
    assert way[-1].column > 0.9


def test_a_clone_leaves_the_original():
    animation = Animation(ROW, bytes([1, 0, 0, 0]), [[Move((0, 1), 1, clone=True)]])
    assert animation.at(0.05)[0] == bytes([1, 0, 0, 0])


def test_what_the_game_does_not_allow_to_move_is_shown_at_once():
    assert Animation(ROW, bytes(4), [[Replace(bytes([1, 1, 1, 1]), animated=False)]]).seconds == 0


@pytest.mark.parametrize("game", ["reversi", "four-in-a-row", "ataxx", "checkers", "lines", "samegame"])
@pytest.mark.parametrize("lively", [True, False])
def test_every_turn_stays_on_the_board_and_ends_on_the_new_position(game, lively):
    match, random = parlour.new(game, seed=2), Random(2)
    rules = match.game
    while not match.outcome and len(match.moves) < 25:
        match.play(random.choice(match.legal_moves()))
        turn = match._turn
        animation = Animation(rules.grid, rules.cells(turn.states[0]), turn.steps(rules), lively)
        for step in range(12):
            for sprite in animation.at(animation.seconds * step / 12)[1]:
                assert 0 <= sprite.column <= rules.grid.width - 1
                assert -1 <= sprite.row <= rules.grid.height - 1
        assert animation.at(animation.seconds) == (rules.cells(match.state), [])
