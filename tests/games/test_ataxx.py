import pytest

import parlour
import reference
from games.boards import cues, names, paths, play, refusal, rows, shown
from parlour import OptionError, Outcome, PositionError
from parlour.search.perft import perft

START = "x5o/7/7/7/7/7/o5x x 0 1"


def drawn(drawing, rest="x 0 1"):
    return parlour.new("ataxx", position=f"{rows(drawing)} {rest}")


def test_perft():
    match = parlour.new("ataxx")
    assert match.position == START
    assert [perft(match, depth, kernel=False) for depth in range(1, 5)] == [16, 256, 6460, 155888]


def test_every_row_of_the_published_perft_table():
    for line in reference.lines("ataxx/perft.tsv")[1:]:
        fen, counts = line.split("\t")
        match = parlour.new("ataxx", position=fen)
        for depth, count in enumerate(map(int, counts.split(",")), 1):
            if count < 20_000:
                assert perft(match, depth, kernel=False) == count, (fen, depth)


def test_a_clone_flips_the_neighbours_and_no_others():
    match = drawn("""
        . . o . o
        . o o . .
        . . . o o
        . x x - .
    """)
    assert match.legal_moves().count("c2") == 1
    assert names(match, match.game.preview(match.state, "c2").activated) == ["b3", "c3", "d2"]
    match.play("c2")
    assert shown(match) == rows("""
        . . o . o
        . x x . .
        . . x x o
        . x x - .
    """)
    assert (match.scores, cues(match)) == ({"Red": 6, "Blue": 3}, ["place", "flip"])


def test_a_jump_may_be_knight_shaped_and_cross_a_gap():
    match = drawn("""
        o . . o
        . . . .
        - - - .
        x - . .
    """)
    assert sorted(match.legal_moves()) == ["a1a3", "a1b3", "a1c1", "a1c3"]
    match.play("a1b3")
    assert (match.position, cues(match)) == ("x2o/1x2/---1/1-2 o 1 1", ["jump", "flip"])


def test_a_picked_piece_shows_clones_and_jumps_apart():
    match = parlour.new("ataxx")
    found = paths(match, "a7")
    assert names(match, (path.cells[1] for path in found if not path.far)) == ["a6", "b6", "b7"]
    assert names(match, (path.cells[1] for path in found if path.far)) == ["a5", "b5", "c5", "c6", "c7"]
    assert [path.move for path in paths(match, "b6")] == ["b6"]


@pytest.mark.parametrize("typed", ["pass", "0000"])
def test_a_pass_when_it_is_forced(typed):
    match = drawn("..../ooo./ooo./xoo.")
    assert match.legal_moves() == [match.game.forced_move(match.state)] == ["pass"]
    assert (match.play(typed), match.to_move) == ("pass", (1,))


@pytest.mark.parametrize(
    ("board", "move", "outcome"),
    [
        ("..../..o./..../x...", "b2", Outcome(0, "every piece taken")),
        ("oooo/oooo/xxoo/.xoo", "a1", Outcome(1, "most pieces")),
        ("oooo/oooo/xxxx/.xxx", "a1", Outcome(None, "equal pieces")),
        (".--.x/---xx/---oo/---oo", "d4", Outcome(None, "equal pieces")),
    ],
)
def test_the_end(board, move, outcome):
    assert play(drawn(board), move).outcome == outcome


def test_100_plies_without_a_clone_are_a_draw_whoever_leads():
    match = parlour.new("ataxx", position="x5o/7/7/7/7/7/o4xx x 0 1")
    play(match, "a7c7 g7e7 c7a7 e7g7 " * 24 + "a7c7 g7e7 c7a7")
    assert match.outcome is None
    assert play(match, "e7g7").outcome == Outcome(None, "50 moves each without a clone")
    match.undo()
    assert play(match, "e6").position.endswith("x 0 51")


def test_a_win_on_the_100th_ply_stands():
    assert play(drawn("...o/..../..../x...", "x 99 60"), "a1c3").outcome == Outcome(0, "every piece taken")


