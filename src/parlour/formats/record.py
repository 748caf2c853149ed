"""One game as a file has it, before the rules have seen it."""

from collections.abc import Callable
from typing import NoReturn

from msgspec import Struct

from parlour.core.errors import FileError, ParlourError
from parlour.core.language import _

MOST_MOVES = 10_000


class Record(Struct):
    tags: dict[str, str] = {}
    position: str | None = None
    #: As they are written, which may leave passes out. One that cannot be read is refused in its turn.
    moves: list[str] = []
    #: Their words, by the number of written moves before them.
    comments: dict[int, list[str]] = {}
    #: What a match cannot hold, each as a sentence.
    left_behind: set[str] = set()

    def remark(self, text: str) -> None:
        """Add a comment on the last move."""
        if words := text.split():
            self.comments.setdefault(len(self.moves), []).extend(words)

    def check_length(self) -> None:
        if len(self.moves) > MOST_MOVES:
            raise FileError(_("It has more than the limit of {count} moves").format(count=MOST_MOVES))


def broken(error: ParlourError) -> Callable[[], NoReturn]:
    """The replay of a game that was seen to be broken as soon as it was found."""
    cause = str(error)  # the error itself would keep its frames, and their text, alive

    def replay() -> NoReturn:
        raise FileError(cause)

    return replay
