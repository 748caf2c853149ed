"""A file or a pasted text that holds games, read as people save it and a little at a time."""

import codecs
import io
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO, Self

from parlour.core import files
from parlour.core.errors import FileError
from parlour.core.game import Game
from parlour.core.language import _

LARGEST = 2048 * files.MEGABYTE
_PIECE = 2**16
#: Byte-order marks, which files that were joined have in the middle; padding; an old end-of-file mark.
_NOT_TEXT = "\ufeff", "\0", "\x1a"


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", errors="replace"), error.end


# Archives are joined from many files, so the encoding may change from one game to the next.
codecs.register_error("parlour-windows", _as_windows)


class Source:
    """`likely` is the game that the reader expects, if any. It settles doubt."""

    def __init__(self, content: Path | bytes, likely: Game[Any] | None = None) -> None:
        self._content = content
        self.path = content if isinstance(content, Path) else None
        self.likely = likely

    @classmethod
    def of_text(cls, text: str, likely: Game[Any] | None = None) -> Self:
        return cls(text.encode(errors="replace"), likely)

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        if isinstance(self._content, bytes):
            yield io.BytesIO(self._content)
            return
        try:
            status = self._content.stat()
            if not stat.S_ISREG(status.st_mode):  # a pipe or a device might never end
                raise FileError(_("It is not a file"))
            files.check_size(status.st_size, LARGEST)
            with self._content.open("rb") as file:
                yield file
        except (OSError, ValueError) as error:
            raise FileError(files.cause_of(error)) from error

    @cached_property
    def first_bytes(self) -> bytes:
        with self.open() as file:
            return file.read(_PIECE)

    @cached_property
    def head(self) -> str:
        """Enough of the text to tell its format by."""
        return next(self.sample().pieces(), "")

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower() if self.path else ""

    def sample(self) -> "Source":
        """Only the beginning."""
        return Source(self.first_bytes, self.likely)

    def pieces(self) -> Iterator[str]:
        """The text, with a line feed for every kind of line end."""
        wide = files.wide_encoding(self.first_bytes)
        encoding, errors = (wide, "replace") if wide else ("utf-8", "parlour-windows")
        with self.open() as file, io.TextIOWrapper(file, encoding, errors) as text:
            while piece := text.read(_PIECE):
                for mark in _NOT_TEXT:
                    piece = piece.replace(mark, "")
                yield piece

    def text(self, limit: int) -> str:
        """All of the text, if it has at most `limit` bytes."""
        with self.open() as file:
            content = file.read(limit + 1)
        files.check_size(len(content), limit)
        return files.decode_text(content)
