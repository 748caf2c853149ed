import pytest

from parlour.core.intents import Intent


def sit(room, game, **how):
    return room.sit(game, "human" if game in ("lines", "samegame") else "human,human", **how)


def read(room, session, intent, cursor=0):
    session.read(intent, session.game.grid.find(cursor) if cursor else 0)
    return room.updates[-1].message.text


def announced(room):
    return [update.announcement for update in room.updates if update.kind == "moved"]


@pytest.mark.parametrize(
    ("game", "position", "move", "said"),
    [
        ("reversi", None, "f5", "Dark: f5. Flips e5. Dark 4, Light 1"),
        ("four-in-a-row", None, "4", "Red: 4. Lands on column 4, row 1"),
        ("ataxx", None, "b6", "Red: b6"),
        ("ataxx", "x2o/4/4/3o x", "a4c4", "Red: a4c4. Flips d4. Red 2, Blue 1"),
        ("checkers", None, "11-15", "Black: 11-15"),
        (
            "checkers",
            "B:W18,K27,5:B14",
            "14x23x32",
            "Black: 14x23x32. Takes white man on 18; white king on 27. Crowns black king on 32."
            " Black 1, White 1",
        ),
        (
            "samegame",
            "0122/0112",
            "a1",
            "Player: a2. Clears red tile on a2, a1. 6 pieces move. Score 0, Tiles 6",
        ),
        (
            "samegame",
            "1122222/0000000/0000000",
            "a1",
            "Player: a2. Clears red tile on 14 cells. 7 pieces fall. Score 144, Tiles 7",
        ),
    ],
)
def test_a_move_is_announced_with_what_it_did(room, game, position, move, said):
    room.play(sit(room, game, position=position), move)
    assert announced(room)[0] == said


def test_a_cleared_line_and_new_balls_are_announced(room):
    session = sit(room, "lines", position="0000./....0/1..../...../.....")
    room.play(session, "e4-e5", "a3-a1")
    cleared, added = announced(room)
    assert cleared == "Player: e4-e5. Clears red ball on a5, b5, c5, d5, e5. Score 10, Free cells 24"
    board = session.game.board(session.match.state)
    new = {board.grid.name(cell) for cell in board.grid.cells if board.cells[cell]} - {"a1"}
    assert added.startswith("Player: a3-a1. Adds ")
    assert new
    assert all(name in added for name in new)


def test_the_score_is_read_with_the_turn_and_the_clocks(room):
    session = sit(room, "reversi", clock="5+0")
    room.play(session, "f5")
    room.time += 61
    said = "Dark 4, Light 1. Light to move. Dark has 5:00 left. Light has 3:59 left"
    assert read(room, session, Intent.READ_SCORE) == said


def test_a_row_is_read_from_the_viewers_left(room):
    session = sit(room, "reversi")
    said = "Row 4: a to c empty, d light disc, e dark disc, f to h empty"
    assert read(room, session, Intent.READ_ROW, "h4") == said
    session.act(Intent.TURN_BOARD)
    said = "Row 4: h to f empty, e dark disc, d light disc, c to a empty"
    assert read(room, session, Intent.READ_ROW, "h4") == said


def test_a_row_of_numbered_squares_leaves_out_the_others(room):
    session = sit(room, "checkers", position="B:W5:B10,11")
    assert read(room, session, Intent.READ_ROW, "10") == "Row 6: 9 empty, 10 to 11 black man, 12 empty"


def test_the_legal_moves_narrow_to_the_piece_that_is_picked_up(room):
    session = sit(room, "checkers", position="B:W30:B10,12")
    assert read(room, session, Intent.READ_MOVES) == "3 legal moves: 10-14, 10-15, 12-16"
    session.click(session.game.grid.find("10"))
    assert read(room, session, Intent.READ_MOVES) == "10 can go to 14, 15"
    assert session.selection.picked


def test_a_long_list_of_moves_is_cut_short(room):
    said = read(room, sit(room, "lines"), Intent.READ_MOVES)
    assert said.startswith("Over 40 legal moves: ")
    assert said.split(", ")[40:] == ["and more"]


def test_there_are_no_moves_to_read_in_a_finished_game(room):
    session = sit(room, "reversi")
    session.act(Intent.RESIGN)
    assert read(room, session, Intent.READ_MOVES) == "The game is over"
