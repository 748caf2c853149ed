"""The `.parlour` format: versioned JSON with one event on each line. See docs/files.md."""

import re
from pathlib import Path

import msgspec
from msgspec import Struct

from parlour.core import files
from parlour.core.errors import FileError
from parlour.core.events import Event, Played
from parlour.core.language import _
from parlour.core.options import Value

SUFFIX = ".parlour"
FORMAT = "parlour"
VERSION = 1
LARGEST = 8 * files.MEGABYTE
_OPENING = re.compile(r"""\A\s*\{\s*(?:"[^"}]*(?:"\s*(?::|\Z)|\Z)|\Z)|^\{\s*"format"\s*:""", re.MULTILINE)


class _Header(Struct):
    """What every version begins with; it is read first, since a newer file may hold anything else."""

    format: object = None
    version: object = None


class Saved(Struct, kw_only=True, forbid_unknown_fields=True):
    format: str = FORMAT
    version: int = VERSION
    game: str
    options: dict[str, Value] = {}
    seed: int
    position: str | None = None
    tags: dict[str, str] = {}
    comments: dict[int, str] = {}
    undone: int = 0
    pending: list[Played] = []
    events: list[Event]


def encode(saved: Saved) -> str:
    check_notes(saved)
    fields = msgspec.structs.asdict(saved)
    if not saved.comments:
        del fields["comments"]
    events = ",".join(f"\n    {_line(event)}" for event in fields.pop("events"))
    head = "".join(f'  "{name}": {_line(value)},\n' for name, value in fields.items())
    return f'{{\n{head}  "events": [{events}\n  ]\n}}\n'


def check_notes(saved: Saved) -> None:
    """A program may have put anything in a match's tags and comments."""
    for notes, shape, message in (
        (saved.tags, dict[str, str], _("Tags must be text ({cause})")),
        (saved.comments, dict[int, str], _("Comments must be text, by the number of a move ({cause})")),
    ):
        try:
            msgspec.json.encode(msgspec.convert(notes, shape))
        except (msgspec.ValidationError, UnicodeEncodeError) as error:
            raise FileError(message.format(cause=error)) from None


def _line(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()


def suits(head: str) -> bool:
    """Whether a text that begins so is JSON. Other formats may begin with a comment in braces."""
    return bool(_OPENING.search(head))


def decode(text: str) -> Saved:
    if not (opening := _OPENING.search(text)):
        raise FileError(_("This is not a Parlour file"))
    text = "\n" * text.count("\n", 0, opening.start()) + text[opening.start() :]  # without any title
    try:
        _check_version(msgspec.json.decode(text, type=_Header))
        return msgspec.json.decode(text, type=Saved, strict=False)  # other programs write 8 as 8.0 or "8"
    except RecursionError:
        raise FileError(_("The file is nested too deeply")) from None
    except msgspec.DecodeError as error:
        cause = files.fault_in(text, error)
        if "truncated" in cause:
            raise FileError(_("The file is cut short")) from None
        raise FileError(_("The file is damaged: {cause}").format(cause=cause)) from None


def _check_version(header: _Header) -> None:
    if header.format != FORMAT:
        raise FileError(_("This is not a Parlour file"))
    try:
        version = msgspec.convert(header.version, int, strict=False)
    except msgspec.ValidationError:
        version = 0
    if version < 1:
        raise FileError(_("The file is damaged: it has no proper version number"))
    if version > VERSION:
        message = _("It was saved by a newer Parlour (format version {found}; this one reads {known})")
        raise FileError(message.format(found=version, known=VERSION))


def with_suffix(name: str) -> str:
    """The file that a player means who types a name with no suffix."""
    return name if Path(name).suffix else name + SUFFIX


def located(name: str) -> str:
    """The file that a player means who opens `name`: the suffix may have been left out."""
    return name + SUFFIX if not files.exists(name) and files.exists(name + SUFFIX) else name
