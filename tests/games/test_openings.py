"""Openings' names, dealt openings, handicaps, and the numbers of moves."""

import pickle

import pytest

import parlour
from parlour.core.events import Chance
from parlour.core.keys import keys_of
from parlour.core.openings import lines_in, positions_along
from parlour.formats import exports, saves
from parlour.formats.registry import writable
from playing import played_randomly

DECKS = [
    ("reversi", "balanced", 500, 8),
    ("four-in-a-row", "balanced", 60, 10),
    ("ataxx", "balanced", 100, 4),
    ("checkers", "balanced", 200, 4),
    ("checkers", "ballot", 156, 3),
]


def after(game, moves, **options):
    match = parlour.new(game, **options)
    for move in moves.split():
        match.play(move)
    return match


@pytest.mark.parametrize(("game", "count"), [("reversi", 77), ("checkers", 54)])
def test_every_named_line_is_legal_and_gets_its_own_name(game, count):
    lines = [line.split(": ") for line in lines_in(parlour.catalogue()[game]._opening_names)]
    assert len(lines) == count
    assert [after(game, moves).opening for _name, moves in lines] == [name for name, _moves in lines]


@pytest.mark.parametrize(
    ("game", "moves", "name"),
    [
        ("reversi", "f5", None),
        ("reversi", "f5 d6 c3 d3 c4", "Tiger"),
        ("reversi", "c4 e3 f6 e6 f5", "Tiger"),
        ("reversi", "d3 c5 f6 f5 e6", "Tiger"),
        ("reversi", "e6 f4 c3 c4 d3", "Tiger"),
        ("reversi", "f5 d6 c4 d3 c3", "Tiger"),
        ("reversi", "f5 d6 c3 d3 c4 b5 b4", "Tiger"),
        ("reversi", "f5 f6 e6 f4 e3", "Cow"),
        ("checkers", "11-15 23-19 8-11 22-17 4-8 17-13", "Old Fourteenth"),
        ("checkers", "11-15 22-17 8-11 23-19 4-8", "Old Fourteenth"),
        ("checkers", "9-14 22-17 11-15 23-19 5-9", "Fife"),
        ("ataxx", "f2", None),
    ],
)
def test_names_through_symmetries_and_transpositions(game, moves, name):
    assert after(game, moves).opening == name


def test_the_name_follows_the_cursor_and_the_rules():
    match = after("reversi", "f5 d6 c3 d3 c4")
    assert parlour.new("reversi", position=match.position).opening == "Tiger"
    match.undo()
    assert match.opening == "Perpendicular Opening"
    match.go_to(1), match.branch("f6")
    assert match.opening == "Diagonal Opening"
    assert after("reversi", "f5 d6", reverse=True).opening is None
    assert after("checkers", "9-13", size=8, variant="english").opening == "Edinburgh"
    assert after("checkers", "22-18", size=8, variant="international").opening is None


def test_a_dealt_opening_has_the_name_that_its_moves_have():
    for seed in range(20):
        for game, preset in ("checkers", "ballot"), ("reversi", "balanced"):
            match = parlour.new(game, preset, seed)
            assert match.opening == after(game, match.events[0].result).opening is not None


@pytest.mark.parametrize(("name", "preset", "count", "length"), DECKS)
def test_a_deck_has_so_many_legal_openings_and_no_two_alike(name, preset, count, length):
    game = parlour.new(name, preset).game
    lines = [positions_along(game, game.start(), line) for line in lines_in(game._deck)]
    assert [len(line) for line in lines] == [length] * count
    assert len({keys_of(game).of(line[-1]) for line in lines}) == count


