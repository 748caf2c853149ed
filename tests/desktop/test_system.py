import configparser
import os
import shlex
import socket
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent

import parlour
from parlour.desktop import app, application, integration, keys

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="other systems need no libraries or entries")


@linux_only
def test_a_missing_library_is_named_by_its_package_before_qt_can_abort(monkeypatch):
    monkeypatch.setitem(app._NEEDS["always"], "libabsent.so.9", "libabsent9")
    with pytest.raises(parlour.ParlourError, match=r"apt install libabsent9$"):
        app.run()


@linux_only
def test_a_display_whose_server_has_gone_is_no_display(monkeypatch):
    monkeypatch.delenv("QT_QPA_PLATFORM")
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv("DISPLAY", "not a display")
    assert not app.has_display()


@linux_only
@pytest.mark.parametrize("asked", ["", "wayland", "wayland-egl;xcb"])
def test_x_takes_over_from_a_wayland_that_has_gone(monkeypatch, tmp_path, asked):
    monkeypatch.setenv("QT_QPA_PLATFORM", asked)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setenv("WAYLAND_DISPLAY", "w")
    monkeypatch.setattr(app, "_x_answers", lambda: True)
    with socket.create_server(str(tmp_path / "w"), family=socket.AF_UNIX):
        assert app._platform().startswith("wayland")
    assert app._platform() == "xcb"
    monkeypatch.setattr(app, "_x_answers", lambda: False)
    assert not app.has_display()


@pytest.mark.parametrize("key", [Qt.Key_Space, Qt.Key_Return])
def test_a_repeat_that_qt_has_not_marked_drops_no_disc(player, qapp, key):
    def send(kind, milliseconds):
        event = QKeyEvent(kind, key, Qt.NoModifier)
        event.setTimestamp(milliseconds)
        qapp.sendEvent(player.window.windowHandle(), event)

    player.sit("four-in-a-row")
    player.press("Left")
    player.window.windowHandle().installEventFilter(repeats := keys.RepeatFilter(qapp))
    send(QEvent.Type.KeyPress, 1000)
    for milliseconds in 1500, 1540, 1580:
        send(QEvent.Type.KeyRelease, milliseconds)
        send(QEvent.Type.KeyPress, milliseconds)
    assert player.match.moves == ["3"]
    send(QEvent.Type.KeyRelease, 1600)
    send(QEvent.Type.KeyPress, 1660)
    assert player.match.moves == ["3", "3"]
    repeats.deleteLater()


@linux_only
def test_the_desktop_entry_and_the_file_type_are_installed(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    entry, file_type, icon = integration.install()
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(entry)
    assert shlex.split(parser["Desktop Entry"]["Exec"]) == [sys.executable, "-m", "parlour.desktop", "%f"]
    assert ElementTree.parse(file_type).find(".//{*}glob").get("pattern") == "*.parlour"
    assert icon.is_relative_to(tmp_path / "icons")


def test_an_unexpected_error_is_logged_and_shown_and_the_game_goes_on(player, home):
    player.sit("reversi")
    application.report(player.context, KeyError, KeyError("surprise"), None)
    assert "errors.log" in player.notice
    assert "surprise" in (home / "errors.log").read_text()
    player.click("f5")
    assert player.match.moves == ["f5"]


def test_the_windows_process_imports_neither_numba_nor_numpy_and_exits_cleanly():
    script = """
import sys
from PySide6.QtGui import QAccessible
import parlour
from parlour.desktop.app import run

def first(house):
    table = house.start(parlour.catalogue()["reversi"], (5, None))
    table.listeners.append(lambda news: news.kind == "moved" and leave())
    return table

def leave():
    from PySide6.QtWidgets import QApplication
    QAccessible.queryAccessibleInterface(QApplication.focusWidget()).child(0)
    QApplication.exit()

run(first)
print({"numba", "numpy"} & sys.modules.keys())
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, env=os.environ, timeout=120
    )
    assert (done.returncode, done.stdout) == (0, "set()\n")
