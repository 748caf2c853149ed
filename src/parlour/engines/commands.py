"""What a controller says to `parlour engine`, read ahead so that it can stop a search."""

import sys
from collections.abc import Callable, Iterable, Iterator
from queue import Queue
from threading import Thread
from typing import NamedTuple

from parlour.core.errors import OptionError, ParlourError
from parlour.core.language import _
from parlour.search.budget import Stop

_LONGEST_LINE = 2**16
_MOST_AHEAD = 256


class Command(NamedTuple):
    text: str
    #: Set once a later line has called it off.
    stop: Stop


def input_lines() -> Iterator[str]:
    if sys.stdin is None:
        return
    # Python aborts at exit if a thread is still reading through the buffer of `sys.stdin` itself.
    source = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115  (it holds nothing to release)
    while line := source.readline(_LONGEST_LINE + 1):
        if len(line) > _LONGEST_LINE:
            raise OptionError(_("A line may have {count:,} bytes at most").format(count=_LONGEST_LINE))
        if text := line.decode("utf-8-sig", errors="replace").strip():
            yield text


def commands(lines: Iterable[str], is_stop: Callable[[str], bool]) -> Iterator[Command]:
    """Each line in its turn. One that `is_stop` calls off all before it, as soon as it arrives."""
    heard: Queue[Command | Exception | None] = Queue(_MOST_AHEAD)

    def listen() -> None:
        stop = Stop()
        try:
            for text in lines:
                if is_stop(text):
                    stop.set()
                    stop = Stop()
                heard.put(Command(text, stop))
        except (ParlourError, OSError) as error:
            heard.put(error)
        finally:
            heard.put(None)

    Thread(target=listen, daemon=True).start()
    while order := heard.get():
        if isinstance(order, Exception):
            raise order
        yield order
