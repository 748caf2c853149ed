"""The intents that lead from one session to another."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace

from parlour.core.errors import FileError
from parlour.core.intents import Intent
from parlour.learning.lessons import lessons_of
from parlour.search.levels import LEVELS
from parlour.session.ending import level_after
from parlour.session.exercises import Exercise, LessonExercise, MistakeExercise
from parlour.session.factory import SessionFactory
from parlour.session.hints import mistakes_of, require_fairness
from parlour.session.practice import Practice
from parlour.session.session import Session
from parlour.storage.library import Slot


def follow(factory: SessionFactory, session: Session, intent: Intent) -> Session | None:
    """The session that an intent leads to, or None if it leads to none from here. Raises `ParlourError`."""
    if intent is Intent.BACK:
        return factory.from_library(session.origin.id) if session.origin and session.origin.id else None
    if intent is Intent.STUDY:
        require_fairness(session)
    make = _TRANSITIONS.get(intent)
    return make(factory, session) if make and intent in session.view.actions else None


def _first_game(factory: SessionFactory, session: Session) -> Session:
    """After a lesson: its game, against the weakest level. The lesson's own board may be a small one."""
    game = session.game.with_options()
    presets = (each for each in map(game.with_options, game.presets) if each == session.game)
    return factory.start(next(presets, game), (None, *[min(LEVELS)] * (len(game.seats) - 1)))


def _practice(factory: SessionFactory, exercise: Exercise, origin: Slot | None = None) -> Session:
    practice = Practice(exercise, factory)
    practice.origin = origin
    return practice


def _next_exercise(factory: SessionFactory, session: Session) -> Session | None:
    assert isinstance(session, Practice)
    exercise = session.exercise.following(factory.progress)
    return _practice(factory, exercise, session.origin) if exercise else None


def _game_beside(step: int, factory: SessionFactory, session: Session) -> Session:
    """A broken game is refused once, and passed over the next time."""
    assert session.in_file
    place = replace(session.in_file, index=session.in_file.index + step)
    try:
        return factory.study_file(place.read[place.index].replay(), place=place)
    except FileError:
        session.in_file = place
        session.refresh()
        raise


_TRANSITIONS: Mapping[Intent, Callable[[SessionFactory, Session], Session | None]] = {
    Intent.REMATCH: SessionFactory.rematch,
    Intent.NEXT_LEVEL: lambda factory, session: factory.rematch(session, False, level_after(session)),
    Intent.STUDY: SessionFactory.study,
    Intent.PLAY_FROM_HERE: lambda factory, session: factory.play_from(session.match),
    Intent.PREVIOUS_GAME: partial(_game_beside, -1),
    Intent.NEXT_GAME: partial(_game_beside, 1),
    Intent.FIRST_GAME: _first_game,
    Intent.FIRST_LESSON: lambda factory, session: _practice(
        factory, LessonExercise(lessons_of(session.game)[0])
    ),
    Intent.PRACTISE_MISTAKES: lambda factory, session: _practice(
        factory, MistakeExercise(mistakes_of(session)), session.slot
    ),
    Intent.NEXT_EXERCISE: _next_exercise,
}
