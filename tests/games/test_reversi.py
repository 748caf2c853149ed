from random import Random

import pytest

import parlour
from games.boards import names, play, refusal, rows, shown, steps
from parlour import OptionError, Outcome, PositionError
from parlour.search.perft import perft

START = "-" * 27 + "OX------XO" + "-" * 27


def drawn(drawing, side="X", **options):
    return parlour.new("reversi", position=f"{rows(drawing)} {side}", **options)


def values(match):
    return [match.game.exact_value(match.state, match.outcome, seat) for seat in (0, 1)]


def test_perft():
    match = parlour.new("reversi")
    assert [perft(match, depth, kernel=False) for depth in range(1, 7)] == [4, 12, 56, 244, 1396, 8200]


def test_the_standard_start():
    match = parlour.new("reversi")
    assert match.position == f"{START} X"
    assert sorted(match.legal_moves()) == ["c4", "d3", "e6", "f5"]
    assert names(match, match.game.marks(match.state).targets) == ["c4", "d3", "e6", "f5"]
    assert match.scores == {"Dark": 2, "Light": 2}


@pytest.mark.parametrize(
    ("options", "board"),
    [
        ({"width": 4, "height": 4}, "..../.OX./.XO./...."),
        ({"width": 5, "height": 5}, "...../.OX../.XO../...../....."),
        ({"width": 7, "height": 4}, "......./..OX.../..XO.../......."),
        ({"width": 4, "height": 4, "layout": "parallel"}, "..../.OO./.XX./...."),
    ],
)
def test_layouts_lean_towards_a1(options, board):
    assert shown(parlour.new("reversi", **options)) == board


def test_the_largest_board_and_the_limits():
    assert sorted(parlour.new("reversi", width=26, height=26).legal_moves()) == ["l13", "m12", "n15", "o14"]
    for size in 3, 27:
        with pytest.raises(OptionError, match="width must be from 4 to 26"):
            parlour.new("reversi", width=size)


@pytest.mark.parametrize(("width", "height"), [(4, 4), (5, 4), (5, 7), (8, 8), (26, 4), (25, 26)])
def test_a_random_layout_is_balanced(width, height):
    for seed in range(5):
        match = parlour.new("reversi", seed=seed, width=width, height=height, layout="random")
        light_first = parlour.new("reversi", position=match.position[:-1] + "O", width=width, height=height)
        assert match.scores["Dark"] == match.scores["Light"] >= 2
        assert "pass" not in match.legal_moves()
        assert len(match.legal_moves()) == len(light_first.legal_moves())


def test_a_seed_always_gives_the_same_layout():
    assert (
        shown(parlour.new("reversi", "small", seed=1, layout="random"))
        == "....../..OX../.OOXX./.OXOX./..XO../......"
    )


def test_only_closed_lines_flip_and_they_flip_in_a_wave():
    match = drawn("""
        X . . X . .
        . O . O . .
        . . O O . .
        X . O . O O
        . . . O . .
        . . . . . .
    """)
    assert names(match, match.game.preview(match.state, "d4").activated) == ["b2", "c3", "d2", "d3"]
    match.play("D4")
    assert shown(match) == rows("""
        X . . X . .
        . X . X . .
        . . X X . .
        X . O X O O
        . . . O . .
        . . . . . .
    """)
    _landing, flips = steps(match)
    waves = {match.game.grid.name(flip.cell): flip.wave for flip in flips}
    assert waves == {"c3": 0, "d3": 0, "b2": 1, "d2": 1}


def test_a_pass_is_a_move_when_it_is_forced():
    match = drawn("XO../..../..../....", "O")
    assert match.legal_moves() == [match.game.forced_move(match.state)] == ["pass"]
    play(match, "PASS c1")
    assert match.moves == ["pass", "c1"]
    assert match.outcome == Outcome(0, "most discs")


@pytest.mark.parametrize(
    ("board", "reverse", "outcome", "value"),
    [
        ("XXX./..../..../...O", False, Outcome(0, "most discs"), 14),
        ("XXX./..../..../...O", True, Outcome(1, "fewest discs"), -14),
        ("XXXX/XXXO/OOOO/OOOO", False, Outcome(1, "most discs"), -2),
        ("XX../..../..../..OO", False, Outcome(None, "equal discs"), 0),
        ("XX../..../..../..OO", True, Outcome(None, "equal discs"), 0),
    ],
)
def test_the_winner_gets_the_empty_cells(board, reverse, outcome, value):
    match = drawn(board, reverse=reverse)
    assert (match.outcome, values(match), match.legal_moves()) == (outcome, [value, -value], [])


def test_the_shortest_game():
    match = play(parlour.new("reversi"), "e6 f4 e3 f6 g5 d6 e7 f5 c5")
    assert (match.scores, values(match)) == ({"Dark": 13, "Light": 0}, [64, -64])


@pytest.mark.parametrize(
    "text",
    [
        f"  {START.lower()}\tx\r\n",
        f"{START} X; F5:+0; D3:+0;",
        f"{START.replace('X', '*')} *",
        "\n".join(START[first : first + 8] for first in range(0, 64, 8)) + "\nX",
        "/".join(START[first : first + 8] for first in range(0, 64, 8)).replace("-", ".") + " X",
    ],
)
def test_positions_as_people_paste_them(text):
    assert parlour.new("reversi", position=text).position == f"{START} X"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (START, "side to move"),
        (f"{START[1:]} X", "64 cells, not 63"),
        (f"?{START[1:]} X", r"has '\?'"),
        ("..../.OX./.XO/.... X", "4 rows of 4 cells"),
        ("OX/XO X", "from 4 to 26"),
    ],
)
def test_bad_positions(text, cause):
    with pytest.raises(PositionError, match=cause):
        parlour.new("reversi", position=text)


@pytest.mark.parametrize(
    ("move", "reason", "cells"),
    [
        ("d4", "d4 is already taken", ["d4"]),
        ("a1", "a1 would not flip any disc", ["a1"]),
        ("pass", "You may pass only when you have no move", []),
        ("i9", "There is no cell i9 on this 8×8 board", []),
        ("5f", "'5f' is not a cell: write its column and row, such as a5", []),
    ],
)
def test_a_refused_move_says_why(move, reason, cells):
    assert refusal(parlour.new("reversi"), move) == (reason, cells)


@pytest.mark.parametrize(("width", "height"), [(4, 4), (8, 8), (5, 11), (26, 4)])
def test_the_moves_that_are_listed_are_the_cells_that_flip(width, height):
    game, random = parlour.new("reversi", width=width, height=height).game, Random(0)
    for _ in range(40):
        cells = bytes(random.choices(range(3), (1, 1, 3), k=width * height))
        for seat in 0, 1:
            empty = [cell for cell in game.grid.cells if not cells[cell]]
            flipping = [game.grid.name(cell) for cell in empty if game._flips(cells, seat + 1, cell)]
            assert game.moves(game.start()._replace(cells=cells, mover=seat), seat) == (flipping or ["pass"])
