"""The errors that bad input causes. Each message is one line that names the cause."""

from collections.abc import Iterable

_LONGEST_QUOTE = 40


class ParlourError(Exception):
    """Base of every error that bad input causes."""


class UnknownGameError(ParlourError):
    """No game of that name is installed."""


class OptionError(ParlourError):
    """An option, preset, seed, seat or level is unknown or past its limits."""


class PositionError(ParlourError):
    """The text is not a position of this game."""


class MoveError(ParlourError):
    """A move, or an undo or redo, is refused."""


class UnreadableMoveError(MoveError):
    """The text is not a move in this game's notation."""


class IllegalMoveError(MoveError):
    """The move can be read, but the rules forbid it now. `cells` shows the player where to look."""

    def __init__(self, reason: str, cells: Iterable[int] = ()) -> None:
        super().__init__(reason)
        self.cells = tuple(cells)


class FileError(ParlourError):
    """A file, or the library, cannot be read or written."""


def quote(typed: object) -> str:
    """Show what a user gave inside a message, on one line and cut short.

    >>> print(quote("f5"), quote(12))
    'f5' 12
    """
    try:
        text = repr(typed)
    except ValueError:  # Python refuses to print an integer of thousands of digits
        return "…"
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"
