"""Reading text as people save it, and writing a file whole or not at all."""

import codecs
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from parlour.core.errors import FileError
from parlour.core.language import _

MEGABYTE = 2**20
_LONGEST_LINE = 200


def exists(path: str) -> bool:
    return os.path.exists(path)  # noqa: PTH110  (Path's raises for a name that is too long)


def read_text(path: str | os.PathLike[str], limit: int) -> str:
    """The text of a file of at most `limit` bytes."""
    try:
        if not stat.S_ISREG(Path(path).stat().st_mode):  # a pipe or a device might never end
            raise FileError(_("It is not a file"))
        with Path(path).open("rb") as file:
            content = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise FileError(cause_of(error)) from error
    check_size(len(content), limit)
    return decode_text(content)


def decode_text(content: bytes) -> str:
    """Read UTF-8 or UTF-16, with or without a byte-order mark, or else Windows' superset of Latin-1."""
    if wide := wide_encoding(content):
        text = content.decode(wide, errors="replace")
    else:
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = content.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    return text.rstrip("\0\x1a")  # padding, and the end-of-file mark of old editors


def wide_encoding(start: bytes) -> str | None:
    """The kind of UTF-16 that begins with these bytes, if any."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in start[:2]:
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return None


def write_atomically(path: str | os.PathLike[str], content: bytes, limit: int) -> None:
    """`limit` is the reader's: a file that could not be opened again is not written."""
    check_size(len(content), limit)
    with replacing(path) as file:
        file.write(content)


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Replace a file in one step, so that a crash, an error or a full disk leaves the old one whole."""
    try:
        target = Path(os.path.realpath(path))  # a link stays a link
        mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
        if mode is not None and not mode & stat.S_IWUSR:  # renaming would pay no heed
            raise FileError(_("It is write-protected"))
        draft = target.with_name(f".{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if mode is not None:
                draft.chmod(mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        raise FileError(cause_of(error)) from error


def set_aside(path: Path, *companions: str) -> Path | None:
    """Rename a damaged file, and those whose names add `companions` to it. None if that fails."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    try:
        aside = path.rename(next(name for name in names if not name.exists()))
        for ending in companions:
            with suppress(FileNotFoundError):
                Path(f"{path}{ending}").rename(f"{aside}{ending}")
    except OSError:
        return None
    return aside


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise FileError(_("It is larger than the limit of {size} MB").format(size=limit // MEGABYTE))


def cause_of(error: Exception) -> str:
    """The system's words, without the error number and path that Python adds."""
    return getattr(error, "strerror", None) or str(error)


def fault_in(text: str, error: Exception) -> str:
    """What the JSON reader said of `text`, with the line where it gave a byte: editors count lines."""

    def line(found: re.Match[str]) -> str:
        before = text.encode(errors="replace")[: int(found[1])]
        return _("(line {number})").format(number=before.count(b"\n") + 1)

    return one_line(re.sub(r"\(byte ([0-9]{1,9})\)$", line, str(error)))


def printable(text: str) -> str:
    """`text` without line breaks, or anything else that a terminal would obey."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def one_line(text: str) -> str:
    """Text from outside, made safe to print in a one-line message."""
    return printable(text[:_LONGEST_LINE]) + "…" * (len(text) > _LONGEST_LINE)


def shown(path: str | os.PathLike[str]) -> str:
    return one_line(os.fspath(path))
