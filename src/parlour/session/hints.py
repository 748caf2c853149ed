"""Asking for advice: a hint, ratings or a review. Whatever is refused raises `ParlourError`."""

from parlour.analysis.score import Score, reason_for, require_judgeable
from parlour.core.errors import MoveError
from parlour.core.language import _
from parlour.search.analysis import Analysis
from parlour.search.levels import STRONGEST
from parlour.session import navigation
from parlour.session.running import ADVICE_SECONDS, RunningGame
from parlour.session.situation import Hint


def ask_for_hint(game: RunningGame) -> None:
    def show(found: Analysis) -> None:
        position = game.match.view(seat).state
        reason = reason_for(game.game, position, seat, found.move, Score(found.value, found.exact))
        sentence = _("Try {move}: {reason}") if reason else _("Try {move}")
        game.hint = Hint(found.move, sentence.format(move=found.move, reason=reason))
        game.note_help()
        game.tell(game.hint.text)

    _require_fairness(game)
    seat = game.require_human()
    if game.game.forced_move(game.match.state):
        raise MoveError(_("There is only one move"))
    game.ask_computer(seat, STRONGEST, ADVICE_SECONDS, show)
    game.refresh()


def toggle_ratings(game: RunningGame) -> None:
    if not game.coach.rates:
        _require_fairness(game)
        require_judgeable(game.game)
        game.note_help()
    game.coach.rates = not game.coach.rates
    game.tell(_("Ratings with = are exact, and those with ≈ are guesses") if game.coach.rates else "")


def review(game: RunningGame) -> None:
    """Begin a review, or go on with one. That of a finished game ends on its turning point."""

    def done() -> None:
        stop_review(game)
        if game.is_over and not game.looking:
            show_turning_point(game)

    _require_fairness(game)
    require_judgeable(game.game)
    if not (turns := game.state.turns_with_moves):
        raise MoveError(_("There are no moves to review yet"))
    game.note_help()
    game.coach.review(turns, done)
    game.refresh()


def stop_review(game: RunningGame) -> None:
    game.coach.stop_review()
    game.refresh()


def close_review(game: RunningGame) -> None:
    game.coach.close_review()
    game.refresh()


def show_turning_point(game: RunningGame) -> None:
    if turning := game.coach.turning_point:
        navigation.look_in_game(game, turning.number - 1)


def _require_fairness(game: RunningGame) -> None:
    if game.is_live_online:
        raise MoveError(_("There are no hints or reviews until a network game is over"))
