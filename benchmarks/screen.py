"""A 1080p X server of our own, whose pixels can be watched."""

import ctypes
import mmap
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

WIDTH, HEIGHT = 1920, 1080
_BYTES_IN_A_ROW = 4 * WIDTH
_SUBSTRUCTURE_NOTIFY, _MAP_NOTIFY = 1 << 19, 19


class Screen:
    def __init__(self, pixels: mmap.mmap) -> None:
        self._pixels, self._x = pixels, ctypes.CDLL("libX11.so.6")
        self._x.XOpenDisplay.restype, self._x.XDefaultRootWindow.restype = ctypes.c_void_p, ctypes.c_ulong
        self._display = ctypes.c_void_p(self._x.XOpenDisplay(None))
        root = ctypes.c_ulong(self._x.XDefaultRootWindow(self._display))
        self._x.XSelectInput(self._display, root, ctypes.c_long(_SUBSTRUCTURE_NOTIFY))

    def has_mapped_a_window(self) -> bool:
        """Since this was last asked."""
        event, kinds = (ctypes.c_int * 48)(), set()
        while self._x.XPending(self._display):
            self._x.XNextEvent(self._display, event)
            kinds.add(event[0])
        return _MAP_NOTIFY in kinds

    def shows_a_picture(self) -> bool:
        """A window that is mapped but not yet painted has only one or two colours."""
        return any(len(set(row)) > 8 for row in self.sample())

    def sample(self) -> list[bytes]:
        """The blue of every 40th row."""
        first = len(self._pixels) - HEIGHT * _BYTES_IN_A_ROW
        starts = (first + row * _BYTES_IN_A_ROW for row in range(40, HEIGHT, 40))
        return [self._pixels[start : start + _BYTES_IN_A_ROW : 4] for start in starts]


@contextmanager
def own_screen() -> Iterator[Screen]:
    """Within this, windows go to Xvfb and Parlour has an empty home."""
    # On a disk, the server would write its pixels out after every frame.
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder, tempfile.TemporaryDirectory() as home:
        command = ["Xvfb", "-displayfd", "1", "-noreset", "-nocursor", "-fbdir", folder, "-nolisten", "tcp"]
        with subprocess.Popen(
            [*command, "-screen", "0", f"{WIDTH}x{HEIGHT}x24"], stdout=subprocess.PIPE
        ) as server:
            try:
                assert server.stdout
                display = f":{int(server.stdout.readline())}"
                os.environ.update(DISPLAY=display, QT_QPA_PLATFORM="xcb", PARLOUR_HOME=home)
                with Path(folder, "Xvfb_screen0").open("rb") as file:
                    yield Screen(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
            finally:
                server.terminate()
