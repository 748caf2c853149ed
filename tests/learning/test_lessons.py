"""Every lesson can be played, and what it says is so."""

import subprocess
import sys

import pytest
from msgspec.structs import replace

import parlour
from parlour import Claim, Mistake
from parlour.learning.claims import moves_of
from parlour.learning.lessons import Answer, answer, goes_on, learner, lessons_of, pointed_at, start
from parlour.testing import _check_lesson, check

LESSONS = {f"{game} {lesson.id}": lesson for game in parlour.catalogue() for lesson in lessons_of(game)}
every_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)


@every_lesson
def test_each_try_has_an_answer_and_each_claim_is_true(lesson):
    _check_lesson(lesson, claims=True)


@every_lesson
def test_a_learner_plays_it_through_in_one_seat(lesson):
    match = None
    for number, step in enumerate(lesson.steps):
        if not goes_on(lesson, number):
            match = start(lesson, number)
        assert match.position == start(lesson, number).position
        assert learner(lesson, number) == learner(lesson, 0)
        assert match.game.forced_move(match.state) is None
        said = answer(lesson, number, match.play(step.right[-1], learner(lesson, number)))
        assert said == Answer(True, step.praise, step.reply)
        for move in said.reply:
            match.play(move)


@every_lesson
def test_its_sentences_are_short_and_what_they_call_marked_is_marked(lesson):
    for step in lesson.steps:
        for text in step.text, step.praise, *(mistake.text for mistake in step.mistakes):
            assert 0 < len(text) <= 100, text
            assert step.point_at or "marked" not in text, text


@pytest.mark.parametrize("game", parlour.catalogue())
def test_the_rules_come_first_and_are_brief(game):
    rules = lessons_of(game)[0]
    assert rules.id == "rules"
    # A child of eight reads about a hundred words a minute, and needs some time to move.
    assert sum(len(f"{step.text} {step.praise}".split()) for step in rules.steps) <= 140
    assert len(rules.steps) <= 5


@pytest.mark.parametrize("game", parlour.catalogue())
def test_tactics_follow_the_rules(game):
    rules = parlour.catalogue()[game]
    tactics = [lesson for lesson in lessons_of(game) if lesson.id not in ("rules", "international")]
    assert len(tactics) >= (8 if isinstance(rules, parlour.GridGame) and len(rules.seats) == 2 else 1)
    assert {len(lesson.steps) for lesson in tactics} <= {2, 3, 4}


def test_the_middle_column_is_the_opening_books_winning_move():
    lesson = LESSONS["four-in-a-row centre"]
    for number, step in enumerate(lesson.steps):
        match = start(lesson, number)
        assert match.game._book_move(match.state) == (*step.right, 1)


@pytest.mark.parametrize("lesson", lessons_of("higher-lower"), ids=lambda lesson: lesson.id)
def test_the_likelier_guess_never_loses_with_the_stacked_cards(lesson):
    for number, step in enumerate(lesson.steps):
        match = start(lesson, number)
        match.play(*step.right)
        is_last_of_the_rules = (lesson.id, number) == ("rules", 4)
        assert (match.outcome and match.outcome.winner) == (0 if is_last_of_the_rules else None)
        assert bool(match.to_move) != is_last_of_the_rules


def test_no_lesson_is_loaded_until_one_is_wanted():
    script = "import parlour, sys; [parlour.new(id) for id in parlour.catalogue()]; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert [name for name in modules if name.endswith(".lessons")] == ["parlour.core.lessons"]


def test_a_lesson_has_its_own_options():
    game = parlour.new("reversi", width=12, reverse=True).game
    assert start(lessons_of(game)[0], 0).game == parlour.new("reversi", "small").game


def test_a_subclass_inherits_no_lessons():
    class Variant(type(parlour.catalogue()["reversi"])):
        pass

    assert lessons_of(Variant()) == []


def test_a_try_may_be_spelt_in_any_way():
    assert answer(LESSONS["checkers rules"], 2, "10x26").is_right
    assert answer(LESSONS["samegame rules"], 0, "E3").is_right


