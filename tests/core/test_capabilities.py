"""Plug-ins that declare no capabilities."""

from functools import cache
from pathlib import Path
from random import Random

import pytest

import parlour
from core.toys import Cup, Fill, Kalah, Nim, Pennies
from parlour import Capabilities, OptionError, Switch, placed
from parlour.session.factory import has_daily_deal
from parlour.testing import check


class Dealt(Fill):
    """One player fills a board on which chance may have put the first piece."""

    seats = ("Player",)
    dealt = Switch("Dealt", True)

    def to_move(self, position):
        return (0,)

    def scores(self, position):
        return {"Score": position.count(1)}

    def chance(self, position, dice):
        return dice.choice(self.moves(position, 0)) if self.dealt and not any(position) else None

    def play_chance(self, position, result):
        return placed(position, 2, [self.grid.find(result)])


class Gusty(Nim):
    """Whenever the heap has so many counters, the wind takes one or two."""

    gust = 6

    def chance(self, position, dice):
        return dice.choice("12") if position[0] == self.gust else None

    def play_chance(self, position, result):
        return position[0] - int(result), position[1]


class LateGust(Gusty):
    gust = 3


def played_out(game):
    match = parlour.new(game, seed=1)
    while match.to_move:
        seat = match.to_move[0]
        match.play(match.legal_moves(seat)[0], seat)
    return match


@pytest.mark.parametrize(
    ("game", "capabilities", "is_reviewed", "is_dealt_daily"),
    [
        (Kalah(), Capabilities(), True, False),
        (Fill(), Capabilities(), True, False),
        (Dealt(), Capabilities(deal=True), True, True),
        (Dealt(dealt=False), Capabilities(), True, False),
        (Gusty(), Capabilities(chance=True), False, False),
        (Cup(), Capabilities(deal=True, chance=True, secrets=True), False, False),
        (Pennies(), Capabilities(at_once=True), False, False),
    ],
    ids=repr,
)
def test_the_defaults_are_true_and_settle_what_is_offered(game, capabilities, is_reviewed, is_dealt_daily):
    assert (game.capabilities, has_daily_deal(game)) == (capabilities, is_dealt_daily)
    check(game)
    match = played_out(game)
    if is_reviewed:
        assert [judgement.move for judgement in parlour.review(match)] == match.moves
    else:
        with pytest.raises(OptionError, match="luck has a part"):
            parlour.review(match)


def test_chance_that_the_defaults_miss_still_plays_and_the_check_only_warns():
    match = played_out(LateGust())
    assert [type(event).__name__ for event in match.events[:5]] == [*["Played"] * 4, "Chance"]
    with pytest.warns(UserWarning, match="declares nothing, and its capabilities must have chance=True"):
        check(LateGust(), matches=6)


@cache
def worth(position, seat):
    game = Kalah()
    if outcome := game.outcome(position):
        return game.exact_value(position, outcome, seat)
    (mover,) = game.to_move(position)
    values = [worth(game.play(position, move), seat) for move in game.moves(position, mover)]
    return max(values) if mover == seat else min(values)


def test_extra_turns_are_judged_as_a_full_search_judges_them():
    random, right, judged = Random(0), [], []
    for _ in range(8):
        match = parlour.new(Kalah())
        while match.to_move:
            before, seat = match.state, match.mover()
            match.play(random.choice(match.legal_moves()))
            right.append((seat, worth(before, seat) - worth(match.state, seat), True))
        judged += [(each.seat, each.loss, each.exact) for each in parlour.review(match, 30)]
    assert judged == right
    assert any(loss for _seat, loss, _exact in right)


def test_the_command_reviews_a_game_without_a_board(install, shell):
    install(Path(__file__).parents[1], {"kalah": "core.toys:Kalah"})
    match = played_out(Kalah())
    match.save(shell.folder / "game.parlour")
    reviewed = shell.json("review", "game.parlour")
    assert [each["move"] for each in reviewed] == match.moves
    assert [each["seat"] for each in reviewed] == [0, 0]
    assert shell.output("review", "game.parlour")
