"""The process that compiles one kernel into the cache, and exits."""

import os
import sys
from contextlib import suppress
from threading import Thread
from typing import IO

from parlour.engines import children


def main(kernel: str) -> None:
    from_parent, _to_parent = children.take_pipes()
    Thread(target=_exit_with_parent, args=(from_parent,), daemon=True).start()
    children.give_way()
    from parlour.search.compiled.engine import load_cached  # slow, so only now that the parent is watched

    with suppress(Exception):  # the worker tries for itself, and reports what goes wrong
        load_cached(kernel)
    os._exit(0)


def _exit_with_parent(from_parent: IO[bytes]) -> None:
    from_parent.read()
    os._exit(0)


if __name__ == "__main__":
    main(sys.argv[1])
