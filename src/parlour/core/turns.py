"""A turn is what one undo takes back: a move, or a round of moves made at once, and the chance after it."""

from collections import deque
from typing import Any

from msgspec import Struct

from parlour.core.dice import Dice
from parlour.core.events import AgreedDraw, Chance, Ending, Event, Played, Resignation
from parlour.core.game import Game, Outcome
from parlour.core.grid_game import GridGame
from parlour.core.language import _
from parlour.core.operations import Step


class Turn(Struct, frozen=True):
    events: tuple[Event, ...]
    #: The position before the turn, after its moves if it has any, and after each chance result.
    states: tuple[Any, ...]
    outcome: Outcome | None
    #: Counted from the start of the match to the end of this turn.
    event_count: int
    move_count: int

    @property
    def state(self) -> Any:
        return self.states[-1]

    @property
    def played(self) -> tuple[Played, ...]:
        return tuple(event for event in self.events if isinstance(event, Played))

    @property
    def move(self) -> str:
        """What `Game.play` was given; empty for the deal or an early end."""
        return _joined(self.played)

    def steps(self, game: GridGame[Any]) -> list[Step]:
        """What the turn did to the board."""
        steps: list[Step] = []
        states = deque(self.states)
        if self.played:
            steps += game.steps(states.popleft(), self.move, states[0])
        for event in self.events:
            if isinstance(event, Chance):
                steps += game.chance_steps(states.popleft(), event.result, states[0])
        return steps


def _joined(played: tuple[Played, ...]) -> str:
    return " ".join(event.move for event in played)


def before_anything(start: Any) -> Turn:
    return Turn((), (start,), None, 0, 0)


def take_turn(
    game: Game[Any], seed: int, last: Turn, played: tuple[Played, ...], record: deque[Event]
) -> Turn:
    """Play legal moves, if any, and then all the chance that is due.

    The record wins: results are taken from the front of `record` while it has them, and only then rolled.
    """
    events: list[Event] = [*played]
    states = [last.state, game.play(last.state, _joined(played))] if played else [last.state]
    while (result := game.chance(states[-1], Dice(seed, last.event_count + len(events)))) is not None:
        if record and isinstance(record[0], Chance):
            result = record[0].result
            record.popleft()
        events.append(Chance(result))
        states.append(game.play_chance(states[-1], result))
    return Turn(
        tuple(events),
        tuple(states),
        game.outcome(states[-1]),
        last.event_count + len(events),
        last.move_count + len(played),
    )


def end_early(game: Game[Any], last: Turn, ending: Ending) -> Turn:
    """The turn in which the players, not the rules, end the game."""
    if isinstance(ending, AgreedDraw):
        outcome = Outcome(None, _("agreed draw"))
    else:
        reason = _("resignation") if isinstance(ending, Resignation) else _("out of time")
        outcome = Outcome(1 - ending.seat if len(game.seats) == 2 else None, reason)
    return Turn((ending,), (last.state,), outcome, last.event_count + 1, last.move_count)
