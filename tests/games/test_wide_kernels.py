"""The kernels for other sizes and rules, against the readable rules."""

from random import Random

import pytest

import parlour
from parlour.search.compiled.engine import load
from parlour.search.perft import perft
from playing import after_random_moves, move_values

#: Some fill all 128 bits, and in some a line runs from one word into the other.
BOARDS = [
    ("reversi", {"reverse": True}),
    ("reversi", {"width": 6, "height": 6, "layout": "random"}),
    ("reversi", {"width": 10, "height": 10}),
    ("reversi", {"width": 15, "height": 8}),
    ("reversi", {"width": 26, "height": 4, "reverse": True}),
    ("reversi", {"width": 4, "height": 25}),
    ("four-in-a-row", {"width": 9, "height": 7}),
    ("four-in-a-row", {"width": 10, "height": 8, "connect": 5}),
    ("four-in-a-row", {"width": 16, "height": 7, "connect": 8}),
    ("four-in-a-row", {"width": 4, "height": 26, "connect": 3}),
    ("four-in-a-row", {"width": 25, "height": 4, "connect": 6}),
]


@pytest.mark.parametrize(("game", "options"), BOARDS)
def test_a_kernel_agrees_with_the_rules_move_for_move(game, options):
    random = Random(1)
    for seed in range(8):
        match = parlour.new(game, seed=seed, **options)
        engine = load(match.game._kernel)
        board = engine.kernel.pack(match.state)
        while not match.outcome:
            children = engine.entries.children(engine.kernel, board)
            assert sorted(children) == sorted(match.legal_moves()), match.position
            board = children[match.play(random.choice(match.legal_moves()))]
            assert board == engine.kernel.pack(match.state), match.position
        assert engine.entries.children(engine.kernel, board) == {}
        match.go_to(len(match.moves) - 3)
        assert engine.perft(match.state, 3) == perft(match, 3, kernel=False)


@pytest.mark.parametrize(
    ("game", "plies", "options"),
    [
        ("reversi", 54, {"reverse": True}),
        ("reversi", 90, {"width": 10, "height": 10}),
        ("reversi", 25, {"width": 5, "height": 7}),
        ("four-in-a-row", 26, {"width": 5, "height": 7}),
        ("four-in-a-row", 62, {"width": 9, "height": 8, "connect": 6}),
    ],
)
def test_the_search_agrees_with_minimax(game, plies, options):
    for seed in range(8):
        match = after_random_moves(game, plies + seed % 2, seed, **options)
        values, found = move_values(match), parlour.analyse(match, None)
        assert (found.exact, found.value, values[found.move]) == (True, *[max(values.values())] * 2)


@pytest.mark.parametrize("reverse", [False, True])
def test_a_corner_is_wanted_only_where_discs_are(reverse):
    rows = "-OX-----/--------/--XOX---/--OXO---/--XOX---/--------/--------"
    match = parlour.new("reversi", position=f"{rows} X", width=8, height=7, reverse=reverse)
    assert (parlour.Computer(4, seconds=60, seed=1).choose(match) == "a1") is not reverse


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("reversi", {"width": 11, "height": 11}),
        ("reversi", {"width": 5, "height": 5}),
        ("four-in-a-row", {"width": 17, "height": 7}),
        ("four-in-a-row", {"width": 5, "height": 4}),
    ],
)
def test_the_largest_and_the_smallest_boards_have_no_kernel(game, options):
    assert parlour.new(game, **options).game._kernel is None
