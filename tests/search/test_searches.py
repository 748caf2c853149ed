"""The searches that need only a game's rules, and what the levels promise."""

import signal
from threading import Timer

import pytest
from msgspec.structs import replace

import parlour
from parlour.search.analysis import WIN, final
from parlour.search.budget import Budget, Limits
from parlour.search.computer import stream
from parlour.search.levels import LEVELS
from playing import after, after_random_moves, move_values
from searching import at_level

ODD_SIZES = [
    ("reversi", {"width": 5, "height": 7}),
    ("reversi", {"width": 13, "height": 11}),
    ("reversi", {"width": 4, "height": 5, "reverse": True}),
    ("four-in-a-row", {"width": 9, "height": 4, "connect": 5}),
    ("ataxx", {"width": 4, "height": 5}),
    ("checkers", {"size": 6}),
    ("checkers", {"size": 14, "variant": "international"}),
    ("lines", {"width": 5, "height": 7}),
    ("samegame", {"width": 7, "height": 5}),
]


@pytest.mark.parametrize(("game", "options"), ODD_SIZES)
def test_every_level_plays_legally_at_odd_sizes(game, options):
    match = parlour.new(game, seed=3, **options)
    while not match.outcome and len(match.moves) < 24:
        move = parlour.Computer(len(match.moves) % 8 + 1, seconds=0.03, seed=1).choose(match)
        assert match.play(move) == move


@pytest.mark.parametrize("game", parlour.catalogue())
def test_with_no_time_there_is_still_a_move(game):
    match = parlour.new(game, seed=1)
    assert parlour.analyse(match, 0, book=False, seat=0).move in match.legal_moves(0)


@pytest.mark.parametrize(
    ("game", "plies", "options"),
    [
        ("reversi", 5, {"width": 4, "height": 4}),
        ("reversi", 9, {"width": 5, "height": 4, "reverse": True}),
        ("four-in-a-row", 5, {"width": 4, "height": 4, "connect": 3}),
        ("samegame", 1, {"width": 5, "height": 4}),
    ],
)
def test_the_plain_searches_agree_with_minimax(game, plies, options):
    for seed in range(6):
        match = after_random_moves(game, plies, seed, **options)
        values, found = move_values(match), parlour.analyse(match, None)
        assert (found.exact, found.value, values[found.move]) == (True, *[max(values.values())] * 2)


@pytest.mark.parametrize("game", ["reversi", "four-in-a-row", "ataxx", "checkers", "lines"])
def test_an_estimate_is_not_called_exact(game):
    match = parlour.new(game, seed=1)
    found = parlour.analyse(match, 0.05, book=False)
    assert not found.exact
    assert found.line[0] == found.move
    for move in found.line:
        match.play(move)


@pytest.mark.parametrize("width", [7, 8, 19])
@pytest.mark.parametrize("level", range(4, 9))
def test_good_levels_take_a_win_and_stop_a_loss(level, width):
    computer = parlour.Computer(level, seconds=0.5, seed=level)
    assert computer.choose(after("four-in-a-row", "121212", width=width)) == "1"
    assert computer.choose(after("four-in-a-row", "12121", width=width)) == "1"


def test_the_first_level_overlooks_a_win_now_and_then():
    match = after("four-in-a-row", "121212")
    assert 10 < sum(parlour.Computer(1, seed=seed).choose(match) == "1" for seed in range(100)) < 90


def with_only(**mistakes):
    """Level 1 with no mistakes but these."""
    return replace(LEVELS[1], **{"noise": 0, "oversight": 0, "greed": 0, "complacency": 0} | mistakes)


def choices(match, level):
    return {at_level(match, level, seed).move for seed in range(20)}


def test_greed_takes_three_discs_before_a_corner():
    match = parlour.new("reversi", position="-OX---/------/XOOO--/------/------/----OX X")
    assert (choices(match, with_only()), choices(match, with_only(greed=80))) == ({"a1"}, {"e3"})


def test_complacency_makes_poor_moves_but_still_takes_a_win_that_it_sees():
    careless, match = with_only(complacency=1), parlour.new("four-in-a-row")
    assert choices(match, with_only()) == {"4"}
    assert "4" not in choices(match, careless)
    assert "1" in choices(after("four-in-a-row", "121212"), careless)


@pytest.mark.parametrize(("black", "attends"), [("16-19", False), ("13-22", True)])
def test_complacency_ends_only_in_deep_trouble(black, attends):
    match = parlour.new("checkers", position=f"W:W6,32:B{black}")
    crownings = choices(match, with_only())
    assert crownings <= {"6-1", "6-2"}
    assert (choices(match, with_only(complacency=1)) <= crownings) == attends


@pytest.mark.parametrize("level", range(1, 8))
def test_a_level_repeats_itself_for_one_seed_and_varies_between_seeds(level):
    def game(seed, threads=1):
        match = parlour.new("reversi")
        for _ in range(6):
            match.play(parlour.Computer(level, seconds=60, threads=threads, seed=seed).choose(match))
        return match.moves

    assert game(1) == game(1, threads=2)
    assert any(game(seed) != game(1) for seed in (2, 3))


def test_the_computer_cannot_tell_one_seed_of_a_match_from_another():
    position = parlour.new("lines", seed=1, width=6, height=6).position
    matches = [parlour.new("lines", seed=seed, position=position) for seed in range(4)]
    assert len({parlour.Computer(4, seconds=60, seed=1).choose(match) for match in matches}) == 1


@pytest.mark.parametrize(("game", "threads"), [("reversi", 1), ("reversi", 3), ("ataxx", 1), ("samegame", 1)])
def test_a_search_without_limits_can_be_stopped(game, threads):
    match, budget = parlour.new(game, seed=1), Budget()
    Timer(0.05, budget.stop).start()
    found = final(stream(match.view(0), Limits(threads=threads), budget))
    assert found.move in match.legal_moves()
    assert not found.exact


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs POSIX signals")
def test_ctrl_c_interrupts_the_compiled_search():
    match = parlour.new("reversi")
    parlour.analyse(match, 0)
    Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        parlour.analyse(match, None, 2)


def test_the_compiled_search_keeps_to_its_nodes():
    level = replace(LEVELS[7], kernel_nodes=5_000)
    assert 4_000 < at_level(parlour.new("reversi"), level).nodes <= 5_002


@pytest.mark.parametrize(
    "wrong",
    [{"level": 0}, {"level": 9}, {"seconds": -1}, {"seconds": float("nan")}, {"threads": 0}, {"seed": "x"}],
)
def test_wrong_settings_are_named(wrong):
    with pytest.raises(parlour.OptionError, match=next(iter(wrong))):
        parlour.Computer(**wrong)


def test_a_finished_game_has_no_best_move():
    with pytest.raises(parlour.IllegalMoveError, match="over"):
        parlour.analyse(after("four-in-a-row", "1212121"))


def test_a_search_that_is_cut_short_never_calls_a_drawn_game_lost():
    match = parlour.new("four-in-a-row", position="X..../O...X/X...X/XOOOX/OOXXO")
    assert max(move_values(match).values()) == 0
    for nodes in range(1, 300):
        level = replace(LEVELS[7], nodes=nodes, kernel_nodes=0, noise=0)
        assert at_level(match, level, nodes).value > -WIN
