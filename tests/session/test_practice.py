"""Lessons, puzzles and one's own mistakes, as a player goes through them."""

from datetime import date, timedelta

import pytest

import parlour
from parlour.core.intents import Intent
from parlour.learning.lessons import lessons_of
from parlour.learning.puzzles import daily_puzzle, puzzles_of
from parlour.session import activities
from parlour.session.exercises import LessonExercise, PuzzleExercise
from parlour.session.practice import Practice
from parlour.session.transitions import follow

DAY = date(2026, 12, 29)


def open_exercise(room, exercise):
    return room.begin(Practice(exercise, room.factory))


def solve(room, practice):
    while not practice.is_held:
        room.play(practice, practice.exercise.right_move(practice.match))
    return practice.view.card


def wrong_move(practice):
    right = practice.exercise.right_move(practice.match)
    return next(move for move in practice.match.legal_moves() if move != right)


def test_a_lesson_answers_without_saying_that_it_thinks(room):
    practice = open_exercise(room, LessonExercise(lessons_of(parlour.catalogue()["reversi"])[0]))
    solve(room, practice)
    assert {update.view.card.headline.text for update in room.updates} == {practice.exercise.prompt, "Right!"}


@pytest.mark.parametrize("game", parlour.catalogue().values(), ids=lambda game: game.id)
def test_a_newcomer_is_led_through_every_lesson_and_none_enters_the_library(room, game):
    first = room.begin(room.factory.start(game))
    assert first.view.card.headline.text == f"New to {game.name}?"
    practice, steps = follow(room.factory, first, Intent.FIRST_LESSON), 0
    first.close()
    while practice:
        assert solve(room, room.begin(practice)).headline.text == "Right!"
        practice, steps = follow(room.factory, practice, Intent.NEXT_EXERCISE), steps + 1
    assert steps == sum(len(lesson.steps) for lesson in lessons_of(game))
    assert all(each.is_done for each in activities.lessons(room.factory, game))
    assert not any(entry.has_begun for entry in room.factory.library.entries())
    assert room.begin(room.factory.start(game)).view.card is None


def test_a_lesson_that_was_declined_is_not_offered_again(room):
    room.sit("reversi", "human,1").act(Intent.DISMISS)
    assert room.sit("reversi", "human,1").view.card is None
    assert room.sit("ataxx", "human,1").view.card


def test_a_wrong_try_is_answered_and_taken_back(room):
    lesson = lessons_of("reversi")[0]
    practice = open_exercise(room, LessonExercise(lesson, 1))
    before = practice.view.board.cells
    room.play(practice, wrong_move(practice))
    answer = next(update.view.card for update in room.updates if update.cue == "wrong")
    assert answer.headline.text == "Not quite"
    assert answer.lines[0] in [mistake.text for mistake in lesson.steps[1].mistakes]
    assert (practice.view.board.cells, practice.view.may_move) == (before, True)
    practice.act(Intent.HINT)
    assert practice.view.status_line.text == f"Try {lesson.steps[1].right[0]}"


def test_the_rules_lesson_ends_in_a_game_against_the_weakest_level(room):
    lesson = lessons_of("reversi")[0]
    practice = open_exercise(room, LessonExercise(lesson, len(lesson.steps) - 1))
    assert solve(room, practice).actions[0].intent is Intent.FIRST_GAME
    game = follow(room.factory, practice, Intent.FIRST_GAME)
    assert (game.seats, game.match.moves) == ((None, 1), [])


@pytest.mark.parametrize("game", ["reversi", "four-in-a-row", "ataxx", "checkers"])
def test_a_puzzle_is_played_to_its_end_and_only_the_first_try_is_rated(room, game):
    rules, progress = parlour.catalogue()[game], room.factory.progress
    longest = max(puzzles_of(rules), key=lambda puzzle: len(puzzle.solution))
    practice = open_exercise(room, PuzzleExercise(longest))
    assert solve(room, practice).lines[-1].startswith("Puzzle rating")
    assert practice.match.moves == list(longest.solution)
    assert (rating := progress.puzzle_rating(rules).value) > 1000
    again = open_exercise(room, PuzzleExercise(longest))
    room.play(again, wrong_move(again))
    assert progress.puzzle_rating(rules).value == rating
    other = room.begin(follow(room.factory, practice, Intent.NEXT_EXERCISE))
    room.play(other, wrong_move(other))
    solve(room, other)
    assert progress.puzzle_rating(rules).value < rating


def test_the_daily_puzzle_keeps_a_streak(room):
    def today(day):
        return activities.today(room.factory, day)[0]

    for day in DAY, DAY + timedelta(1):
        practice = room.begin(today(day).open())
        assert (practice.match.position, today(day).is_done) == (daily_puzzle(day).match().position, False)
        card = solve(room, practice)
    assert (card.lines[-1], today(day).is_done) == ("Streak: 2 days", True)
    assert [today(day + timedelta(later)).note for later in (1, 2)] == ["Streak: 2 days", ""]


def test_a_reviewed_mistake_becomes_a_puzzle_until_it_is_put_right(room):
    game = room.sit("four-in-a-row", "human,1", position="......./......./......./O....../O.....X/O....XX")
    room.play(game, "4")
    game.act(Intent.RESIGN)
    game.act(Intent.REVIEW)
    room.loop.run_while(lambda: not game.coach.is_complete)
    practice = follow(room.factory, game, Intent.PRACTISE_MISTAKES)
    game.close()
    assert room.begin(practice).view.card.headline.text == "Red played 4 here. Find a better move."
    for move in "4", "5":
        room.play(practice, move)
        assert any(update.cue == "wrong" for update in room.updates)
        room.updates.clear()
    room.play(practice, "1")
    assert practice.view.card.headline.text == "Right!"
    [*_others, own] = activities.puzzles(room.factory, game.game)
    assert (own.title, own.note) == ("Your own mistakes", "1 to solve")
    solve(room, room.begin(own.open()))
    assert room.factory.progress.mistakes(game.game) == []
