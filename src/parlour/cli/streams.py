"""Output that survives an old terminal, a closed pipe and a full disk."""

import codecs
import io
import os
import sys
import unicodedata
import warnings

from parlour.text.terminal import warn

_LOOKALIKES = {"×": "x", "−": "-", "–": "-", "—": "-", "’": "'", "“": '"', "”": '"', "≡": "#", "·": "."}


def prepare() -> None:
    codecs.register_error("parlour-lookalike", _lookalike)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="parlour-lookalike")
    warnings.showwarning = lambda message, *_where, **_how: warn(message)


def flush() -> None:
    """Fail now, while the failure can be handled, and not as Python exits."""
    if sys.stdout:
        sys.stdout.flush()


def abandon_output() -> None:
    """Drop what cannot be written, or Python would try again as it exits."""
    try:
        flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _lookalike(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    unaccented = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return _LOOKALIKES.get(letter) or unaccented or "?", error.start + 1
