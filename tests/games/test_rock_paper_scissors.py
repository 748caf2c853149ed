import pickle
from collections import Counter
from random import Random

import pytest

import parlour
from parlour.games.rock_paper_scissors import predictors

THROWS = ROCK, PAPER, SCISSORS = "rock", "paper", "scissors"
BEATS = {ROCK: PAPER, PAPER: SCISSORS, SCISSORS: ROCK}


def new(position=None, **options):
    return parlour.new("rock-paper-scissors", position=position, **options)


def play(match, first, second):
    match.play(second, 1)
    match.play(first, 0)
    return match


@pytest.mark.parametrize("throw", THROWS)
def test_who_wins_a_round(throw):
    assert play(new(), BEATS[throw], throw).scores == {"Red": 1, "Blue": 0}
    assert play(new(), throw, BEATS[throw]).scores == {"Red": 0, "Blue": 1}
    assert play(new(), throw, throw).scores == {"Red": 0, "Blue": 0}


def test_all_rounds_are_played_even_when_the_winner_is_certain():
    match = new("rp rp rp rp")
    assert match.to_move == (0, 1)
    assert play(match, ROCK, SCISSORS).outcome == parlour.Outcome(1, "4 to 1")


def test_a_draw_uses_the_round_and_a_match_can_be_tied():
    assert new("rp ss pr", rounds=3).outcome == parlour.Outcome(None, "1 to 1")


@pytest.mark.parametrize("rounds", [0, 1001])
def test_rounds_have_limits(rounds):
    with pytest.raises(parlour.OptionError, match="from 1 to 1000"):
        new(rounds=rounds)


def test_positions_and_throws_are_read_as_people_type_them():
    assert play(new(" RP,  ss\n"), "P", "Scissor").position == "rp ss ps"
    for text in ("", "lizard", "rp"):
        with pytest.raises(parlour.UnreadableMoveError, match="rock, paper or scissors"):
            new().play(text, 0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("r", "not a round"),
        ("rp rx", "'rx' is not a round"),
        ("rps", "not a round"),
        ("rr " * 6, "has only 5"),
    ],
)
def test_a_wrong_position_is_refused(text, cause):
    with pytest.raises(parlour.PositionError, match=cause):
        new(text)


@pytest.mark.parametrize("seat", [0, 1])
def test_no_view_hint_or_computer_reaches_an_unrevealed_throw(seat):
    def known(secret):
        match = new("rp ss pr")
        match.play(secret, 1 - seat)
        views = pickle.dumps([match.view(viewer) for viewer in (seat, None)])
        throws = [parlour.Computer(level, seed=n).choose(match) for level in range(1, 9) for n in range(10)]
        return views, match.position, match.moves, throws, parlour.analyse(match).move

    assert known(ROCK) == known(PAPER) == known(SCISSORS)


# Each habit gets its own earlier throws, the computer's, and a source of chance.
HABITS = {
    "favourite": lambda own, other, random: SCISSORS,
    "cycle": lambda own, other, random: THROWS[len(own) % 3],
    "backward cycle": lambda own, other, random: THROWS[-len(own) % 3],
    "longer cycle": lambda own, other, random: (ROCK, ROCK, PAPER, SCISSORS)[len(own) % 4],
    "copying": lambda own, other, random: other[-1],
    "beating the last throw": lambda own, other, random: BEATS[other[-1]],
    "staying after a win": lambda own, other, random: (
        own[-1] if own[-1] == BEATS[other[-1]] else BEATS[own[-1]]
    ),
}


def leaning_to_rock(own, other, random):
    return random.choice([*THROWS, ROCK, ROCK])


def net_wins(level, habit, rounds, seed, seat=1):
    match, computer, random = new(rounds=rounds), parlour.Computer(level, seed=seed), Random(seed)
    while not match.outcome:
        own, other = match.moves[1 - seat :: 2], match.moves[seat::2]
        match.play(habit(own, other, random) if own else random.choice(THROWS), 1 - seat)
        match.play(computer.choose(match))
    points = list(match.scores.values())
    return points[seat] - points[1 - seat]


@pytest.mark.parametrize("habit", HABITS)
def test_the_top_level_punishes_a_habit_within_twenty_rounds(habit):
    results = [net_wins(8, HABITS[habit], 20, seed, seat=seed % 2) for seed in range(20)]
    assert sum(results) / 20 >= 8  # chance would gain nothing


def test_the_top_level_finds_a_faint_habit_and_follows_a_change():
    def fickle(own, other, random):
        return HABITS["cycle" if len(own) < 100 else "copying"](own, other, random)

    assert net_wins(8, leaning_to_rock, 500, 0) > 130  # always paper would gain 200
    assert net_wins(8, fickle, 130, 0) > 110


def test_each_level_learns_more_than_the_one_below():
    totals = [sum(net_wins(level, habit, 60, 0) for habit in HABITS.values()) for level in range(1, 9)]
    assert totals == sorted(set(totals))
    assert net_wins(2, HABITS["favourite"], 300, 0) > 40


def test_level_one_is_uniform_whatever_it_has_seen():
    match = new("rp rp rp rp")
    counts = Counter(parlour.Computer(1, seed=seed).choose(match, 1) for seed in range(900))
    assert all(250 < counts[throw] < 350 for throw in THROWS)


def test_the_top_level_opens_at_random():
    assert {parlour.Computer(seed=seed).choose(new(), 0) for seed in range(30)} == set(THROWS)


def test_a_throw_does_not_depend_on_what_was_asked_before():
    match, computer, random = new(rounds=40), parlour.Computer(seed=1), Random(1)
    forwards = []
    while not match.outcome:
        forwards.append(computer.choose(match, 1))
        play(match, random.choice(THROWS), forwards[-1])
    for throw in reversed(forwards):
        match.undo()
        predictors._kept.clear()
        assert computer.choose(match, 1) == throw
