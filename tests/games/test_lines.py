import pytest

import parlour
from games.boards import cues, names, paths, refusal, rows, shown, steps
from parlour import Match, OptionError, Outcome, PositionError
from parlour.core.events import Chance, Played


def drawn(drawing, preview="123"):
    return parlour.new("lines", seed=0, position=f"{rows(drawing)} {preview} 0")


def with_landing(match, move, cells):
    """The match after `move`, when chance drops the new balls on these cells."""
    return Match(match.game, 0, match.position, [Played(0, move), Chance(f"land {cells}")])


def balls(match):
    return len(match.state.cells) - match.scores["Free cells"]


@pytest.mark.parametrize(
    ("preset", "width", "height", "colours", "count"),
    [("small", 7, 7, 5, 3), (None, 9, 9, 7, 3), ("large", 20, 15, 7, 7)],
)
def test_a_game_opens_with_as_many_balls_as_each_turn_adds(preset, width, height, colours, count):
    match = parlour.new("lines", preset, seed=1)
    game, before = match.game, match.state
    assert (game.width, game.height, len(game.pieces), balls(match)) == (width, height, colours, count)
    match.play(match.legal_moves()[0])
    assert balls(match) == 2 * count
    assert sorted(filter(None, match.state.cells)) == sorted(
        [*filter(None, before.cells), *game.upcoming(before)]
    )


def test_a_seed_always_gives_the_same_balls():
    match = parlour.new("lines", "small", seed=1)
    assert match.position == "...2.../......./......3/......./......./......./.....1. 314 0"
    match.play("d7-a7")
    assert match.position == "2....../.....4./3..1..3/......./......./......./.....1. 323 0"


def test_a_ball_rolls_the_shortest_way_round_and_never_diagonally():
    match = drawn("""
        . . . 2 .
        . . . . 2
        . 1 1 . .
        . . 1 . .
        . 0 1 . .
    """)
    assert {path.move for path in paths(match, "b1")} == {
        m for m in match.legal_moves() if m.startswith("b1")
    }
    assert len(paths(match, "b1")) == 17
    assert refusal(match, "b1-e5") == ("No way is open from b1 to e5", ["e5"])
    match.play("b1-d1")
    way = steps(match)[0][0].waypoints
    assert " ".join(map(match.game.grid.name, way[2:])) == "a2 a3 a4 b4 c4 d4 d3 d2 d1"


@pytest.mark.parametrize(("length", "points"), [(5, 10), (6, 18), (7, 25), (8, 31), (9, 36)])
def test_a_line_scores_by_its_length_and_brings_no_new_balls(length, points):
    line = ("0000." + "0" * (length - 5)).ljust(9, ".")
    match = drawn(f"0.......1/........./........./........./{line}")
    preview = match.game.preview(match.state, "a5-e1")
    assert (preview.caption, len(preview.highlighted)) == (f"+{points}", length - 1)
    match.play("a5-e1")
    assert match.position == f"........1/........./........./........./......... 123 {points}"
    assert cues(match) == ["roll", "clear"]


V = """
    0 . . . 0 1
    0 . . 0 . .
    0 . 0 . . .
    0 0 . . . .
    . . . . . 0
"""
T = """
    0 0 . . . 1
    . 0 . . . .
    . . 0 0 0 0
    . 0 . . . .
    . 0 . . . .
"""
X = """
    0 . . . 0 1
    . 0 . 0 . .
    . . . . . .
    . 0 . 0 . .
    0 . . . 0 0
"""
L = """
    1 0 . . . .
    . 0 . . . .
    . 0 . . . .
    . 0 . . . .
    0 . 0 0 0 0
"""


@pytest.mark.parametrize(
    ("board", "move"),
    [(V, "f1-a1"), (L, "a1-b1"), (T, "a5-b3"), (X, "f1-c3")],
    ids=["V", "L", "T", "X"],
)
def test_lines_that_cross_vanish_together_and_score_once(board, move):
    match = drawn(board)
    match.play(move)
    assert (balls(match), match.scores["Score"]) == (1, 36)


def test_four_are_not_a_line_and_a_line_does_not_wrap_round_the_edge():
    match = with_landing(drawn("....0/...../...00/00.../....."), "e5-c3", "a1 b1 c1")
    assert (shown(match), match.scores["Score"]) == ("...../...../..000/00.../123..", 0)


def test_a_ball_cannot_count_both_where_it_was_and_where_it_is():
    match = with_landing(drawn("...../...../...../...../0000."), "d1-e1", "a5 b5 c5")
    assert (shown(match), match.scores["Score"]) == ("123../...../...../...../000.0", 0)


