from hashlib import sha256

import pytest

import parlour
import reference
from games.boards import cues, names, paths, play, refusal, rows, shown, steps
from parlour import Dice, OptionError, Outcome, PositionError, Replace
from parlour.core.operations import apply_steps
from parlour.games.samegame import deals


def drawn(drawing, **options):
    return parlour.new("samegame", position=rows(drawing), **options)


@pytest.mark.parametrize(
    ("preset", "options"),
    [
        ("small", (6, 5, 3, False, True)),
        (None, (15, 10, 3, False, True)),
        ("large", (20, 15, 3, False, True)),
        ("standard", (15, 15, 5, True, False)),
    ],
)
def test_the_presets(preset, options):
    game = parlour.new("samegame", preset, seed=0).game
    assert (game.width, game.height, game.colours, game.penalty, game.solvable) == options
    assert dict(game._lookalike().options) == {**game.options, "solvable": False}


WALL = """
    1 2 0 1 2
    1 0 0 2 1
    2 1 0 1 2
    0 2 0 1 1
"""


@pytest.mark.parametrize("cell", ["c4", "b3", "C1"])
def test_any_cell_takes_its_group_and_the_wall_settles(cell):
    match = drawn(WALL)
    assert [path.move for path in paths(match, cell)] == ["c4"]
    preview = match.game.preview(match.state, "c4")
    assert (names(match, preview.activated), preview.caption) == (["b3", "c1", "c2", "c3", "c4"], "+9")
    assert match.play(cell) == "c4"
    assert shown(match) == rows("""
        1 . 1 2 .
        1 2 2 1 .
        2 1 1 2 .
        0 2 1 1 .
    """)
    assert (match.scores, cues(match)) == ({"Score": 9, "Tiles": 15}, ["clear", "drop", "roll"])


def test_each_group_is_one_move():
    assert drawn(WALL).legal_moves() == ["a4", "c4", "d2"]


def test_an_empty_board_adds_1000_and_is_not_dealt_again():
    match = play(drawn("01/01"), "a1 a1")
    assert (match.position, match.outcome) == ("../.. 1000", Outcome(0, "the board is cleared"))
    assert parlour.new("samegame", position=match.position).outcome == match.outcome


@pytest.mark.parametrize(("penalty", "score"), [(False, 16), (True, 16 - 9 - 4 - 1 - 0)])
def test_the_penalty_counts_each_colour_that_is_left(penalty, score):
    board = """
        0 1 0 1 4 4
        1 0 1 0 4 4
        0 3 2 3 4 4
    """
    match = play(drawn(board, penalty=penalty), "e1")
    assert (match.outcome, match.scores["Score"]) == (Outcome(None, "no group is left"), score)
    assert parlour.new("samegame", position=match.position, penalty=penalty).scores == match.scores


def test_the_published_solution_scores_3215():
    number, score, _left, _source, moves = reference.lines("samegame/solutions.tsv")[1].split("\t")
    boards = reference.lines("samegame/standard20.txt")
    first = boards.index(f"# position {number}") + 1
    match = parlour.new("samegame", "standard", position="\n".join(boards[first : first + 15]))
    for move in moves.split():
        column, row = map(int, move.split(","))
        match.play(f"{chr(ord('a') + column)}{row + 1}")
    assert match.scores == {"Score": int(score), "Tiles": 0} == {"Score": 3215, "Tiles": 0}


@pytest.mark.parametrize("colours", [2, 3, 4, 9])
@pytest.mark.parametrize(
    ("width", "height", "seeds"),
    [(2, 2, 9), (3, 3, 9), (6, 5, 9), (15, 10, 3), (2, 50, 2), (50, 2, 2), (50, 50, 1)],
)
def test_a_solvable_deal_can_be_cleared(width, height, seeds, colours):
    for seed in range(seeds):
        match = parlour.new("samegame", seed=seed, width=width, height=height, colours=colours)
        assert match.scores["Tiles"] == width * height
        for cell in deals.solvable(match.game.grid, colours, Dice(seed)).solution:
            match.play(match.game.grid.name(cell))
        assert match.outcome == Outcome(0, "the board is cleared")


def test_a_random_deal_has_a_move():
    for seed in range(20):
        assert parlour.new("samegame", seed=seed, width=2, height=2, colours=9, solvable=False).legal_moves()


@pytest.mark.parametrize(
    ("options", "deal"),
    [
        ({}, "112101/020200/010111/111220/220010"),
        ({"colours": 2}, "000100/011011/000101/101111/000010"),
        ({"solvable": False}, "211201/100211/200101/110121/022020"),
    ],
)
def test_a_seed_always_gives_the_same_deal(options, deal):
    assert parlour.new("samegame", "small", seed=1, **options).position == deal


def test_so_do_seeds_whose_deals_meet_dead_ends():
    dealt = " ".join(parlour.new("samegame", "large", seed=seed).position for seed in range(5))
    assert sha256(dealt.encode()).hexdigest()[:16] == "edbb4ff1ffe73ddf"


def test_a_huge_fall_replaces_the_board():
    match = drawn("/".join(["12" * 25, "21" * 25] * 24 + ["1" * 50, "0" * 50]))
    before = match.state.cells
    match.play("ax1")
    assert steps(match)[1:] == [[Replace(match.state.cells)]]
    assert apply_steps(match.game.grid, before, steps(match)) == match.state.cells


@pytest.mark.parametrize(
    "text", ["0../041/441 12", " 0.. / 041 / 441  12", "0..\r\n041\r\n441\r\n12\r\n", "0..\n041\n441 12"]
)
def test_positions_as_people_paste_them(text):
    assert parlour.new("samegame", position=text).position == "0../041/441 12"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("00/1.", "above an empty cell"),
        (".0/.0", "empty column to the left"),
        ("001/01", "2 rows of 3 cells"),
        ("001 010 01 011", "4 rows of 3 cells"),
        ("0x/01", "has 'x'"),
        ("09/01", "colours must be from 2 to 9"),
        ("00/11 many", "whole number"),
        ("00/11 -5", "only when the game is lost"),
    ],
)
def test_bad_positions(text, cause):
    with pytest.raises(PositionError, match=cause):
        parlour.new("samegame", position=text)


@pytest.mark.parametrize(("option", "value", "limit"), [("height", 51, "to 50"), ("colours", 1, "2 to 9")])
def test_the_limits(option, value, limit):
    with pytest.raises(OptionError, match=limit):
        parlour.new("samegame", **{option: value})


def test_a_refused_move_says_why():
    match = drawn("0../021/110")
    assert refusal(match, "c1") == ("The tile on c1 touches no other of its colour", ["c1"])
    assert refusal(match, "b3") == refusal(match, click="b3") == ("There is no tile on b3", ["b3"])


def test_the_computer_gathers_a_colour_before_it_takes_it():
    found = parlour.analyse(drawn("00100/00100"), seconds=None)
    assert (found.move, found.value, found.exact) == ("c2", 1036, True)
