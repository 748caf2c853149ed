"""Export then import is the identity, and where it cannot be, that is said."""

from contextlib import closing
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import parlour
from formats.samples import read_pasted
from parlour.formats.exports import as_text, export
from parlour.formats.registry import readable_suffixes, writable
from parlour.storage.library import Library
from playing import after

SIDES = st.sampled_from([4, 5, 6, 7, 8, 8, 10, 12])
OPTIONS = {
    "reversi": {
        "width": SIDES,
        "height": SIDES,
        "layout": st.sampled_from(["parallel", "random"]),
        "reverse": st.booleans(),
    },
    "ataxx": {"width": SIDES, "height": SIDES, "gaps": st.sampled_from(["pillars", "cross"])},
    "four-in-a-row": {"width": SIDES, "height": SIDES, "connect": st.integers(3, 5)},
    "checkers": {"variant": st.just("international"), "size": st.sampled_from([6, 8, 10, 12, 14])},
}
LETTERS = st.sampled_from('[](){};%"”\\*-1. ') | st.characters(categories=["L", "N", "P", "S"])
WORDS = st.text(LETTERS, min_size=1, max_size=12).map(lambda text: " ".join(text.split())).filter(bool)
SEEDED = settings(
    max_examples=60, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)


@st.composite
def matches(draw, game, square=False):
    options = draw(st.fixed_dictionaries({}, optional=OPTIONS[game]))
    if square:
        options["height"] = options.get("width", 8)
    random = Random(draw(st.integers(0, 10**6)))
    match = parlour.new(game, seed=random.randrange(1000), **options)

    def play(count):
        for _ in range(count):
            if not match.outcome:
                match.play(random.choice(match.legal_moves()))

    if skipped := draw(st.sampled_from([0, 0, 1, 9, 30])):
        play(skipped)
        match = parlour.new(match.game, position=match.position)
    play(draw(st.sampled_from([0, 1, 2, 7, 25, 70, 120])))
    return match


def play_of(match):
    rules = {name: value for name, value in match.game.options.items() if name not in ("layout", "gaps")}
    return match.game.id, rules, match._tree.root.turn.state, match.moves, match.position, match.outcome


@pytest.mark.parametrize("game", ["reversi", "ataxx", "four-in-a-row"])
@given(data=st.data())
@SEEDED
def test_a_list_of_moves_keeps_the_play(game, tmp_path, data):
    match = data.draw(matches(game))
    assert match.save(tmp_path / "game.txt") == []
    assert play_of(parlour.load(tmp_path / "game.txt")) == play_of(match)


@pytest.mark.parametrize(
    ("game", "suffix"), [("reversi", ".pgn"), ("reversi", ".ggf"), ("ataxx", ".pgn"), ("checkers", ".pdn")]
)
@given(data=st.data())
@SEEDED
def test_a_format_with_tags_keeps_everything(game, suffix, tmp_path, data):
    match = data.draw(matches(game, square=suffix == ".ggf"))
    words = WORDS.filter(lambda text: suffix != ".ggf" or "]" not in text)
    match.tags = data.draw(st.dictionaries(st.sampled_from(["Black", "White", "Event", "Site"]), words))
    match.tags["Date"] = "2026.12.25"
    comments = words.filter(lambda text: suffix == ".ggf" or "}" not in text)
    match.comments = data.draw(st.dictionaries(st.integers(0, len(match.moves)), comments, max_size=3))
    if not match.outcome:
        endings = [lambda: None, lambda: match.resign(0), lambda: match.time_out(1), match.agree_draw]
        data.draw(st.sampled_from(endings))()
    first, second = tmp_path / f"first{suffix}", tmp_path / f"second{suffix}"
    assert match.save(first) == []
    copy = parlour.load(first)
    assert (play_of(copy), copy.comments) == (play_of(match), match.comments)
    assert copy.tags.items() >= match.tags.items()
    assert copy.save(second) == []
    assert second.read_bytes() == first.read_bytes()


@pytest.mark.parametrize(("game", "suffix"), [("reversi", ".obf"), ("ataxx", ".fen")])
@given(data=st.data())
@SEEDED
def test_a_position_file_keeps_the_position(game, suffix, tmp_path, data):
    match = data.draw(matches(game))
    lost = match.save(tmp_path / f"position{suffix}")
    copy = parlour.load(tmp_path / f"position{suffix}")
    assert (play_of(copy)[:2], copy.position, copy.moves) == (play_of(match)[:2], match.position, [])
    assert lost == ["The moves are left out: only the position is kept."] * bool(match.moves)


@pytest.mark.parametrize(
    ("game", "moves", "options", "text"),
    [
        ("reversi", "f5 d6 c3", {}, "f5d6c3"),
        ("reversi", "f5", {"reverse": True}, "reverse=true f5"),
        ("four-in-a-row", "4 4 5", {}, "445"),
        ("four-in-a-row", "10 1", {"width": 10}, "width=10 10 1"),
        ("ataxx", "f2 a1c3", {}, "f2 a1c3"),
        ("ataxx", "d2", {"width": 4, "height": 4}, "x2o/4/4/o2x x 0 1 moves d2"),
        ("checkers", "11-15 22-18", {}, '[Result "*"]\n[GameType "21"]\n\n1. 11-15 22-18 *'),
    ],
)
def test_a_game_is_copied_as_its_players_paste_it(game, moves, options, text):
    assert as_text(after(game, moves.split(), **options)) == text


