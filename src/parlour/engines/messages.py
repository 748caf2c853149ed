"""What the window and the worker say to each other. Both are our own processes, so pickles will do."""

import pickle
from typing import IO, TypeAlias

from msgspec import Struct

from parlour.core.errors import ParlourError
from parlour.core.language import _
from parlour.search.analysis import Analysis

_LONGEST_CAUSE = 200


class WorkerError(ParlourError):
    """The computer could not find a move."""


class Load(Struct, frozen=True):
    kernel: str


class Ask(Struct, frozen=True):
    """Cancels any earlier question."""

    number: int
    #: A `Question`, pickled apart so that a game which cannot be imported fails only this one.
    question: bytes


class Cancel(Struct, frozen=True):
    pass


class Reply(Struct, frozen=True):
    number: int
    answer: Analysis | WorkerError


Message: TypeAlias = Load | Ask | Cancel | Reply


def send(pipe: IO[bytes], message: Message) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def receive(pipe: IO[bytes]) -> Message | None:
    """The next message, or None once the other side has gone, even in mid-sentence."""
    try:
        message: Message = pickle.load(pipe)
    except (EOFError, OSError, pickle.UnpicklingError):
        return None
    return message


def failure(error: BaseException) -> WorkerError:
    """Any error as one line for the player."""
    cause = str(error) if isinstance(error, ParlourError) else f"{type(error).__name__}: {error}"
    cause = " ".join(cause.split())[:_LONGEST_CAUSE]
    return WorkerError(_("The computer cannot move: {cause}").format(cause=cause))
