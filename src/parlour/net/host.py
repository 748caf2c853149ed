"""Hosting from one's own machine: the server inside the window, and the address that friends can reach."""

import asyncio
import os
import re
import socket
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from contextlib import AbstractAsyncContextManager, suppress
from ipaddress import IPv4Address
from pathlib import Path
from threading import Lock, Thread

import psutil

from parlour.core import files, folders
from parlour.core.errors import FileError
from parlour.core.options import whole_number
from parlour.net.links import USUAL_PORT, address_of
from parlour.net.protocol import NetworkError
from parlour.net.server.app import serving
from parlour.net.server.store import Store


class Background:
    def __init__(self, server: AbstractAsyncContextManager[int]) -> None:
        """Waits until `server`, which `serving` has made, listens. Raises `NetworkError`."""
        self._stop = Future[None]()
        started = Future[int]()
        self._thread = Thread(target=asyncio.run, args=[self._serve(server, started)], daemon=True)
        self._thread.start()
        self.port = started.result()

    def close(self) -> None:
        if not self._stop.done():
            self._stop.set_result(None)
        self._thread.join()

    async def _serve(self, server: AbstractAsyncContextManager[int], started: Future[int]) -> None:
        try:
            async with server as port:
                started.set_result(port)
                await asyncio.wrap_future(self._stop)
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)


_EVERYWHERE, _LOOPBACK = "0.0.0.0", "127.0.0.1"
#: The names of interfaces that lead to containers, virtual machines or tunnels, where friends seldom are.
_VIRTUAL = re.compile(
    "docker|podman|lx[cd]|br-|bridge|veth|vir|vm|vbox|u?tun|tap|wg|tailscale|zt", re.IGNORECASE
)


class Host:
    """The port is remembered, so that a link still works after the window has been closed and opened."""

    def __init__(self) -> None:
        self._listens_on = os.environ.get("PARLOUR_LISTEN", "").strip() or _EVERYWHERE
        self._server: Background | None = None
        self._port = 0
        self._lock = Lock()

    def start(self) -> str:
        """The server's address for this machine. Raises `NetworkError`."""
        with self._lock:
            if not self._server:
                self._port = self._listen(_remembered_port())
        return address_of(_LOOPBACK if self._listens_on == _EVERYWHERE else self._listens_on, self._port)

    def addresses(self) -> list[str]:
        """The server's addresses for friends, the likeliest first."""
        hosts = likeliest(_interfaces()) if self._listens_on == _EVERYWHERE else [self._listens_on]
        return [address_of(host, self._port) for host in hosts or [_LOOPBACK]]

    def close(self) -> None:
        with self._lock:
            if self._server:
                self._server.close()
                self._server = None

    def _listen(self, port: int) -> int:
        store = Store(folders.home() / "hosting.sqlite")
        try:
            self._server = Background(serving(store, self._listens_on, port, private=True))
        except NetworkError as error:
            if error.code == "in-use":  # another window runs the server, and that will do
                return port
            if error.code == "listen" and port:
                return self._listen(0)
            raise
        with suppress(FileError):
            files.write_atomically(_port_file(), str(self._server.port).encode(), files.MEGABYTE)
        return self._server.port


def likeliest(interfaces: Mapping[str, Sequence[str]]) -> list[str]:
    """The IPv4 addresses that other machines may reach: those of real, private networks first."""
    ranked = [
        (bool(_VIRTUAL.match(name)), address.is_link_local, not address.is_private, str(address))
        for name, addresses in interfaces.items()
        for address in map(IPv4Address, addresses)
        if not address.is_loopback
    ]
    return [entry[-1] for entry in sorted(ranked, key=lambda entry: entry[:-1])]


def _interfaces() -> dict[str, list[str]]:
    """The system is asked; nothing is sent."""
    try:
        up = {name for name, state in psutil.net_if_stats().items() if state.isup}
        found = psutil.net_if_addrs().items()
    except OSError:
        return {}
    return {name: [a.address for a in own if a.family == socket.AF_INET] for name, own in found if name in up}


def _port_file() -> Path:
    return folders.home() / "hosting.port"


def _remembered_port() -> int:
    with suppress(FileError):
        if (port := whole_number(files.read_text(_port_file(), files.MEGABYTE))) in range(2**16):
            return port or 0
    return USUAL_PORT + 1