def test_a_layout_of_gaps():
    assert parlour.new("ataxx", "pillars").position == "x5o/7/2-1-2/7/2-1-2/7/o5x x 0 1"
    assert parlour.new("ataxx", "diamond").position == "x5o/7/3-3/2-1-2/3-3/7/o5x x 0 1"


@pytest.mark.parametrize("gaps", parlour.catalogue()["ataxx"].declared_options()["gaps"].choices)
@pytest.mark.parametrize(("width", "height"), [(4, 4), (5, 8), (4, 26), (26, 26)])
def test_every_layout_is_fair_at_every_size(gaps, width, height):
    match = parlour.new("ataxx", width=width, height=height, gaps=gaps)
    board = shown(match).split("/")
    assert [row[::-1].translate(str.maketrans("xo", "ox")) for row in board] == board
    assert ("-" in shown(match)) == (gaps != "none")
    assert match.scores == {"Red": 2, "Blue": 2}
    assert parlour.new("ataxx", position=match.position).legal_moves() == match.legal_moves() != ["pass"]


def test_the_limits():
    for size in 3, 27:
        with pytest.raises(OptionError, match="height must be from 4 to 26"):
            parlour.new("ataxx", height=size)


@pytest.mark.parametrize("text", [START.upper(), f" {START}\r\n", START[:-4], START.replace("5", ".....")])
def test_positions_as_people_type_them(text):
    assert parlour.new("ataxx", position=text).position == START


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (START[:-6], "side to move"),
        (START.replace("x5o", "x4o"), "Row 2 from the top has 7 cells, but the first has 6"),
        (START.replace("x5o", "q5o"), "has 'q'"),
        (START.replace("/7/", "/99999999999/"), "at most 26 cells"),
        (START.replace(" 0 ", " -1 "), "move counter"),
        (f"{START} moves", "after its counters"),
        ("x1o/3/o1x x", "from 4 to 26"),
    ],
)
def test_bad_positions(text, cause):
    with pytest.raises(PositionError, match=cause):
        parlour.new("ataxx", position=text)


@pytest.mark.parametrize(
    ("typed", "move"), [("F2", "f2"), ("g1f2", "f2"), ("g1-e3", "g1e3"), ("g1 e3", "g1e3")]
)
def test_moves_as_people_type_them(typed, move):
    assert parlour.new("ataxx").play(typed) == move


@pytest.mark.parametrize(
    ("move", "reason", "cells"),
    [
        ("e1", "Only a jump reaches e1: choose the piece first", ["g1"]),
        ("d4", "None of your pieces can reach d4", ["d4"]),
        ("g1d1", "A piece moves one cell or two, no further", ["d1"]),
        ("g1e3", "e3 is a gap", ["e3"]),
        ("a1", "a1 is already taken", ["a1"]),
        ("a1a3", "You have no piece on a1", ["a1"]),
        ("0000", "You may pass only when you have no move", []),
        ("h1", "There is no cell h1 on this 7×7 board", []),
        ("go", "'go' is not a move: write a clone as b2, or a jump as a1c3", []),
    ],
)
def test_a_refused_move_says_why(move, reason, cells):
    assert refusal(parlour.new("ataxx", "pillars"), move) == (reason, cells)


def test_a_refused_click_says_why():
    match = drawn("x.../ooo./ooo./xoo.")
    assert refusal(match, click="a1") == ("The piece on a1 has nowhere to go", ["a1"])
    assert refusal(match, click="b1") == ("The piece on b1 is not yours", ["b1"])


@pytest.mark.parametrize("size", [7, 26])
def test_the_computer_takes_the_richest_cell(size):
    corner = ["ooo....", "o.o....", "ooo....", "x......"]
    board = (
        [row.ljust(size, ".") for row in corner] + ["." * size] * (size - 5) + ["x." * 3 + "o" * (size - 6)]
    )
    match = parlour.new("ataxx", position="/".join(board) + " x")
    assert parlour.Computer(4, seconds=60, seed=0).choose(match) == f"a{size - 3}b{size - 1}"
