"""Starts our own child processes, and talks to them. Both ends are ours, so pickles will do."""

import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any

from parlour.core.errors import ParlourError
from parlour.core.language import _

_LONGEST_CAUSE = 200


class WorkerError(ParlourError):
    """The computer could not find a move."""


def start(*arguments: str) -> subprocess.Popen[bytes]:
    """Run `worker_process` with pipes to and from it. It exits when its input ends, as when we do."""
    # -P keeps the current folder off the path; a group of its own keeps the terminal's Ctrl-C away.
    command, pipe = (
        [sys.executable, "-P", "-m", "parlour.engines.worker_process", *arguments],
        subprocess.PIPE,
    )
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, creationflags=flags)
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, process_group=0)


def send(pipe: IO[bytes], number: int, content: object) -> None:
    pipe.write(pickle.dumps((number, content)))
    pipe.flush()


def received(pipe: IO[bytes]) -> Iterator[tuple[int, Any]]:
    """What was sent, until the other side has gone, even in mid-message."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)


def failure(error: BaseException) -> WorkerError:
    """Any error as one line for the player."""
    cause = str(error) if isinstance(error, ParlourError) else f"{type(error).__name__}: {error}"
    cause = " ".join(cause.split())[:_LONGEST_CAUSE]
    return WorkerError(_("The computer cannot move: {cause}").format(cause=cause))
