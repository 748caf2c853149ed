"""The state of a table in words, the same in every front end."""

from typing import Any

from parlour.core import files
from parlour.core.events import Played
from parlour.core.game import Game, Outcome
from parlour.core.language import _, ngettext
from parlour.core.tags import known
from parlour.core.turns import Turn
from parlour.session.session import Session


def player_name(session: Session, seat: int, own_name: str) -> str:
    """The name on a seat. Where several humans or computers play, their sides tell them apart."""
    seats = session.sitting.seats
    if session.sitting.names:
        return session.sitting.names[seat]
    if seats[seat] is None and (recorded := session.match.players[seat]):
        return recorded
    if seats[seat] is None:
        return own_name if seats.count(None) == 1 else session.game.seats[seat]
    return _("Computer") if len(seats) - seats.count(None) == 1 else session.game.seats[seat]


def status(session: Session) -> str:
    match = session.match
    if holdup := session.holdup:
        return holdup
    if match.outcome:
        return result(session)
    if session.paused:
        return _("Paused")
    if session.can_play_on or session.looking or (session.divert and match.can_redo):
        return _looking(session.timeline.current.move_count)
    seat = match.to_move[0] if session.human_to_move is None else session.human_to_move
    side = session.game.seats[seat]
    if forced := session.game.forced_move(match.state):
        return _("{side} has no choice but to {move}").format(side=side, move=forced)
    if session.human_to_move is None:
        return _("{name} is thinking…").format(name=player_name(session, seat, side))
    if session.busy:
        return _("Let me think…")
    return _("Your move") if len(session.sitting.humans) == 1 else _("{side} to move").format(side=side)


def _looking(moves: int) -> str:
    after = ngettext(
        "Looking at the board after {count} move", "Looking at the board after {count} moves", moves
    )
    return after.format(count=moves) if moves else _("Looking at the start")


def result(session: Session) -> str:
    """How the game ended, or "" if it has not."""
    if not (outcome := session.match.outcome):
        return ""
    winner = outcome.winner
    name = "" if winner is None else player_name(session, winner, session.game.seats[winner])
    return verdict(session.game, outcome, name, yours=session.sitting.humans == (winner,))


def verdict(game: Game[Any], outcome: Outcome, winner: str, *, yours: bool) -> str:
    if outcome.winner is None:
        sentence = _("Game over: {reason}") if len(game.seats) == 1 else _("A draw: {reason}")
    else:
        sentence = _("You win: {reason}") if yours else _("{name} wins: {reason}")
    return sentence.format(name=winner, reason=outcome.reason)


def comment(session: Session) -> str:
    """What the game's file says about the last move, or ""."""
    return " ".join(session.match.comments.get(session.timeline.current.move_count, "").split())


def recorded_result(session: Session) -> str:
    """At the end of a file's moves, how it says that the game ended, where the board does not show it."""
    match = session.match
    result = "" if match.outcome or match.can_redo or not match.moves else known(match.tags, "Result")
    return result and _("The recorded result is {result}").format(result=files.one_line(result))


def forced_notice(session: Session) -> str:
    return forced_in(session.game, session.timeline.current)


def forced_in(game: Game[Any], turn: Turn) -> str:
    """That the move was forced, which a player would otherwise miss; else ""."""
    if not (turn.played and game.forced_move(turn.states[0])):
        return ""
    return _("{side} had to {move}").format(side=game.seats[turn.played[0].seat], move=turn.move)


def last_turn(session: Session) -> str:
    return played_in(session.game, session.timeline.current)


def played_in(game: Game[Any], turn: Turn) -> str:
    """What was played, for those who cannot see it happen."""
    return forced_in(game, turn) or ". ".join(_said(game, event) for event in turn.played)


def _said(game: Game[Any], event: Played) -> str:
    return _("{side}: {move}").format(side=game.seats[event.seat], move=event.move)


def scores(session: Session) -> str:
    return "   ".join(f"{_(label)} {score}" for label, score in session.match.scores.items())


def setup_name(game: Game[Any]) -> str:
    """The preset that has these options, or else those that differ from the usual ones."""
    for name, preset in game.presets.items():
        if game == game.with_options(name):
            return preset.label
    usual = game.with_options().options
    changed = (f"{name}={value}".lower() for name, value in game.options.items() if value != usual[name])
    return ", ".join(changed) or _("Standard")
