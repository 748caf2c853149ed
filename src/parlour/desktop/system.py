"""Whether a window can open here. Qt aborts the process if it cannot, so this finds out without Qt."""

import ctypes
import os
import sys

#: For each part of Qt, the system libraries that it links to, and the Debian package of each.
_NEEDS = {
    "always": {
        "libGL.so.1": "libgl1",
        "libEGL.so.1": "libegl1",
        "libX11.so.6": "libx11-6",
        "libglib-2.0.so.0": "libglib2.0-0",
        "libxkbcommon.so.0": "libxkbcommon0",
        "libfreetype.so.6": "libfreetype6",
        "libfontconfig.so.1": "libfontconfig1",
        "libzstd.so.1": "libzstd1",
        "libdbus-1.so.3": "libdbus-1-3",
    },
    "xcb": {
        "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
        "libX11-xcb.so.1": "libx11-xcb1",
        "libxcb-cursor.so.0": "libxcb-cursor0",
        "libxcb-icccm.so.4": "libxcb-icccm4",
        "libxcb-image.so.0": "libxcb-image0",
        "libxcb-keysyms.so.1": "libxcb-keysyms1",
        "libxcb-randr.so.0": "libxcb-randr0",
        "libxcb-render.so.0": "libxcb-render0",
        "libxcb-render-util.so.0": "libxcb-render-util0",
        "libxcb-shape.so.0": "libxcb-shape0",
        "libxcb-shm.so.0": "libxcb-shm0",
        "libxcb-sync.so.1": "libxcb-sync1",
        "libxcb-util.so.1": "libxcb-util1",
        "libxcb-xfixes.so.0": "libxcb-xfixes0",
        "libxcb-xkb.so.1": "libxcb-xkb1",
    },
    "wayland": {
        "libwayland-client.so.0": "libwayland-client0",
        "libwayland-cursor.so.0": "libwayland-cursor0",
    },
}


def _platform() -> str:
    """The platform plugin that Qt will try first, or "" if there is no display for one."""
    if asked := os.environ.get("QT_QPA_PLATFORM", "").split(";")[0].split(":")[0]:
        return "wayland" if asked.startswith("wayland") else asked
    if os.environ.get("WAYLAND_DISPLAY"):
        return "wayland"
    return "xcb" if os.environ.get("DISPLAY") else ""


def has_display() -> bool:
    if sys.platform in ("win32", "darwin"):
        return True
    platform = _platform()
    return _x_answers() if platform == "xcb" else bool(platform)


def _x_answers() -> bool:
    """`DISPLAY` often outlives its server, as in a terminal multiplexer."""
    try:
        xcb = ctypes.CDLL("libxcb.so.1")
    except OSError:
        return bool(os.environ.get("DISPLAY"))  # `missing_packages` has more to say
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Never closed: a server that is left without clients resets, and would refuse Qt a moment later.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))


def missing_packages(platform: str | None = None) -> list[str]:
    """The Debian packages that Qt lacks for a platform plugin, by default the one that it would use."""
    if sys.platform != "linux":
        return []
    needs = _NEEDS["always"] | _NEEDS.get(platform or _platform(), {})
    return [package for library, package in needs.items() if not _loads(library)]


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
