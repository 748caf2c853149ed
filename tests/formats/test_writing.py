"""What is written meets the rules of the standard, or of the programs that read it."""

import re

import pytest

import parlour
from formats.samples import read_pasted
from parlour.formats.exports import export
from playing import after


def test_ggf_has_only_what_nboard_takes():
    match = after("reversi", ["f5", "d6"])
    match.tags |= {"Event": "Open", "BlackElo": "?", "WhiteElo": "1500.5", "TimeControl": "-", "Komi": "2"}
    match.comments[1] = "Usual."
    match.agree_draw()
    text, _losses = export(match, ".ggf")
    fields = re.findall(r"([A-Z]+)\[([^\]]*)\]", text)
    assert [name for name, _value in fields if name != "CO"] == ["GM", "RW", "RE", "TY", "BO", "B", "W"]
    assert ("RE", "+0.000") in fields
    copy = read_pasted(text)
    assert (copy.outcome, copy.comments, copy.tags["Event"]) == (match.outcome, {1: "Usual."}, "Open")


def test_ataxx_pgn_writes_a_pass_as_engines_do():
    match = parlour.new("ataxx", position="xoo4/ooo4/ooo4/7/7/7/7 x 0 1")
    match.play("pass")
    text = export(match, ".pgn").text
    assert ("1. 0000 *" in text, read_pasted(text).moves) == (True, ["pass"])


@pytest.mark.parametrize(
    ("variant", "size", "game_type", "result"),
    [
        ("english", 8, "21", "0-1"),
        ("english", 6, "21,B,6,6,N1,0", "0-1"),
        ("international", 10, "20", "0-2"),
        ("international", 8, "26,W,8,8,N2,0", "0-1"),
        ("international", 12, "27", "0-2"),
        ("international", 14, "20,W,14,14,N2,0", "0-2"),
    ],
)
def test_pdn_has_a_true_game_type_its_kind_of_result_and_a_star(variant, size, game_type, result):
    match = parlour.new("checkers", variant=variant, size=size)
    match.play(match.legal_moves()[0])
    match.undo()
    match.resign(0)
    match.tags |= {"Date": "2026-12-25", "club": "A"}
    text = export(match, ".pdn").text
    tags = dict(re.findall(r'\[(\w+) "(.*)"\]', text))
    assert [tags[name] for name in ("GameType", "Result", "Date", "Club")] == [
        game_type,
        result,
        "2026.12.25",
        "A",
    ]
    assert (text.split()[-1], read_pasted(text).game) == ("*", match.game)


@pytest.mark.parametrize(
    ("position", "played", "written"),
    [
        ("W:W38:B32,22,1", "38x27x18", "38x18"),
        ("W:WK47:B42,29,19,14,31", "47x33x24x13x36", "47x38x24x13x36"),
    ],
)
def test_a_pdn_capture_has_its_ends_unless_that_is_ambiguous(position, played, written):
    match = parlour.new("checkers", variant="international", position=position)
    match.play(played)
    assert f"1. {written} *" in export(match, ".pdn").text