def test_a_wrong_try_is_refuted():
    said = answer(LESSONS["four-in-a-row rules"], 2, "1")
    assert said == Answer(False, "Then Yellow makes four. Drop your disc on top.", ("5",))


def test_an_illegal_try_gets_the_refusal_of_the_rules():
    with pytest.raises(parlour.IllegalMoveError, match="You must capture: 14x23"):
        answer(LESSONS["checkers rules"], 1, "5-9")


def test_an_opponent_who_moves_at_once_answers_every_try_alike():
    lesson = LESSONS["rock-paper-scissors rules"]
    assert {answer(lesson, 0, throw).reply for throw in ("rock", "paper", "scissors")} == {("scissors",)}


def test_cells_are_pointed_at_by_name_or_by_number():
    assert pointed_at(LESSONS["reversi rules"], 3) == {0}
    assert pointed_at(LESSONS["four-in-a-row rules"], 3) == {36, 30, 24}


@pytest.mark.parametrize("number", [-1, 5])
def test_a_step_that_is_not_there(number):
    with pytest.raises(parlour.OptionError, match="choose from 0 to 4"):
        start(LESSONS["reversi rules"], number)


OPEN_TWO = "......./......./......./......./..OO.../..XX..."
TWO_EMPTY = ".O.OOO/XOOOOO/XOXOOO/XOXXOO/OOXXXX/XXXXXO X"


@pytest.mark.parametrize(
    ("game", "position", "claim", "moves"),
    [
        ("four-in-a-row", OPEN_TWO, Claim("result", 1, least=1), ""),
        ("four-in-a-row", OPEN_TWO, Claim("result", 3, least=1), "2 5"),
        ("four-in-a-row", OPEN_TWO, Claim("estimate", 5, margin=50), "2 5"),
        ("reversi", TWO_EMPTY, Claim("gain", 2, most=-1, cells=("a1",)), "c1"),
        ("reversi", TWO_EMPTY, Claim("replies"), "c1"),
        ("reversi", TWO_EMPTY, Claim("exact"), "a1"),
        ("reversi", TWO_EMPTY, Claim("exact", margin=72), "a1 c1"),
    ],
)
def test_measures(game, position, claim, moves):
    assert moves_of(claim, parlour.new(game, position=position)) == set(moves.split())


LOSES = Claim("result", 2, most=-1)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"right": ("5", "4")}, r"gives \['5'\], not \['4', '5'\]"),
        ({"claims": (Claim("any"),)}, r"gives \['1', '2'"),
        ({"claims": ()}, "needs a right move and a claim"),
        ({"right": ("9",)}, "not among the legal moves"),
        ({"reply": ("9",)}, "not a column"),
        ({"point_at": ("z9",)}, "no cell z9"),
        ({"mistakes": [Mistake("No.", ("1",))]}, "a wrong try has no answer"),
        ({"mistakes": [Mistake("No."), Mistake("Never.")]}, "a mistake answers no move"),
        ({"mistakes": [Mistake("No.", ("5",)), Mistake("Never.")]}, "a move has two answers"),
        ({"mistakes": [Mistake("A win.", claim=Claim("result", 2, least=1))]}, "1 measures -1"),
        ({"mistakes": [Mistake("A loss.", claim=LOSES, reply=("7",))]}, "1 7 measures 0"),
    ],
)
def test_a_false_lesson_is_caught(changes, complaint):
    lesson = LESSONS["four-in-a-row rules"]
    false = replace(lesson, steps=[replace(lesson.steps[2], **changes)])
    with pytest.raises(AssertionError, match=f"lesson rules, step 0: .*{complaint}"):
        _check_lesson(false, claims=True)


def test_the_suite_checks_the_lessons_of_a_plug_in(gomoku, monkeypatch):
    game = parlour.new("gomoku", width=5, height=5).game
    check(game, matches=0, claims=True)
    [lesson] = sys.modules["gomoku_lessons"].LESSONS
    false = replace(lesson, steps=[replace(lesson.steps[0], right=("a1",))])
    monkeypatch.setattr("gomoku_lessons.LESSONS", [false])
    check(game, matches=0)
    with pytest.raises(AssertionError, match=r"gives \['f4'\]"):
        check(game, matches=0, claims=True)
