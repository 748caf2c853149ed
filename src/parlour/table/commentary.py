"""The state of a table in words, the same in every front end."""

from typing import Any

from parlour.core.events import Played
from parlour.core.game import Game
from parlour.core.language import _
from parlour.table.table import Table


def player_name(table: Table, seat: int, own_name: str) -> str:
    """The name on a seat. Where several humans or computers play, their sides tell them apart."""
    seats = table.sitting.seats
    if seats[seat] is None:
        return own_name if seats.count(None) == 1 else table.game.seats[seat]
    return _("Computer") if len(seats) - seats.count(None) == 1 else table.game.seats[seat]


def status(table: Table) -> str:
    match = table.match
    if match.outcome:
        return result(table)
    if table.paused:
        return _("Paused")
    if table.can_play_on or table.looking or (table.divert and match.can_redo):
        return _("Looking at move {number}").format(number=table.timeline.current.move_count)
    seat = match.to_move[0] if table.human_to_move is None else table.human_to_move
    side = table.game.seats[seat]
    if forced := table.game.forced_move(match.state):
        return _("{side} has no choice but to {move}").format(side=side, move=forced)
    if table.human_to_move is None:
        return _("{name} is thinking…").format(name=player_name(table, seat, side))
    if table.busy:
        return _("Let me think…")
    return _("Your move") if len(table.sitting.humans) == 1 else _("{side} to move").format(side=side)


def result(table: Table) -> str:
    """How the game ended, or "" if it has not."""
    if not (outcome := table.match.outcome):
        return ""
    humans, alone = table.sitting.humans, len(table.game.seats) == 1
    if outcome.winner is None:
        sentence = _("Game over: {reason}") if alone else _("A draw: {reason}")
    elif humans == (outcome.winner,):
        sentence = _("You win: {reason}")
    else:
        sentence = _("{name} wins: {reason}")
    name = (
        "" if outcome.winner is None else player_name(table, outcome.winner, table.game.seats[outcome.winner])
    )
    return sentence.format(name=name, reason=outcome.reason)


def forced_notice(table: Table) -> str:
    """That the last move was forced, which a player would otherwise miss; else ""."""
    turn = table.timeline.current
    if not (turn.played and table.game.forced_move(turn.states[0])):
        return ""
    return _("{side} had to {move}").format(side=table.game.seats[turn.played[0].seat], move=turn.move)


def last_turn(table: Table) -> str:
    """What has just been played, for those who cannot see it happen."""
    return forced_notice(table) or ". ".join(
        _said(table.game, event) for event in table.timeline.current.played
    )


def _said(game: Game[Any], event: Played) -> str:
    return _("{side}: {move}").format(side=game.seats[event.seat], move=event.move)


def scores(table: Table) -> str:
    return "   ".join(f"{_(label)} {score}" for label, score in table.match.scores.items())


def setup_name(game: Game[Any]) -> str:
    """The preset that has these options, or else those that differ from the usual ones."""
    for name, preset in game.presets.items():
        if game == game.with_options(name):
            return preset.label
    usual = game.with_options().options
    changed = (f"{name}={value}".lower() for name, value in game.options.items() if value != usual[name])
    return ", ".join(changed) or _("Standard")
