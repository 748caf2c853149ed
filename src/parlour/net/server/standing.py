"""A server that has a process to itself."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress

from parlour.core import folders
from parlour.core.language import _
from parlour.core.registry import catalogue
from parlour.net.links import address_of
from parlour.net.server.app import serving
from parlour.net.server.limits import Limits
from parlour.net.server.store import Store

FILE_NAME = "server.sqlite"


def run(host: str, port: int) -> None:
    """Serve until a signal says otherwise. Raises `NetworkError`."""
    logging.basicConfig(format="parlour: %(message)s")
    _allow_files(2 * Limits().connections)
    catalogue()
    # A collection stops every table. So young ones are small, and a full one is rare and skips our code.
    gc.freeze()
    gc.set_threshold(1000, 3, 500)
    asyncio.run(_serve(host, port))


async def _serve(host: str, port: int) -> None:
    stopped = asyncio.Event()
    with suppress(NotImplementedError):  # Windows
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopped.set)
    async with serving(Store(folders.home() / FILE_NAME), host, port) as port:
        print(_("Serving at {address}").format(address=address_of(host, port)), flush=True)
        await stopped.wait()


def _allow_files(count: int) -> None:
    """Many systems start a process with room for only 1,024 sockets."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = count if hard == resource.RLIM_INFINITY else min(count, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
