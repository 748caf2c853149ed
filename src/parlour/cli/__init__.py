"""The commands. Each has a module, and a line in `app.py`.

Private: programs import from `parlour` itself.
"""

import sys
from typing import NoReturn

from parlour.cli import fronts, streams
from parlour.core import files
from parlour.core.errors import ParlourError
from parlour.core.registry import catalogue
from parlour.text.terminal import warn

_FAILED, _BAD_INPUT, _INTERRUPTED = 1, 2, 130


def main() -> NoReturn:
    streams.prepare()
    try:
        status = _run(sys.argv[1:])
        streams.flush()
    except ParlourError as error:
        warn(error)
        status = _BAD_INPUT
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except OSError as error:
        streams.abandon_output()
        if not isinstance(error, BrokenPipeError):
            warn(files.cause_of(error))
        status = _FAILED
    sys.exit(status)


def _run(arguments: list[str]) -> int:
    """Typer is slow to import, and the two usual ways to the window can do without it."""
    match arguments:
        case []:
            return fronts.show()
        case ["play", name] if name in catalogue():
            from parlour.cli.openers import last_or_new

            return fronts.show(last_or_new(catalogue()[name], {}))
    from parlour.cli import app

    return app.run(arguments)
