"""Values in the players' units."""

import pytest

import parlour
import reference
from analysis.endings import ENDINGS, play_best, with_a_choice
from parlour.analysis.score import advantage, describe, label, ratings
from parlour.search.analysis import Analysis, final, worth
from parlour.search.budget import Limits
from parlour.search.computer import stream
from playing import after


@pytest.mark.parametrize(
    ("game", "options", "value", "exact", "short", "long"),
    [
        ("reversi", {}, 4, True, "=+4", "wins by 4"),
        ("reversi", {}, -1, True, "=−1", "loses by 1"),
        ("reversi", {}, 0, True, "=0", "draws"),
        ("reversi", {}, -35, False, "≈−2", "≈ −2 discs"),
        ("reversi", {}, -3, False, "≈0", "≈ 0 discs"),
        ("reversi", {}, worth(2), False, "=win", "wins"),
        ("reversi", {"width": 6}, 100, False, "≈75%", "≈ 75%"),
        ("checkers", {}, 60, False, "≈+0.6", "≈ +0.6 men"),
        ("checkers", {}, -1, True, "=loss", "loses"),
        ("checkers", {}, 0, True, "=draw", "draws"),
        ("ataxx", {}, -250, False, "≈−12", "≈ −12 pieces"),
        ("ataxx", {"width": 12, "height": 12}, 50, False, "≈+2.5", "≈ +2.5 pieces"),
        ("four-in-a-row", {}, 17, True, "W5", "wins in 5"),
        ("four-in-a-row", {}, -18, True, "L4", "loses in 4"),
        ("four-in-a-row", {}, 5000, False, "≈99%", "≈ 99%"),
        ("samegame", {}, 1250, False, "≈1250", "≈ 1250 points"),
        ("samegame", {}, 1250, True, "=1250", "scores 1250"),
    ],
)
def test_labels(game, options, value, exact, short, long):
    match, found = parlour.new(game, **options), Analysis("", value, exact)
    assert (label(match.game, match.state, found), describe(match.game, match.state, found)) == (short, long)


def test_a_loss_in_n_is_the_other_sides_win_in_n():
    match = after("four-in-a-row", "3344")
    assert label(match.game, match.state, parlour.analyse(match, None)) == "W2"
    match.play("5")
    assert label(match.game, match.state, parlour.analyse(match, None)) == "L1"


def test_a_win_among_short_lists_is_only_a_guess(gomoku):
    match = parlour.new("gomoku")
    match.play("h8")
    assert label(match.game, match.state, Analysis("h9", worth(1))) == "≈99%"


def test_the_bar_is_the_first_seats():
    match, lead = parlour.new("reversi"), Analysis("", 100)
    assert advantage(match.game, match.state, lead) == pytest.approx(0.5, abs=0.01)
    match.play("f5")
    assert advantage(match.game, match.state, lead) == pytest.approx(-0.5, abs=0.01)
    assert advantage(match.game, match.state, Analysis("", -2, exact=True)) == 1


@pytest.mark.parametrize("game", ENDINGS)
def test_exact_ratings_are_the_true_values(game):
    match, values = with_a_choice(game)
    *_earlier, lines = parlour.think(match, lines=len(values))
    rated = ratings(match.game, match.state, lines)
    assert sorted(rated, key=lambda move: (rated[move].rank, move)) == sorted(
        values, key=lambda move: (values[move], move)
    )
    assert all(rating.proven for rating in rated.values())


def test_a_guess_never_shares_first_place_with_the_proven_best():
    match = parlour.new("reversi")
    rated = ratings(match.game, match.state, [Analysis("f5", 0, exact=True), Analysis("d3", 0)])
    assert rated["f5"].rank > rated["d3"].rank
    assert [(each.label, each.proven) for each in rated.values()] == [("=0", True), ("≈0", False)]


def test_ffo_41_has_h4_as_its_best_move():
    match = parlour.new("reversi", position=reference.lines("reversi/fforum-40-59.obf")[1])
    lines = next(each for each in parlour.think(match, len(match.legal_moves())) if each[0].exact)
    rated = ratings(match.game, match.state, lines)
    assert sorted(rated) == sorted(match.legal_moves())
    best = max(each.rank for each in rated.values())
    assert [(move, each.label) for move, each in rated.items() if each.rank == best] == [("h4", "=0")]


@pytest.mark.parametrize("game", ["reversi", "four-in-a-row"])
def test_a_search_can_be_kept_to_one_move(game):
    match, values = with_a_choice(game)
    view = match.view(match.mover())
    assert {move: final(stream(view, Limits(moves=(move,)))).value for move in values} == values


def test_wins_in_counts_the_winners_moves():
    match, values = with_a_choice("four-in-a-row")
    said = match.game.explain_value(match.state, match.mover(), max(values.values()))
    play_best(match)
    moves = (len(match.moves) + 1) // 2
    assert said == (f"wins in {moves}" if moves > 1 else "wins")
