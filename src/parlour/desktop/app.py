"""Starting the desktop. Qt is imported only once it is known that it can run."""

import gc
from collections.abc import Callable

from parlour.core.errors import ParlourError
from parlour.core.language import _
from parlour.desktop import system
from parlour.session.factory import SessionFactory
from parlour.session.session import Session


def run(first: Callable[[SessionFactory], Session] | None = None, path: str | None = None) -> int:
    """Show the table that `first` gives, or the file at `path`, or else the home screen.

    Errors from `first` are raised for a terminal to show; those of `path` are shown in the window.
    """
    if missing := system.missing_packages():
        message = _(
            "The window needs some system libraries. On Debian or Ubuntu: sudo apt install {packages}"
        )
        raise ParlourError(message.format(packages=" ".join(missing)))
    gc.disable()  # until the window is up: all that is made before then is kept, so collecting only delays it
    from parlour.desktop.application import Application

    return Application().run(first, path)
