"""Classic parlour games. See docs/library.md.

The names in `__all__`, their members without a leading underscore, and `parlour.testing.check`
are public. Every sub-package is private and may change.
"""

from parlour.ai.analysis import Analysis
from parlour.ai.computer import Computer, analyse
from parlour.core.board import EMPTY, Board, Look, Piece, placed
from parlour.core.dice import Dice
from parlour.core.errors import (
    FileError,
    IllegalMoveError,
    MoveError,
    OptionError,
    ParlourError,
    PositionError,
    UnknownGameError,
    UnreadableMoveError,
)
from parlour.core.game import Game, Outcome
from parlour.core.grid import Grid
from parlour.core.grid_game import GridGame
from parlour.core.help import Diagram, Help
from parlour.core.marks import ClickPath, Marks
from parlour.core.match import Match
from parlour.core.matches import load, new, read
from parlour.core.operations import Change, Move, Replace
from parlour.core.options import Choice, Number, Preset, Switch
from parlour.core.registry import catalogue
from parlour.core.view import View
from parlour.engines.coach.judgement import Judgement
from parlour.engines.coach.review import review

__all__ = [
    "EMPTY",
    "Analysis",
    "Board",
    "Change",
    "Choice",
    "ClickPath",
    "Computer",
    "Diagram",
    "Dice",
    "FileError",
    "Game",
    "Grid",
    "GridGame",
    "Help",
    "IllegalMoveError",
    "Judgement",
    "Look",
    "Marks",
    "Match",
    "Move",
    "MoveError",
    "Number",
    "OptionError",
    "Outcome",
    "ParlourError",
    "Piece",
    "PositionError",
    "Preset",
    "Replace",
    "Switch",
    "UnknownGameError",
    "UnreadableMoveError",
    "View",
    "analyse",
    "catalogue",
    "load",
    "new",
    "placed",
    "read",
    "review",
]
