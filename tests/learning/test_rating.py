import tomllib
from collections import Counter
from itertools import pairwise
from math import inf, isfinite, nan
from random import Random
from statistics import mean, median

import pytest

import parlour
from parlour.learning.rating import (
    Rating,
    after_period,
    expected_score,
    file_of,
    is_rated,
    level_for_move,
    level_rating,
    matching_level,
    updated,
)

RATED = [
    ("reversi", "standard"),
    ("four-in-a-row", "standard"),
    ("ataxx", "standard"),
    ("checkers", "english"),
    ("checkers", "international"),
]
rated = pytest.mark.parametrize(("name", "preset"), RATED)
SETTLED = Rating(1500, 85, 0.12)


def test_the_example_in_glickmans_paper():
    games = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    after = after_period(Rating(1500, 200, 0.06), games)
    assert (after.value, after.deviation) == pytest.approx((1464.06, 151.52), abs=0.02)
    assert 0.05999 <= after.volatility < 0.06


def test_an_upset_raises_the_volatility():
    assert after_period(SETTLED, [(Rating(2300, 30), 1)] * 3).volatility > 1.005 * SETTLED.volatility


def test_a_settled_rating_follows_glicko_2():
    opponent = Rating(1620, 110, 0.12)
    assert updated(SETTLED, opponent, 1) == after_period(SETTLED, [(opponent, 1)])


def test_a_result_moves_the_rating_by_how_unexpected_it_is():
    loss, draw, win = (updated(SETTLED, 1500, score).value for score in (0, 0.5, 1))
    assert loss < draw == 1500 < win < 1530
    assert updated(SETTLED, 1000, 1).value < win < updated(SETTLED, 2000, 1).value


def test_idle_days_make_a_rating_less_sure_up_to_a_limit():
    by_days = [updated(SETTLED, 1500, 1, days).deviation for days in (-5, 0, 365, 10**5, 10**6)]
    assert by_days[0] == by_days[1] < by_days[2] < by_days[3] == by_days[4] < 350


@pytest.mark.parametrize("start", [Rating(), SETTLED])
@pytest.mark.parametrize(("opponent", "score"), [(700, 0), (4000, 1), (10**9, 1), (-(10**9), 0)])
def test_a_long_run_of_upsets_leaves_a_usable_rating(start, opponent, score):
    rating = start
    for _game in range(200):
        rating = updated(rating, opponent, score)
    assert isfinite(rating.value + rating.deviation + rating.volatility)
    assert rating.value >= 100


@pytest.mark.parametrize("score", [-1, 2, nan])
def test_a_wrong_score_is_refused(score):
    with pytest.raises(parlour.OptionError, match="from 0 to 1"):
        updated(Rating(), 1000, score)


@rated
def test_ratings_rise_with_strength_and_match_me_is_their_reverse(name, preset):
    game, strengths = parlour.new(name, preset).game, [quarter / 4 for quarter in range(4, 33)]
    ratings = [level_rating(game, strength) for strength in strengths]
    assert 600 <= ratings[0] <= 800
    assert all(lower < higher for lower, higher in pairwise(ratings))
    assert [matching_level(game, rating) for rating in ratings] == strengths
    assert (matching_level(game, Rating(100)), matching_level(game, 9000)) == (1, 8)


@rated
def test_ratings_predict_the_matches_that_they_come_from(name, preset):
    game = parlour.new(name, preset).game
    for first, second, games, points in tomllib.loads(file_of(game).read_text())[preset]["matches"]:
        lead = level_rating(game, first) - level_rating(game, second)
        assert expected_score(lead) == pytest.approx(points / games, abs=0.12)


@pytest.mark.parametrize(
    ("name", "preset"), [("reversi", "small"), ("checkers", "compact"), ("rock-paper-scissors", None)]
)
def test_what_was_not_measured_has_no_rating(name, preset):
    game = parlour.new(name, preset).game
    assert (is_rated(game), level_rating(game, 3)) == (False, None)
    with pytest.raises(parlour.OptionError, match="no ratings"):
        matching_level(game, Rating())


def test_a_plug_in_has_no_rating(gomoku):
    assert not is_rated(parlour.new("gomoku").game)


def test_a_strength_between_levels_shares_the_moves_out():
    levels = Counter(level_for_move(3.25, seed) for seed in range(2000))
    assert levels.keys() == {3, 4}
    assert levels[4] == pytest.approx(500, abs=60)
    for level in 1, 5, 8:
        assert {level_for_move(level, seed) for seed in range(200)} == {level}


@pytest.mark.parametrize("strength", [0.99, 8.01, nan, inf])
def test_a_strength_off_the_scale_is_refused(strength):
    with pytest.raises(parlour.OptionError, match="from 1 to 8"):
        level_for_move(strength, 0)
    with pytest.raises(parlour.OptionError, match="from 1 to 8"):
        level_rating(parlour.new("reversi").game, strength)


@pytest.mark.parametrize("level", [1.5, 3, 6])
def test_match_me_settles_within_ten_games(level):
    game, random = parlour.new("reversi").game, Random(1)
    hidden, ratings = level_rating(game, level), [Rating()] * 200
    assert ratings[0].is_provisional

    def chance(rating):
        return expected_score(hidden - level_rating(game, matching_level(game, rating)))

    for _game in range(10):
        ratings = [
            updated(each, level_rating(game, matching_level(game, each)), random.random() < chance(each))
            for each in ratings
        ]
    assert median(abs(rating.value - hidden) for rating in ratings) < 140
    assert 0.42 < mean(map(chance, ratings)) < 0.58
    assert mean(rating.is_provisional for rating in ratings) < 0.1
