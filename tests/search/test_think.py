"""`parlour.think`: a stream of ever better lines."""

import threading

import pytest
from msgspec.structs import replace

import parlour
from parlour.search.analysis import final
from parlour.search.budget import Limits
from parlour.search.computer import stream
from parlour.search.levels import LEVELS
from parlour.search.tree import lasting_table
from playing import after_random_moves, move_values


def replayed(match, line):
    match = match.copy()
    for move in line:
        match.play(move)
    return match


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("game", "plies", "options"),
    [
        ("reversi", 5, {"width": 4, "height": 4}),
        ("reversi", 25, {"width": 6, "height": 6}),
        ("reversi", 53, {}),
        ("four-in-a-row", 5, {"width": 4, "height": 4, "connect": 3}),
        ("four-in-a-row", 30, {}),
        ("samegame", 1, {"width": 5, "height": 4}),
        ("samegame", 2, {"width": 6, "height": 5}),
    ],
)
def test_it_ends_with_the_exact_values_of_the_best_moves(game, plies, options, threads):
    for seed in range(4):
        match = after_random_moves(game, plies, seed, **options)
        values = move_values(match)
        *earlier, last = parlour.think(match, lines=3, threads=threads)
        assert [(each.value, each.exact) for each in last] == [
            (value, True) for value in sorted(values.values(), reverse=True)[:3]
        ]
        for lines in [*earlier, last]:
            assert len({each.move for each in lines}) == len(last)
            assert all(each.value == values[each.move] for each in lines if each.exact)


@pytest.mark.parametrize("game", ["reversi", "four-in-a-row", "ataxx", "checkers", "lines", "samegame"])
def test_each_answer_is_sorted_and_its_lines_replay(game):
    match = parlour.new(game, seed=1)
    answers = list(parlour.think(match, lines=3, seconds=0.2, book=False))
    assert len(answers[-1]) == 3
    for lines in answers:
        assert [each.value for each in lines] == sorted((each.value for each in lines), reverse=True)
        for each in lines:
            assert replayed(match, each.line).moves[0] == each.move


@pytest.mark.parametrize("threads", [1, 3])
def test_it_goes_on_until_break_and_then_leaves_no_thread(threads):
    before = set(threading.enumerate())
    for lines in parlour.think(parlour.new("reversi"), threads=threads):
        if lines[0].depth >= 12:
            break
    assert lines[0].depth == 12
    assert set(threading.enumerate()) <= before


def test_more_lines_than_moves_gives_every_move():
    match = parlour.new("reversi")
    assert sorted(each.move for each in next(parlour.think(match, lines=50))) == sorted(match.legal_moves())


@pytest.mark.parametrize(("options", "depth"), [({}, 12), ({"width": 5, "height": 5}, 6)])
def test_the_table_lasts_into_the_next_move(options, depth):
    def search(depth):
        return final(stream(match.view(match.mover()), Limits(replace(LEVELS[8], depth=depth))))

    match = after_random_moves("reversi", 6, 1, **options)
    for move in search(depth).line[:2]:
        match.play(move)
    with_table = search(depth - 2).nodes
    lasting_table.cache_clear()
    assert with_table < search(depth - 2).nodes / 2


@pytest.mark.parametrize("wrong", [{"lines": 0}, {"seconds": -1}, {"threads": "many"}])
def test_a_wrong_argument_is_named_at_the_call(wrong):
    with pytest.raises(parlour.OptionError, match=next(iter(wrong))):
        parlour.think(parlour.new("reversi"), **wrong)
