"""Picks the window or the terminal. Neither is imported until it is picked."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from parlour.core.language import _
from parlour.text.terminal import warn

if TYPE_CHECKING:
    from parlour.session.factory import SessionFactory
    from parlour.session.session import Session


def show(
    first: "Callable[[SessionFactory], Session] | None" = None, text: bool = False, path: str | None = None
) -> int:
    """Open the table that `first` gives, or else the list of games. Returns the exit status.

    `path` is a file that leaves a choice, which a window opens instead, since it can ask.
    """
    if text:
        return _in_text(first)
    from parlour.desktop.system import has_display

    if has_display():
        from parlour.desktop.app import run

        return run(path=path) if path else run(first)

    notice = _("There is no display, so Parlour goes on in text mode")
    if first is None:
        warn(notice)
        return _in_text(None)

    def first_then_notice(factory: "SessionFactory") -> "Session":
        session = first(factory)  # if this fails, its error is the only line
        warn(notice)
        return session

    return _in_text(first_then_notice)


def _in_text(first: "Callable[[SessionFactory], Session] | None") -> int:
    from parlour.text.app import run

    return run(first)