@pytest.mark.parametrize("game", parlour.catalogue())
def test_any_game_and_any_position_can_be_copied_and_pasted(game):
    match = parlour.new(game, seed=3)
    for seat in match.to_move:
        match.play(match.legal_moves(seat)[0], seat)
    copy = read_pasted(as_text(match), "ataxx")
    assert (copy.game, copy.moves, copy.position) == (match.game, match.moves, match.position)
    copy = read_pasted(f" {match.position}\r\n", match.game)
    assert (copy.game, copy.moves, copy.position) == (match.game, [], match.position)


@pytest.fixture
def annotated():
    match = after("reversi", ["f5", "d6", "c3"])
    match.tags |= {"Black": "Zoë", "Date": "2026-12-25", "Event": "Open", "Result": "1-0", "Round": "3"}
    match.comments |= {0: "A short one.", 2: "Usual.", 3: "The tiger."}
    return match


def test_what_an_export_drops_is_said(annotated):
    assert export(annotated, ".PGN").losses == export(annotated, ".parlour").losses == []
    assert export(annotated, ".ggf").losses == ["These tags are left out: Round."]
    annotated.undo()
    annotated.resign(0)
    assert export(annotated, ".txt").losses == [
        "How the game ended is left out.",
        "The players' names are left out.",
        "The date is left out.",
        "The event is left out.",
        "These tags are left out: Round.",
        "The comments are left out.",
    ]


def test_no_loss_is_invented(tmp_path):
    match = after("checkers", ["32-28", "19-23"], variant="international")
    match.tags |= {"Date": "2026-12-25", "Result": "1-0", "club": "A", "Seats": "human,3", "Seconds": "9"}
    match._node.marks = "!", "?!"
    assert export(match, ".pdn").losses == []
    match = after("reversi", ["f5"])
    match.tags |= {"Seats": "human,3", "Seconds": "9", "Black": "?"}
    assert export(match, ".txt").losses == []
    server = export(match, ".ggf").text.replace("B[F5]", "B[F5//0.00]")
    assert export(read_pasted(server), ".parlour").losses == []


def test_what_is_altered_is_not_said_to_be_left_out(annotated):
    annotated.tags |= {"Black": "[Zoë]", "Event": "Open\nround 3", "Round": "?"}
    assert export(annotated, ".ggf").losses == ["Some names are altered.", "These tags are altered: Event."]


def test_an_export_stops_at_the_cursor(annotated, tmp_path):
    annotated.undo()
    annotated.comments[1] = "A } would\nend it."
    lost = annotated.save(tmp_path / "game.pgn")
    assert lost == [
        "The moves that were undone are left out.",
        "The recorded result is left out.",
        "Some comments are altered.",
    ]
    assert parlour.load(tmp_path / "game.pgn").moves == ["f5", "d6"]


def test_a_format_that_cannot_hold_a_game_writes_nothing(tmp_path):
    with pytest.raises(parlour.FileError, match="GGF has only square boards"):
        parlour.new("reversi", width=6).save(tmp_path / "game.ggf")
    with pytest.raises(parlour.FileError, match=r"must end in \.parlour or \.pdn"):
        parlour.new("checkers").save(tmp_path / "game.ggf")
    assert list(tmp_path.iterdir()) == []


def test_comments_survive_in_a_save_and_in_the_library(annotated, tmp_path, home):
    annotated.undo()
    annotated.save(tmp_path / "game.parlour")
    with closing(Library(home)) as library:
        kept = library.fetch(library.keep(annotated).id)[0]
    for copy in kept, parlour.load(tmp_path / "game.parlour"):
        assert (copy.comments, copy.players) == (annotated.comments, ("Zoë", ""))


def test_comments_and_the_result_go_with_the_moves_that_they_were_about(annotated):
    annotated.undo()
    annotated.play("c3")
    assert (len(annotated.comments), annotated.tags["Result"]) == (3, "1-0")
    annotated.go_to(1)
    annotated.play("f6")
    assert (annotated.comments, "Result" in annotated.tags) == ({0: "A short one."}, False)


def test_an_exported_score_gives_the_empty_cells_to_the_winner(tmp_path):
    match = after("reversi", ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"])
    match.tags["Result"] = "*"
    for name, written in ("game.pgn", '[Result "64-0"]'), ("game.ggf", "RE[+64.000]"):
        match.save(tmp_path / name)
        assert written in (tmp_path / name).read_text(encoding="utf-8")


def test_the_suffixes_for_file_dialogs():
    games = parlour.catalogue()
    assert [each.suffix for each in writable(games["reversi"])] == [
        ".parlour",
        ".txt",
        ".pgn",
        ".ggf",
        ".obf",
    ]
    assert writable(games["lines"]) == [("Parlour game", ".parlour")]
    others = ".sgf", ".json", ".csv", ".fen", ".pdn"
    assert readable_suffixes() == [".parlour", ".txt", ".pgn", ".ggf", ".obf", ".wtb", *others]
