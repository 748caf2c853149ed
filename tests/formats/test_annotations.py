"""Variations, marks, comments, clocks and evaluations in PGN and PDN."""

from random import Random

import pytest

import parlour
from formats.samples import read_pasted, tree_of
from parlour.core.tree import Drawing
from parlour.formats.exports import export
from playing import after

PDN, PGN = '[GameType "20"]\n', '[Event "x"]\n'


def movetext(match, suffix):
    return " ".join(export(match, suffix).text.partition("\n\n")[2].split()[:-1])


@pytest.mark.parametrize(
    ("head", "text"),
    [
        (PDN, "1. 32-28 (1. 33-29 19-23 (1... 17-22)) 1... 19-23"),
        (PDN, "1. 32-28 (1. 33-29) (1. 31-27 $14) 1... 19-23 (1... 18-23 2. 38-32 (2. 37-32?)) 2. 28x19"),
        (PDN, "$3 {Start} 1. 32-28!? $14 $140 19-23(?) {Odd.} ({Or else} 1... 18-23!! {Better.})"),
        (PDN, "1. 32-28 (1. 32-28 19-23)"),
        (PDN, "1. 32-28 {[%clock w0:09:58 B0:10:00] Solid.} 19-23 {[%clock W0:09:58 b0:09:41]}"),
        (PDN, "1. 32-28 {[%clock B0:10:00] [%emt 0:00:02]}"),
        (PGN, "1. f5 {[%clk 1:02:03.25] [%eval -0.50,18]} d6 {[%eval #-3] Lost.} (1... f6 {[%clk 0:00:00]})"),
        (PGN, "1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1 5. -- e3 (5... f6)"),
        ('[FEN "x5o/7/7/7/7/7/o5x o 0 1"]\n', "1... a2 (1... b2 2. f2!) 2. f2"),
    ],
)
def test_what_is_read_is_written_back_even_by_way_of_a_save(head, text):
    suffix = ".pdn" if head == PDN else ".pgn"
    match = read_pasted(f"{head}{text} *")
    stored = read_pasted(export(match, ".parlour").text)
    assert (movetext(stored, suffix), export(stored, suffix).losses) == (text, [])


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("32-28* 19-23!*", "1. 32-28 $7 19-23! $7"),
        ("(33-29) 32-28", "1. 32-28 (1. 33-29)"),
        ("32-28 (33-29 (31-27)) (34-30)", "1. 32-28 (1. 33-29) (1. 31-27) (1. 34-30)"),
        ("32-28 {a} (33-29 2-0) {b} ({c}) ()", "1. 32-28 {a b c} (1. 33-29 {2-0})"),
        ("32-28 {Before [%clock 9:58] after}", "1. 32-28 {[%clk 0:09:58] Before after}"),
        ("32-28 {[%clk soon]}", "1. 32-28 {[%clk soon]}"),
    ],
)
def test_other_spellings_are_written_in_the_usual_way(text, written):
    assert movetext(read_pasted(f"{PDN}{text} *"), ".pdn") == written


def test_a_loaded_match_stands_at_the_end_of_its_main_line():
    match = read_pasted(PGN + "1. f5 {[%clk 0:01:30] [%eval 2.5] Usual.} d6!? (1... f6 2. e6) *")
    assert (match.moves, match.can_redo, match.comments) == (["f5", "d6"], False, {1: "Usual."})
    match.undo()
    assert (match.variations, match._node.clock, match._node.evaluation) == (["d6", "f6"], 90, "2.5")


def test_a_variation_takes_the_place_of_a_move_and_not_of_the_pass_before_it():
    match = read_pasted(PGN + "d3 c3 b3 b2 f5 a3 a1 c1 e3 (f6)")
    match.undo()
    assert (match.moves[-1], match.variations) == ("pass", ["e3", "f6"])


def test_a_broken_variation_is_kept_as_far_as_it_is_sound():
    match = read_pasted(PGN + "1. f5 (1. d3 c5 2. a1 (2. f6) b2) d6 (see below) 2. c3 *")
    assert movetext(match, ".pgn") == "1. f5 (1. d3 c5) 1... d6 2. c3"
    first, second = export(match, ".parlour").losses
    assert (
        first == "A variation at move 1 was read only as far as it is sound: "
        "move 3 (a1): a1 would not flip any disc"
    )
    assert second.startswith("A variation at move 2 was read only as far as it is sound: move 1 (see)")


def test_a_variation_never_becomes_the_main_line():
    match = read_pasted(PGN + "(1. f5) *", "reversi")
    assert (match.variations, len(export(match, ".pgn").losses)) == ([], 1)


