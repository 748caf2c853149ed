"""Reading text as people save it, and writing a file whole or not at all."""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from math import inf
from pathlib import Path
from typing import BinaryIO
from xml.parsers import expat

from parlour.core.errors import FileError
from parlour.core.language import _

MEGABYTE = 2**20
_LONGEST_LINE = 200
#: The encodings to choose from, and what is added to charset-normalizer's measure of noise for each.
#: A name or two are too little for it to judge by alone: it takes `Café` for `CafÃ©` or `Cafй`.
_HANDICAPS = {"utf_8": -2, "utf_16": -2, "cp1251": 0, "cp932": 0.01, "utf_16_le": 0.5, "utf_16_be": 0.5}
_PACKAGE = Path(__file__).parents[1]


def exists(path: str) -> bool:
    return os.path.exists(path)  # noqa: PTH110  (Path's raises for a name that is too long)


@contextmanager
def opened(path: str | os.PathLike[str], limit: int) -> Iterator[BinaryIO]:
    """A file of at most `limit` bytes, open for reading."""
    try:
        status = Path(path).stat()
        if not stat.S_ISREG(status.st_mode):  # a pipe or a device might never end
            raise FileError(_("It is not a file"))
        check_size(status.st_size, limit)
        with Path(path).open("rb") as file:
            yield file
    except (OSError, ValueError) as error:
        raise FileError(cause_of(error)) from error


def read_text(path: str | os.PathLike[str], limit: int) -> str:
    with opened(path, limit) as file:
        return file.read().decode() if Path(path).is_relative_to(_PACKAGE) else decode_text(file.read(limit))


def decode_text(content: bytes) -> str:
    """The text, less a byte-order mark, padding, and the end-of-file mark of old editors."""
    return content.decode(encoding_of(content), errors="replace").strip("\ufeff\0\x1a")


def encoding_of(content: bytes) -> str:
    from charset_normalizer import from_bytes  # slow to import, and not needed for a start

    # Western accents stand singly. Moves look like noise, hence no threshold.
    handicaps = _HANDICAPS | {"cp1252": 0.02 if re.search(rb"[\x80-\xff]{3}", content) else -1}
    readings = from_bytes(content, cp_isolation=[*handicaps], threshold=inf, preemptive_behaviour=False)
    return min(((r.chaos + handicaps[r.encoding], r.encoding) for r in readings), default=(0, "utf_8"))[1]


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
    return text if text.isprintable() else "".join(letter if letter.isprintable() else "?" for letter in text)


def one_line(text: str) -> str:
    """Text from outside, made safe to print in a one-line message."""
    return printable(text[:_LONGEST_LINE]) + "…" * (len(text) > _LONGEST_LINE)


def shown(path: str | os.PathLike[str]) -> str:
    return one_line(os.fspath(path))


def read_svg(path: Path) -> str:
    """Raises `FileError`, naming the file and the cause."""
    tags: list[str] = []
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda tag, _attributes: tags.append(tag)
    try:
        text = read_text(path, MEGABYTE).strip()
        if text.startswith("<?xml"):  # the text is decoded, so a declaration of its encoding would mislead
            text = text.partition("?>")[2].lstrip()
        parser.Parse(text, True)
        if tags[0] != "svg":
            raise FileError(_("It is not an SVG picture"))
    except (FileError, expat.ExpatError) as error:
        message = _("Cannot load the picture {path}: {cause}")
        raise FileError(message.format(path=shown(path), cause=error)) from error
    return text