def test_a_seed_keeps_its_opening():
    dealt = [parlour.new(name, preset, seed=1).events[0].result for name, preset, *_ in DECKS]
    assert dealt == [
        "f5 d6 c4 b3 c7 f3 f4 g4",
        "6 6 3 4 3 1 4 1 2 1",
        "g1e2 g7e6 f2 b1",
        "34-30 16-21 32-27 21x32",
        "11-15 24-20 8-11",
    ]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("reversi", {"layout": "balanced"}),
        ("reversi", {"layout": "handicap3"}),
        ("four-in-a-row", {"opening": "balanced"}),
        ("ataxx", {"opening": "balanced"}),
        ("checkers", {"opening": "ballot"}),
        ("checkers", {"opening": "balanced", "variant": "international"}),
    ],
)
def test_a_game_from_such_a_start_is_saved_in_every_format(name, options, tmp_path):
    match = parlour.new(name, seed=3, **options)
    assert not match.can_undo
    played_randomly(match, 1, 3)
    for _name, suffix in writable(match.game):
        match.save(tmp_path / f"game{suffix}")
        assert parlour.load(tmp_path / f"game{suffix}", name).position == match.position
    assert (
        parlour.load(tmp_path / "game.parlour").game == pickle.loads(pickle.dumps(match.game)) == match.game
    )


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("reversi", {"layout": "balanced", "width": 6}),
        ("reversi", {"layout": "balanced", "reverse": True}),
        ("four-in-a-row", {"opening": "balanced", "connect": 5}),
        ("ataxx", {"opening": "balanced", "gaps": "cross"}),
        ("checkers", {"opening": "ballot", "size": 10}),
        ("checkers", {"opening": "ballot", "variant": "international", "size": 8}),
        ("checkers", {"opening": "balanced"}),
    ],
)
def test_a_deck_is_refused_for_other_rules(name, options):
    with pytest.raises(parlour.OptionError, match="only for"):
        parlour.new(name, **options)


@pytest.mark.parametrize("moves", ["", "11-15 11-15", "nonsense"])
def test_a_wrong_opening_in_a_file_is_refused(moves):
    with pytest.raises(parlour.PositionError, match="cannot be played"):
        parlour.Match(parlour.new("checkers", "ballot").game, events=[Chance(moves)])


def test_an_opening_option_that_is_not_used_is_in_no_file():
    for match in parlour.new("checkers"), parlour.new("checkers", opening="standard"):
        assert saves.of_match(match).options == {"variant": "english", "size": 8}
        for game in match.game, pickle.loads(pickle.dumps(match.game)):
            assert game.options["opening"] == game._all_options["opening"] == game.opening == "standard"


def test_the_usual_preset_does_not_resume_a_ballot(shell):
    for preset in "ballot", "english":
        first = parlour.new("checkers", preset, seed=1).legal_moves()[0]
        shell.play("checkers", "--preset", preset, "--seed", 1, "--seats", "human,human", typed=first)
    assert [game["moves"] for game in shell.json("library")] == [1, 1]


@pytest.mark.parametrize("size", [4, 8, 11])
def test_handicaps_give_dark_the_corners(size):
    last = "abcdefghijk"[size - 1]
    for count in 1, 2, 3, 4:
        match = parlour.new("reversi", layout=f"handicap{count}", width=size, height=size)
        corners = "a1", f"{last}{size}", f"{last}1", f"a{size}"
        assert [match.state.cells[match.game.grid.find(each)] for each in corners] == [1] * count + [0] * (
            4 - count
        )
        assert (match.scores, match.to_move) == ({"Dark": 2 + count, "Light": 2}, (0,))


def numbers(match):
    return [match.game.move_number(node.turn.state, node.turn.move_count) for node in match._line[:-1]]


def test_reversi_counts_discs_and_a_pass_takes_no_number():
    games = (played_randomly(parlour.new("reversi"), seed, 200) for seed in range(99))
    match = next(game for game in games if "pass" in game.moves and sum(game.scores.values()) == 64)
    assert [number is None for number in numbers(match)] == [move == "pass" for move in match.moves]
    assert list(filter(None, numbers(match))) == list(range(1, 61))
    assert exports.export(match, ".pgn").text.count(f" 2. {match.moves[2]} {match.moves[3]} 3. ") == 1
    assert numbers(played_randomly(parlour.new("reversi", "balanced"), 1, 2)) == [9, 10]
    assert numbers(played_randomly(parlour.new("reversi", layout="handicap4"), 1, 2)) == [1, 2]
    assert numbers(after("ataxx", "f2 a2")) == [1, 2]
