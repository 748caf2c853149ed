"""A stream of text, of which only the game in hand is held."""

from parlour.core import files
from parlour.core.errors import FileError
from parlour.core.language import _
from parlour.formats.sources import Source

#: In characters, with its comments and variations.
LONGEST_GAME = files.MEGABYTE


class TextBuffer:
    """From `at`, `text` has all that is left of the source, or else more than the longest game."""

    def __init__(self, source: Source) -> None:
        self._pieces = source.pieces()
        self.text = ""
        self.at = 0
        self.line = 1
        self.advance(0)

    def __bool__(self) -> bool:
        return self.at < len(self.text)

    def line_at(self, place: int) -> int:
        return self.line + self.text.count("\n", self.at, place)

    def advance(self, end: int, start: int | None = None) -> None:
        """Go past a game, and past whatever stands before its start."""
        if end - self.at > LONGEST_GAME:
            raise too_long(self.line_at(start or self.at))
        self.line, self.at = self.line_at(end), end
        if len(self.text) - end <= LONGEST_GAME and (piece := next(self._pieces, None)) is not None:
            pieces = [self.text[end:], piece]
            while (
                sum(map(len, pieces)) < 2 * LONGEST_GAME and (piece := next(self._pieces, None)) is not None
            ):
                pieces.append(piece)
            self.text, self.at = "".join(pieces), 0


def too_long(line: int) -> FileError:
    message = _("The game at line {line} is longer than the limit of {size} MB")
    return FileError(message.format(line=line, size=LONGEST_GAME // files.MEGABYTE))
