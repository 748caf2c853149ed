import pytest

import parlour
from parlour.session.editor import PositionEditor

BOARDS = ["reversi", "four-in-a-row", "ataxx", "checkers"]


def editor_of(game, *moves):
    match = parlour.new(game)
    for move in moves:
        match.play(move)
    return PositionEditor(match.game, match.state)


@pytest.mark.parametrize("game", BOARDS)
def test_a_position_that_is_put_down_piece_by_piece_is_the_one_that_was_played(game):
    match, editor = parlour.new(game), editor_of(game)
    for _move in range(7):
        match.play(match.legal_moves()[-1])
    editor.clear()
    for cell, piece in enumerate(match.game.cells(match.state)):
        editor.put(piece, cell)
    editor.choose_seat(1)
    made = editor.match()
    assert (made.game.cells(made.state), made.to_move) == (match.game.cells(match.state), (1,))
    assert (made.legal_moves(), editor.view.text) == (match.legal_moves(), made.position)
    assert editor.view.chooses_seat == (game != "four-in-a-row")
    editor.reset()
    assert editor.view.text == parlour.new(game).position


@pytest.mark.parametrize(
    ("game", "pieces", "why"),
    [
        ("four-in-a-row", {0: 1}, "a disc above an empty cell"),
        ("four-in-a-row", {41: 1, 40: 1}, "discs"),
        ("checkers", {0: 1}, "square"),
    ],
)
def test_an_impossible_position_says_why(game, pieces, why):
    editor = editor_of(game)
    for cell, piece in pieces.items():
        editor.put(piece, cell)
    assert (editor.view.text, editor.view.can_play, editor.view.message.tone) == ("", False, "danger")
    assert why in editor.view.message.text
    with pytest.raises(parlour.PositionError):
        editor.match()


def test_a_second_click_takes_a_piece_off():
    editor = editor_of("reversi")
    editor.put(editor.piece_for(0), 0)
    assert (editor.view.cells[0], editor.piece_for(0)) == (1, parlour.EMPTY)


def test_a_paste_may_bring_another_board_and_a_bad_one_changes_nothing():
    editor = editor_of("reversi", "f5")
    before = editor.view.text
    editor.paste("nonsense")
    assert (editor.view.text, editor.view.message.tone) == (before, "danger")
    editor.paste("XOOO/OOXO/OXO-/OO-- X")
    assert (editor.game.grid.width, editor.view.message.text) == (4, "Dark to move")
