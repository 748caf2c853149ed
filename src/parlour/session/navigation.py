"""Going back and forth in a game, and in and out of its variations. A refusal raises `MoveError`."""

from functools import partial

from parlour.core.errors import MoveError
from parlour.core.language import _
from parlour.core.tags import HELPED
from parlour.session import referee
from parlour.session.running import RunningGame
from parlour.session.view_model import Kind
from parlour.storage.library import Slot

#: A clock that has run out gets so many seconds when the game goes on in another line.
_GRACE = 10.0


def look_at(game: RunningGame, turn: int, kind: Kind = "jumped") -> None:
    """Show the board after a turn of the line on show, or as near to it as there are turns."""
    game.match._seek(max(0, min(turn, len(game.match._line) - 1)))
    game.is_playing_on = False
    if not game.looking:
        game.match._pending.update((event.seat, event.move) for event in game.state.pending)
    game.proceed(kind)


def look_in_game(game: RunningGame, turn: int) -> None:
    """As `look_at`, but on the main line."""
    game.match._follow(game.match._tree.main_line())
    look_at(game, turn)


def look_at_move(game: RunningGame, id: int) -> None:
    """Show the board after a move of the move list."""
    game.match._follow(game.match._tree.line_to(list(game.move_list.ids)[id]))
    look_at(game, game.match._cursor)


def stop_looking(game: RunningGame) -> None:
    if game.looking:
        look_in_game(game, len(game.state.turns) - 1)


def replay(game: RunningGame, turn: int = 0) -> None:
    """Show every move again, until anything else is done."""
    look_at(game, turn, "moved" if turn else "jumped")
    if game.match.can_redo:
        game.runner.wait(game.seconds_to_pause(), partial(replay, game, turn + 1))
        game.refresh()


def undo(game: RunningGame) -> None:
    """Return to a human's last choice. In a game that is over, or only looked at, that is just a look."""
    match = game.match
    if not (game.looking or game.is_over):
        game.submit(referee.Undo(game.humans))
    elif match._pending:
        look_at(game, match._cursor)
    else:
        look_at(game, referee.undo_target(game.game, match._turns(), match._cursor, game.humans))


def redo(game: RunningGame) -> None:
    if game.looking or game.is_networked:
        look_at(game, referee.redo_target(game.game, game.match._turns(), game.match._cursor, game.humans))
    else:
        game.submit(referee.Redo(game.humans))


def play_on(game: RunningGame) -> None:
    """Let the computer move from the board on show."""
    if game.can_play_on:
        if game.is_networked:
            game.seat_the_computer()
        game.is_playing_on = True
        game.proceed("changed")


def try_again(game: RunningGame) -> None:
    """Play on against the computer, in a variation: from the board on show, or in place of a judged move."""
    if judgement := game.coach.judgement_after(game.place_in_game):
        look_in_game(game, judgement.number - 1)
    if game.looking and not game.is_live_online:
        game.seat_the_computer()
        game.is_playing_on = True
        game.proceed("changed")
        game.tell(_("Try another move. The game itself is kept."))


def promote(game: RunningGame) -> None:
    """Go on with the game in the variation on show. One that was over stays in the library as it was."""
    _require_variation(game)
    if game.is_networked:
        raise MoveError(_("A network game stays as it was played"))
    match, was_over, shown = game.match, game.is_over, game.match._node
    if was_over:
        game.slot = Slot()
    match.promote()
    match._follow(match._tree.main_line())
    match.tags[HELPED] = "yes"
    left = [clock.at(game.now()) or _GRACE for clock in game.state.clocks]
    state = referee.state_of(match, game.state.control, left)
    game.adopt(state, "changed" if match._node is shown else "jumped", game.players)
    if was_over:
        game.tell(_("This is now a game of its own. The finished one stays in the library."))


def prune(game: RunningGame) -> None:
    """Delete the variation's move that is on show, and all that follows it."""
    _require_variation(game)
    game.match.prune()
    game.store()
    look_at(game, game.match._cursor)


def _require_variation(game: RunningGame) -> None:
    if not game.in_variation:
        raise MoveError(_("This move is in the game itself, and not in a variation"))
