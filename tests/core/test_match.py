import pytest

import parlour
from core.toys import Cup, Nim, Pennies
from parlour import Dice, IllegalMoveError, Match, MoveError, OptionError, Outcome, UnreadableMoveError
from parlour.core.events import Chance, Played


def played(game, *moves, seed=1):
    match = parlour.new(game, seed=seed)
    for move in moves:
        match.play(move, match.to_move[0])
    return match


def throws(match):
    return [event.result for event in match.events if isinstance(event, Chance)]


def test_a_match_is_played_to_its_end():
    match = played(Nim(), "2", "2", "2")
    assert (match.position, match.to_move, match.legal_moves(), match.outcome) == ("1 1", (1,), ["1"], None)
    assert match.legal_moves(0) == []
    assert match.play(" 1\r\n") == "1"
    assert (match.to_move, match.legal_moves(), match.outcome) == ((), [], Outcome(1, "none left"))


@pytest.mark.parametrize(
    ("act", "error", "cause"),
    [
        (lambda match: match.play("3"), IllegalMoveError, "'3' is not a legal move"),
        (lambda match: match.play(1), UnreadableMoveError, "A move is text, not 1"),
        (lambda match: match.play("1", seat=0), IllegalMoveError, "First is not to move"),
        (lambda match: match.play("1", seat=2), OptionError, "no seat 2"),
        (lambda match: match.resign(True), OptionError, "no seat True"),
        (lambda match: match.view(-1), OptionError, "no seat -1"),
        (lambda match: match.go_to(3), MoveError, "from 0 to 2"),
        (lambda match: match.go_to(-1), MoveError, "from 0 to 2"),
        (lambda match: match.go_to(0.5), MoveError, "no move 0.5"),
    ],
)
def test_what_is_refused_changes_nothing(act, error, cause):
    match = played(Nim(), "1", "2")
    match.undo()
    with pytest.raises(error, match=cause):
        act(match)
    assert (match.position, match.moves, len(match.events)) == ("6 1", ["1"], 2)


def test_undo_and_redo_stop_at_the_ends():
    match = played(Nim(), "1")
    with pytest.raises(MoveError, match="no move to redo"):
        match.redo()
    match.undo()
    with pytest.raises(MoveError, match="no move to undo"):
        match.undo()
    match.redo()
    assert match.position == "6 1"


def test_go_to_keeps_the_record_until_another_move_is_played():
    match = played(Nim(), "1", "2", "2")
    match.go_to(0)
    assert (match.position, match.moves) == ("7 0", [])
    match.go_to(3)
    assert match.position == "2 1"
    match.go_to(1)
    match.play("1")
    assert (match.moves, match.can_redo) == (["1", "1"], False)


@pytest.mark.parametrize(
    ("end", "outcome"),
    [
        (lambda match: match.resign(0), Outcome(1, "resignation")),
        (lambda match: match.time_out(1), Outcome(0, "out of time")),
        (Match.agree_draw, Outcome(None, "agreed draw")),
    ],
)
def test_an_early_end_is_final_until_it_is_undone(end, outcome):
    match = played(Nim(), "1")
    end(match)
    assert (match.outcome, match.moves) == (outcome, ["1"])
    for act in end, lambda match: match.play("1"):
        with pytest.raises(IllegalMoveError, match="The game is over"):
            act(match)
    match.undo()
    assert (match.outcome, match.moves, match.to_move) == (None, ["1"], (1,))


def test_one_player_can_give_up_but_not_draw():
    match = played(Cup())
    with pytest.raises(IllegalMoveError, match="two players"):
        match.agree_draw()
    match.resign(0)
    assert match.outcome.winner is None


def test_the_dice_are_splitmix64():
    dice = Dice(0)  # the published first outputs for the state 0
    assert [dice.below(2**64), dice.below(2**64)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_the_seed_settles_the_deal():
    deals = [throws(played(Cup(), *["odd"] * 5, seed=seed)) for seed in (1, 1, 2)]
    assert deals[0] == deals[1] != deals[2]


def test_undo_does_not_throw_again():
    match = played(Cup(), "odd", "odd", "odd")
    before = throws(match)
    match.go_to(0)
    for _ in range(3):
        match.play("even")
    assert throws(match) == before


def test_the_record_wins_over_the_seed():
    for die in "16":
        match = Match(Cup(), 1, events=[Chance("3"), Played(0, "odd"), Chance(die)])
        assert match.position == f"{die} 1 1"
        match.undo()
        match.play("odd")
        assert match.position == f"{die} 1 1"


def test_a_view_has_no_secret():
    match = Match(Cup(), 1, events=[Chance("3")])
    view = match.view(0)
    assert (match.position, view.position, view.legal_moves()) == ("3 0 0", "9 0 0", ["even", "odd"])
    assert not hasattr(view, "seed")
    assert match.view(None).legal_moves() == []


def test_moves_made_at_once_are_secret_until_all_are_in():
    match = played(Pennies())
    with pytest.raises(MoveError, match="say which one"):
        match.play("heads")
    match.play("tails", seat=1)
    assert (match.to_move, match.moves, match.events) == ((0,), [], [])
    assert "tails" not in repr(match.view(0))
    with pytest.raises(IllegalMoveError, match="Second is not to move"):
        match.play("heads", seat=1)
    match.play("heads")
    assert (match.moves, match.position, match.to_move) == (["heads", "tails"], "0 1", (0, 1))


def test_undo_takes_back_a_pending_move_and_then_a_whole_round():
    match = played(Pennies(), "heads", "heads", "tails")
    match.undo()
    assert (match.moves, match.to_move) == (["heads", "heads"], (0, 1))
    match.undo()
    assert match.moves == []


def test_go_to_never_splits_a_round():
    match = played(Pennies(), "heads", "heads", "tails", "heads")
    match.go_to(3)
    assert (match.moves, match.to_move) == (["heads", "heads"], (0, 1))
