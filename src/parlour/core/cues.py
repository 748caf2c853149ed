"""The sounds that a game may ask for. Games name them; `parlour.themes` says how they sound."""

from typing import Literal, TypeAlias

from parlour.core.board import EMPTY
from parlour.core.operations import Change, Move, Step

Cue: TypeAlias = Literal[
    # Pieces.
    "pick",
    "place",
    "flip",
    "drop",
    "roll",
    "jump",
    "capture",
    "clear",
    "crown",
    # Scenes.
    "beep",
    "tick",
    "right",
    "wrong",
    "tie",
    # The game as a whole.
    "win",
    "lose",
    "draw",
    "refuse",
]


def usual_cue(step: Step) -> Cue:
    """What the first operation of a step sounds like."""
    match step[0]:
        case Move(motion=motion):
            return motion
        case Change(piece=piece) if piece == EMPTY:
            return "clear"
        case operation:
            return "flip" if operation.flip else "place"
