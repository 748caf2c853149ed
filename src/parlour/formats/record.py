"""A game as a file has it, before any of its moves is played."""

from msgspec import Struct


class Line(Struct, kw_only=True):
    """The main line or a variation. Comments and marks go by the number of written moves before them."""

    #: As they are written, which may leave passes out. One that cannot be read is refused in its turn.
    moves: list[str] = []
    comments: dict[int, list[str]] = {}
    marks: dict[int, list[str]] = {}
    #: Each with the written move whose place it takes, counted from 1.
    variations: list[tuple[int, "Line"]] = []

    def add_comment(self, text: str) -> None:
        if text := text.strip():
            self.comments.setdefault(len(self.moves), []).append(text)


class Record(Line):
    tags: dict[str, str] = {}
    position: str | None = None
    #: What the file has and a match cannot hold, each as a sentence.
    left_behind: set[str] = set()