def test_a_new_ball_clears_its_line_before_the_next_one_lands():
    board = """
        0 . . . . .
        . . . . . .
        . . . . . .
        . . . . . .
        1 1 1 1 . .
    """
    match = with_landing(drawn(board, "112"), "a5-b5", "e1 f1 a1")
    assert (shown(match), match.scores["Score"]) == (".0..../....../....../....../2....1", 10)
    assert cues(match) == ["roll", "place", "clear", "place"]


ONE_CELL_LEFT = """
    2 3 4 2 3
    4 2 3 4 2
    3 4 5 3 4
    2 3 4 2 .
    1 1 1 1 0
"""


def test_a_line_on_the_last_empty_cell_saves_the_game():
    match = drawn(ONE_CELL_LEFT, "156")
    match.play("e1-e2")
    assert (match.outcome, match.scores) == (None, {"Score": 10, "Free cells": 3})


def test_a_full_board_ends_the_game():
    match = drawn(ONE_CELL_LEFT, "516")
    match.play("e1-e2")
    assert (match.outcome, match.scores["Score"]) == (Outcome(None, "the board is full"), 0)
    assert shown(match).endswith("/11115")
    assert not match.game.upcoming(match.state)


def test_an_emptied_board_gets_the_previewed_balls():
    match = drawn("0..../...../...../...../0000.", "456")
    match.play("a5-e1")
    assert (sorted(shown(match).replace(".", "").replace("/", "")), match.scores["Score"]) == (
        list("456"),
        10,
    )


def test_a_board_that_new_balls_empty_gets_more():
    match = with_landing(drawn("0..../...../...../...../0....", "000"), "a5-b1", "c1 d1 e1")
    assert (balls(match), match.scores["Score"], match.outcome) == (3, 10, None)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [("a1 b2", "Too few"), ("a1 b2 c3 d4", "Too many"), ("a1 a1 b2", "taken"), ("a1 b2 z9", "no cell z9")],
)
def test_a_wrong_landing_in_a_record_is_refused(cells, cause):
    with pytest.raises(PositionError, match=cause):
        with_landing(drawn("0..../...../...../...../....."), "a5-b5", cells)


@pytest.mark.parametrize(
    "text",
    [
        "8..../...../...../...../....1 012 0",
        "8..../...../...../...../....1 012",
        "8.... / ..... / ..... / ..... / ....1 012 0",
        "8....\r\n.....\r\n.....\r\n.....\r\n....1\r\n012 0\r\n",
    ],
)
def test_positions_as_people_paste_them(text):
    assert parlour.new("lines", position=text).position == "8..../...../...../...../....1 012 0"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0..../...../..../...../.....", "5 rows of 5 cells"),
        ("x..../...../...../...../.....", "has 'x'"),
        ("9..../...../...../...../.....", "colours must be from 2 to 9"),
        ("0..../...../...../...../..... abc", "The preview must be 3 of the digits 0 to 6"),
        ("0..../...../...../...../..... 012 -5", "The score must be 0 or more"),
    ],
)
def test_bad_positions(text, cause):
    with pytest.raises(PositionError, match=cause):
        parlour.new("lines", position=text)


@pytest.mark.parametrize(("option", "value", "limit"), [("width", 51, "to 50"), ("colours", 10, "2 to 9")])
def test_the_limits(option, value, limit):
    with pytest.raises(OptionError, match=limit):
        parlour.new("lines", **{option: value})


def test_a_refused_move_says_why():
    match = drawn("01.../2..../...../...../.....")
    assert refusal(match, "c3-c4") == refusal(match, click="c3") == ("There is no ball on c3", ["c3"])
    assert refusal(match, "b5-a4") == ("a4 is already taken", ["a4"])
    assert refusal(match, click="a5") == ("The ball on a5 is hemmed in", ["a4", "b5"])
    assert "such as a1-c4" in refusal(match, "b5")[0]
    assert match.play("B5 E1") == "b5-e1"


@pytest.mark.parametrize("size", [9, 50])
def test_the_computer_completes_a_line_on_any_board(size):
    board = ["3".ljust(size, "."), "1".rjust(size, "."), *["." * size] * (size - 3), "33.33".ljust(size, ".")]
    match = drawn("/".join(board))
    move = parlour.Computer(4, seconds=60, seed=0).choose(match)
    assert move == f"a{size}-c1"
    assert names(match, match.game.preview(match.state, move).highlighted) == ["a1", "b1", "d1", "e1"]
