import pytest

from parlour import EMPTY, Change, Grid, Marks, Move, OptionError, Replace, UnreadableMoveError
from parlour.core.operations import apply_step, apply_steps, difference, footprint

GRID = Grid(3, 2)


def cells(digits):
    return bytes(map(int, digits.replace("/", "")))


@pytest.mark.parametrize(
    ("step", "after"),
    [
        ([Change(2, 3)], "123/000"),
        ([Change(0, EMPTY)], "020/000"),
        ([Change(1, 3, width=2, height=2)], "133/033"),
        ([Move((0, 3, 4), 1)], "020/010"),
        ([Move((0, 3), 1, clone=True)], "120/100"),
        ([Move((-1, 5), 2, "drop")], "120/002"),
        ([Move((0, 1), 1), Move((1, 2), 2)], "012/000"),
        ([Replace(cells("333/111"))], "333/111"),
    ],
)
def test_operations(step, after):
    assert apply_step(GRID, cells("120/000"), step) == cells(after)


def test_the_difference_lands_new_pieces_before_others_change():
    before, after = cells("120/000"), cells("200/010")
    steps = difference(before, after)
    assert steps == [[Change(4, 1)], [Change(0, 2, flip=True), Change(1, EMPTY)]]
    assert apply_steps(GRID, before, steps) == after
    assert footprint(GRID, steps) == (4,)
    assert difference(before, before) == []


def test_a_footprint_has_the_ends_of_a_roll_and_every_landing_of_a_jump():
    prints = [footprint(GRID, [[Move((0, 1, 2), 1, motion)]]) for motion in ("roll", "jump")]
    assert prints == [(0, 2), (0, 1, 2)]
    assert footprint(GRID, [[Move((-3, 3), 1, "drop")]]) == (3,)


def test_marks_add_up():
    first = Marks(targets=frozenset({1}), ghosts={0: 1}, caption="4")
    second = Marks(activated=frozenset({5}), targets=frozenset({2}), ghosts={0: 2})
    assert first | second == Marks(frozenset({5}), targets=frozenset({1, 2}), ghosts={0: 2}, caption="4")
    assert first | Marks() == first


def test_every_cell_of_the_largest_board_has_its_own_name():
    grid = Grid(255, 255)
    assert (grid.name(0), grid.name(26), grid.name(grid.cells[-1])) == ("a255", "aa255", "iu1")
    assert all(grid.find(grid.name(cell)) == cell for cell in grid.cells)
    with pytest.raises(OptionError, match="255"):
        Grid(256, 1)


@pytest.mark.parametrize(("name", "cause"), [("d1", "no cell d1 on this 3×2"), ("1a", "such as a1")])
def test_a_wrong_cell_is_explained(name, cause):
    with pytest.raises(UnreadableMoveError, match=cause):
        GRID.find(name)


def test_nothing_wraps_round_an_edge():
    assert GRID.neighbours(2) == (1, 5)
    assert list(GRID.ray(0, (1, 0))) == [1, 2]
    assert GRID.lines_through(cells("011/100"), 2, 3) == set()
    assert GRID.lines_through(cells("111/100"), 1, 3) == {0, 1, 2}
