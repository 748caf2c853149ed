"""Exact values against published ones, and the opening book against the solver."""

from contextlib import suppress
from random import Random

import pytest

import parlour
import reference
from parlour.games.four_in_a_row import book
from parlour.search.analysis import WIN
from parlour.search.budget import SpentError
from parlour.search.compiled.engine import load
from parlour.search.compiled.root import Proof
from playing import after, after_random_moves
from searching import root_search


@pytest.mark.parametrize(
    ("name", "count"), [("L3_R1", 200), ("L2_R1", 100), ("L2_R2", 60), ("L1_R1", 60), ("L1_R2", 10)]
)
def test_four_in_a_row_values(name, count):
    for line in reference.lines(f"four-in-a-row/Test_{name}.txt")[:count]:
        moves, value = line.split()
        found = parlour.analyse(after("four-in-a-row", moves), None, book=False)
        assert (found.exact, found.value) == (True, int(value)), moves


@pytest.mark.parametrize(("name", "count", "threads"), [("1-19", 19, 1), ("20-39", 8, 2)])
def test_reversi_endgames(name, count, threads):
    for line in reference.lines(f"reversi/fforum-{name}.obf")[:count]:
        values = dict(part.strip().lower().split(":") for part in line.split(";")[1:] if part.strip())
        found = parlour.analyse(parlour.new("reversi", position=line), None, threads)
        best = max(map(int, values.values()))
        assert (found.exact, found.value, int(values[found.move])) == (True, best, best)


@pytest.mark.parametrize(
    ("position", "move", "value"),
    [
        ("XO" + "-" * 62 + " X", "c1", 64),
        ("XO" + "-" * 62 + " O", "pass", -64),
        ("X" * 62 + "O- X", "h8", 64),
    ],
)
def test_reversi_empty_cells_go_to_the_winner(position, move, value):
    found = parlour.analyse(parlour.new("reversi", position=position))
    assert (found.move, found.value, found.exact) == (move, value, True)


def test_a_proof_that_is_cut_short_keeps_true_bounds():
    for seed in range(20):
        match = after_random_moves("four-in-a-row", 10, seed)
        search, solver = root_search(match.game, match.state), load(match.game._kernel).kernel.solver
        proof = Proof(search._prove, solver, search._children, [0])
        with suppress(SpentError):
            while proof.narrow_value(most_nodes=2_000):
                pass
        low, high = proof.bounds()
        assert low <= parlour.analyse(match, None, book=False).value <= high


def test_the_book_opens_in_the_middle_and_knows_that_it_wins():
    found = parlour.analyse(parlour.new("four-in-a-row"), 0.05)
    assert (found.move, found.exact) == ("4", False)
    assert found.value > WIN
    assert parlour.analyse(parlour.new("four-in-a-row"), 0.05, book=False).value < WIN


def test_the_book_has_every_position_that_its_own_moves_reach():
    game = parlour.catalogue()["four-in-a-row"]
    for layer in [game.start()], [game.play(game.start(), move) for move in "1234567"]:
        for _turn in range(5):
            played = [game.play(each, game._book_move(each)[0]) for each in layer]
            replies = (
                game.play(each, move) for each in played if not each.winning for move in game.moves(each, 0)
            )
            layer = {each for each in replies if not each.winning}
        assert all(game._book_move(each) for each in layer)


def test_the_book_keeps_the_result():
    random = Random(2)
    for number in range(16):
        match = parlour.new("four-in-a-row")
        while len(match.moves) < 10 + number % 2 and not match.outcome:
            is_booked = len(match.moves) % 2 == number % 2
            match.play(
                match.game._book_move(match.state)[0] if is_booked else random.choice(match.legal_moves())
            )
        if not match.outcome:
            move, result = match.game._book_move(match.state)
            values = [parlour.analyse(match, None, book=False).value]
            match.play(move)
            values.append(1 if match.outcome else -parlour.analyse(match, None, book=False).value)
            assert [(value > 0) - (value < 0) for value in values] == [result, result]


def test_a_book_entry_serves_the_mirror_image_too():
    left, right = (after("four-in-a-row", moves).state.cells for moves in ("112", "776"))
    for cells, move in (left, "3"), (right, "5"):
        entries = book.entries(book.entry(cells, move, -1))
        assert (book.look_up(left, entries), book.look_up(right, entries)) == (("3", -1), ("5", -1))
