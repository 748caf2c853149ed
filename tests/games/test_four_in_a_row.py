from random import Random

import pytest

import parlour
from games.boards import cues, play, refusal, rows, shown
from parlour import OptionError, Outcome, PositionError
from parlour.search.perft import perft


def after(columns, **options):
    return play(parlour.new("four-in-a-row", **options), " ".join(columns))


def values(match):
    return [match.game.exact_value(match.state, match.outcome, seat) for seat in (0, 1)]


def winning_rows(match):
    """The board with only its highlighted discs."""
    lit, cells = match.game.marks(match.state).highlighted, match.game.cells(match.state)
    return match.game.write_rows(bytes(disc if cell in lit else 0 for cell, disc in enumerate(cells)))


def test_perft():
    assert [perft(after(""), depth, kernel=False) for depth in range(1, 6)] == [7, 49, 343, 2401, 16807]


def test_perft_loses_a_move_to_each_full_column():
    assert perft(after("", width=4, height=4), 5, kernel=False) == 4**5 - 4


def test_a_disc_hovers_over_its_column_and_drops():
    match = after("223", width=4, height=4)
    assert shown(match) == rows("""
        . . . .
        . . . .
        . O . .
        . X X .
    """)
    game = match.game
    assert cues(match) == ["drop"]
    assert game.preview(match.state, "2").ghosts == {game.grid.cell(1, -1): 2, game.grid.cell(1, 1): 2}
    for row in range(4):
        assert [path.move for path in game.paths(match.state, 1, game.grid.cell(1, row))] == ["2"]


@pytest.mark.parametrize(
    ("columns", "row"),
    [
        ("1122334", "..../..../..../XXXX"),
        ("1212121", "X.../X.../X.../X..."),
        ("12233434414", "...X/..X./.X../X..."),
        ("43322121141", "X.../.X../..X./...X"),
    ],
)
def test_a_row_wins_in_every_direction(columns, row):
    match = after(columns, width=4, height=4)
    assert (match.outcome, winning_rows(match)) == (Outcome(0, "4 in a row"), row)


def test_every_winning_row_is_highlighted_in_full():
    board = """
        . . . . . . .
        . . . . . X .
        . . . . X O .
        . O . X O O O
        X X . X X O O
    """
    match = parlour.new("four-in-a-row", position=rows(board))
    match.play("3")
    assert winning_rows(match) == rows("""
        . . . . . . .
        . . . . . X .
        . . . . X . .
        . . . X . . .
        X X X X X . .
    """)


def test_a_row_does_not_wrap_round_the_edge():
    match = parlour.new("four-in-a-row", position="...../...../O..XX/XXOOO")
    assert match.outcome is None


def test_the_exact_value_is_22_minus_the_winners_discs():
    assert values(after("1212121")) == [18, -18]
    assert values(after("12121232")) == [-18, 18]
    assert values(after("12233434464")) == [16, -16]


def test_a_full_board_is_a_draw_unless_its_last_disc_wins():
    drawn = play(parlour.new("four-in-a-row", position="OOX./XXOO/OOXX/XXOX"), "4")
    assert (drawn.outcome, values(drawn)) == (Outcome(None, "the board is full"), [0, 0])
    won = play(parlour.new("four-in-a-row", position="OOO./XXOX/OOXX/XXOX"), "4")
    assert (won.outcome, values(won)) == (Outcome(1, "4 in a row"), [-1, 1])


@pytest.mark.parametrize("connect", range(3, 9))
def test_any_length_of_row_on_the_largest_board(connect):
    match = play(after("", width=26, height=26, connect=connect), "26 1 " * (connect - 1))
    assert match.outcome is None
    match.play("26")
    assert match.outcome == Outcome(0, f"{connect} in a row")


@pytest.mark.parametrize(
    ("option", "value", "limit"),
    [("width", 3, "4 to 26"), ("height", 27, "4 to 26"), ("connect", 2, "3 to 8"), ("connect", 9, "3 to 8")],
)
def test_the_limits(option, value, limit):
    with pytest.raises(OptionError, match=limit):
        after("", **{option: value})


@pytest.mark.parametrize("text", ["..../..../..../.xo.", " ..../..../..../.XO. x\r\n"])
def test_positions_as_people_type_them(text):
    assert parlour.new("four-in-a-row", position=text).position == "..../..../..../.XO."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("..../..../X.../....", "above an empty cell"),
        ("..../..../..../XX..", "as many discs as O, or one more"),
        ("..../..../..../XO.. O", "X is to move"),
        ("X.../XO../XO../XOO.", "after the game was won"),
        ("..../..../..../R...", "has 'R'"),
    ],
)
def test_bad_positions(text, cause):
    with pytest.raises(PositionError, match=cause):
        parlour.new("four-in-a-row", position=text)


def test_a_refused_move_says_why():
    match = after("111111")
    assert refusal(match, "1") == ("Column 1 is full", ["column 1, row 6"])
    for move in "0", "8", "a1":
        assert refusal(match, move) == (f"'{move}' is not a column: choose from 1 to 7", [])
    assert match.play(" 02 ") == "2"


@pytest.mark.parametrize(("width", "height", "connect"), [(7, 6, 4), (4, 4, 3), (4, 9, 5), (9, 4, 4)])
def test_play_finds_the_rows_that_reading_the_whole_board_finds(width, height, connect):
    random = Random(0)
    for _ in range(20):
        match = parlour.new("four-in-a-row", width=width, height=height, connect=connect)
        while not match.outcome:
            match.play(random.choice(match.legal_moves()))
        assert match.state == match.game.read_position(match.position)
