"""The compiled Ataxx against the readable rules."""

from random import Random

import pytest

import parlour
from games.replay import ending_in_kernel
from parlour.engines.tournament import Varied, random_openings, tournament
from parlour.search.compiled.engine import load
from parlour.search.perft import perft
from playing import move_values

ATAXX = parlour.catalogue()["ataxx"]


@pytest.mark.parametrize(
    ("position", "depth", "count"),
    [
        ("x5o/7/7/7/7/7/o5x x 0 1", 5, 4_752_668),
        ("x5o/7/2-1-2/3-3/2-1-2/7/o5x o 0 1", 5, 2_114_588),
        ("7/7/7/7/ooooooo/ooooooo/xxxxxxx x 0 1", 5, 452_980),
        ("7/7/7/7/-------/-------/x5o x 0 1", 6, 174),
        ("x5o/7/7/7/7/7/o5x x 98 1", 5, 2_956_532),
    ],
)
def test_perft(position, depth, count):
    assert load(ATAXX._kernel).perft(ATAXX.read_position(position), depth) == count


def test_it_agrees_with_the_rules_however_the_game_ends():
    random, reasons = Random(1), set()
    for gaps in [*type(ATAXX).gaps.choices] * 6:
        match, hates_clones = parlour.new("ataxx", gaps=gaps), random.random() < 0.3
        while not match.outcome:
            moves = match.legal_moves()
            jumps = [move for move in moves if len(move) > 2 and hates_clones and len(match.moves) > 50]
            match.play(random.choice(jumps or moves))
        assert ending_in_kernel(match) == ATAXX.exact_value(match.state, match.outcome, match.state.mover)
        reasons.add(match.outcome.reason)
    assert reasons >= {"most pieces", "every piece taken", "50 moves each without a clone"}


@pytest.mark.parametrize("threads", [1, 2])
def test_endings_are_solved_as_by_minimax(threads):
    random, values_seen = Random(threads), set()
    for _ in range(40):
        cells = [*"x" * (red := random.randint(15, 25)), *"o" * (47 - red), "-", "1"]
        random.shuffle(cells)
        rows = "/".join("".join(cells[first : first + 7]) for first in range(0, 49, 7))
        match = parlour.new("ataxx", position=f"{rows} x {random.randint(96, 99)} 1")
        if not match.outcome:
            values, found = move_values(match), parlour.analyse(match, None, threads)
            assert (found.exact, found.value, values[found.move]) == (True, *[max(values.values())] * 2)
            values_seen.add(found.value)
    assert values_seen == {-1, 0, 1}


def test_the_learnt_weights_beat_the_plain_evaluation():
    fourth, third = (Varied(parlour.Computer(level, 60), "seed") for level in (4, 3))
    *_earlier, score = tournament(fourth, third, random_openings(ATAXX, 2, 1), 4)
    assert score.wins >= 3


def test_other_sizes_are_left_to_the_plain_search():
    match = parlour.new("ataxx", width=7, height=6)
    assert (match.game._kernel, perft(match, 1)) == (None, 16)