@pytest.mark.parametrize(
    ("moves", "other", "text"), [(["f5"], "d6", "1. f5 (1. f5 d6)"), ([], "f5", "(1. f5)")]
)
def test_a_line_may_go_on_beside_a_resignation(moves, other, text):
    match = after("reversi", moves)
    match.resign(1)
    match.undo()
    match.branch(other)
    assert (movetext(match, ".pgn"), export(match, ".pgn").losses) == (text, [])
    assert read_pasted(export(match, ".pgn").text).outcome == parlour.Outcome(0, "resignation")


@pytest.mark.parametrize("comment", ["Two\n\n  paragraphs.", "a } b", "% ; ( { [x] 1-0", "déjà  vu\t!"])
def test_a_comment_survives_to_the_letter(comment):
    match = after("reversi", ["f5", "d6"])
    match.comments = dict.fromkeys(range(3), comment)
    text, losses = export(match, ".pgn")
    assert (read_pasted(text).comments, losses) == (match.comments, [])


@pytest.mark.parametrize(("comment", "kept"), [("a } b", "a ) b"), ('a\n[Event "b"]', 'a [Event "b"]')])
def test_a_comment_that_pdn_cannot_hold_is_altered_and_that_is_said(comment, kept):
    match = after("checkers", ["11-15"])
    match.comments[1] = comment
    text, losses = export(match, ".pdn")
    assert (read_pasted(text).comments, losses) == ({1: kept}, ["Some comments are altered."])


@pytest.mark.parametrize("suffix", [".txt", ".ggf"])
def test_other_formats_say_what_they_cannot_hold(suffix):
    match = read_pasted('[Result "*"] 1. f5! {[%clk 0:01:00] [%eval 1]} (1. d3) *')
    assert export(match, suffix).losses == [
        "Variations are left out.",
        "Marks such as ! and ? are left out.",
        "The clock times are left out.",
        "The evaluations are left out.",
    ]


@pytest.mark.parametrize(("game", "suffix"), [("reversi", ".pgn"), ("ataxx", ".pgn"), ("checkers", ".pdn")])
@pytest.mark.parametrize("seed", range(4))
def test_a_random_tree_survives(game, suffix, seed):
    random, match = Random(seed), parlour.new(game)
    for _ in range(150):
        if match.outcome or random.random() < 0.15:
            match.go_to(random.randrange(len(match.moves) + 1))
        if not match.outcome:
            match.branch(random.choice(match.legal_moves()))
            match._node.marks = random.choice([(), ("!",), ("?!", "$18")])
            match._node.comment = random.choice(["", "", "Why (not)?"])
    text, losses = export(match, suffix)
    assert (tree_of(read_pasted(text)), losses) == (tree_of(match), [])


def nested(depth):
    """At each move the line that goes on is a variation."""
    random, match = Random(1), parlour.new("reversi", width=14, height=14)
    for _ in range(depth):
        dead_end, further = random.sample(match.legal_moves(), 2)
        match.branch(dead_end)
        match.undo()
        match.branch(further)
    return match


def test_a_tree_that_could_not_be_read_again_is_not_written(tmp_path):
    assert nested(100).save(tmp_path / "deep.pgn") == []
    with pytest.raises(parlour.FileError, match="Variations are nested deeper"):
        nested(101).save(tmp_path / "deeper.pgn")
    assert [path.name for path in tmp_path.iterdir()] == ["deep.pgn"]


@pytest.mark.parametrize(
    ("game", "suffix", "move", "cells", "written"),
    [
        ("reversi", ".pgn", "f5", ("d6", "f4"), "[%csl Gd6] [%cal Rd6f4]"),
        ("checkers", ".pdn", "11-15", ("9", "14"), "[%csl G09] [%cal R0914]"),
        ("reversi", ".parlour", "f5", ("d6", "f4"), '"drawings": [["G", 43, 43], ["R", 43, 29]]'),
    ],
)
def test_arrows_and_circles_are_written_and_read(game, suffix, move, cells, written, tmp_path):
    match = parlour.new(game)
    match.play(move)
    start, end = map(match.game.grid.find, cells)
    match._node.drawings = Drawing("G", start, start), Drawing("R", start, end)
    match.comments[1] = "Look here"
    path = tmp_path / f"game{suffix}"
    assert match.save(path) == []
    assert written in path.read_text()
    again = parlour.load(path)
    assert (again._node.drawings, again.comments) == (match._node.drawings, {1: "Look here"})


def test_a_drawing_off_the_board_stays_in_the_comment(tmp_path):
    (path := tmp_path / "game.pgn").write_text('[Event "x"]\n\n1. f5 {[%cal Ga1z9]} d6 *')
    assert parlour.load(path).comments == {1: "[%cal Ga1z9]"}
