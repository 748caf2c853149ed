"""The compiled kernels against the readable rules."""

from random import Random

import pytest

import parlour
from parlour.search.compiled.engine import load
from parlour.search.perft import perft
from playing import after_random_moves, move_values
from searching import without_solver

PERFT = {
    "reversi": [4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571056, 212258216],
    "four-in-a-row": [7, 49, 343, 2401, 16807, 117649, 823536, 5673234, 39394572],
}
#: After so many random moves, minimax over the rules is quick.
LATE = {"reversi": 53, "four-in-a-row": 31}


@pytest.mark.parametrize("game", PERFT)
def test_perft_from_the_rules(game):
    assert [perft(parlour.new(game), depth, kernel=False) for depth in range(1, 7)] == PERFT[game][:6]


@pytest.mark.parametrize("game", PERFT)
def test_perft_from_the_kernel(game):
    match = parlour.new(game)
    engine = load(match.game._kernel)
    assert [engine.perft(match.state, depth + 1) for depth in range(len(PERFT[game]))] == PERFT[game]
    assert perft(match, 8) == PERFT[game][7]


@pytest.mark.parametrize("game", LATE)
def test_a_kernel_agrees_with_the_rules_move_for_move(game):
    random, rules = Random(1), parlour.catalogue()[game]
    engine = load(rules._kernel)
    for _ in range(150):
        match = parlour.new(game)
        board = engine.kernel.pack(match.state)
        while not match.outcome:
            children = engine.entries.children(engine.kernel, board)
            assert sorted(children) == sorted(match.legal_moves()), match.position
            board = children[match.play(random.choice(match.legal_moves()))]
            assert board == engine.kernel.pack(match.state), match.position
        assert engine.entries.children(engine.kernel, board) == {}


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("game", LATE)
def test_the_shared_search_and_the_solver_agree_with_minimax(game, threads):
    for seed in range(12):
        match = after_random_moves(game, LATE[game] + seed % 6, seed)
        values, searched = move_values(match), without_solver(match, threads)
        for found in searched, parlour.analyse(match, None, threads):
            assert (found.exact, found.value, values[found.move]) == (True, *[max(values.values())] * 2)


@pytest.mark.parametrize(("game", "plies"), [("reversi", 46), ("four-in-a-row", 20)])
def test_they_agree_with_each_other_beyond_the_reach_of_minimax(game, plies):
    for seed in range(30):
        match = after_random_moves(game, plies + seed % 2, seed)
        searched = without_solver(match, 1 + seed % 2)
        solved = parlour.analyse(match, None, 2 - seed % 2)
        assert (searched.exact, solved.exact, searched.value) == (True, True, solved.value), match.position


@pytest.mark.parametrize("game", LATE)
def test_a_proven_line_ends_as_promised(game):
    for seed in range(10):
        match = after_random_moves(game, LATE[game] - 5, seed)
        seat, found = match.mover(), parlour.analyse(match, None)
        for move in found.line:
            match.play(move)
        assert match.game.exact_value(match.state, match.outcome, seat) == found.value


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("reversi", {"width": 10}),
        ("reversi", {"reverse": True}),
        ("four-in-a-row", {"height": 7}),
        ("four-in-a-row", {"connect": 5}),
    ],
)
def test_other_rules_have_neither_the_standard_kernel_nor_a_book(game, options):
    match = parlour.new(game, **options)
    assert match.game._kernel != parlour.new(game).game._kernel
    assert match.game._book_move(match.state) is None
