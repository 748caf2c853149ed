"""The real window on an X server, with a real listener on the accessibility bus."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from queue import Queue
from threading import Thread

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="AT-SPI is Linux's")

PATIENCE = 60
#: scripts/set-up.sh sees to it that this one has pyatspi.
SYSTEM_PYTHON = "/usr/bin/python3"
MONKEY = """
import parlour
from monkey import Monkey
from parlour.desktop.application import Application
from parlour.desktop.context import AppContext
from parlour.desktop.window import Window

application, context = Application(), AppContext()
context.pace, context.speaker.play = 0, lambda cue, volume: None
(window := Window(context)).show()
window.activateWindow()
for game in parlour.catalogue():
    Monkey(window, seed=game).play(game, 60)
window.show_home()
context.close()
"""


class Desktop:
    """An X server and a session bus of its own. Whatever is started on it ends with it."""

    def __init__(self, stack, environment):
        self._stack = stack
        self.environment = environment | {
            "XDG_RUNTIME_DIR": stack.enter_context(tempfile.TemporaryDirectory()),
            "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
            "GSETTINGS_BACKEND": "memory",
            "QT_LOGGING_RULES": "qt.accessibility.atspi=false",  # it logs each question about what has gone
            "PARLOUR_LISTEN": "127.0.0.1",
        }
        self.environment.pop("AT_SPI_BUS_ADDRESS", None)
        screen = self.start("Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp")
        self.environment["DISPLAY"] = f":{int(screen.stdout.readline())}"
        bus = self.start("dbus-daemon", "--session", "--nofork", "--print-address")
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()

    def start(self, *command, **how):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        process = subprocess.Popen(command, env=self.environment, start_new_session=True, **pipes, **how)
        self._stack.enter_context(process)
        self._stack.callback(lambda: process.poll() is None and os.killpg(process.pid, signal.SIGTERM))
        return process

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *arguments], env=self.environment, check=True, timeout=PATIENCE)


class Listener:
    def __init__(self, desktop, kind):
        self._process = desktop.start(SYSTEM_PYTHON, "-I", Path(__file__).with_name("listener.py"), kind)
        self._answers, self.heard = Queue(), []
        Thread(target=self._read, daemon=True).start()
        assert self._answers.get(timeout=PATIENCE) == ("answer", "ready")

    def _read(self):
        for kind, what in map(json.loads, self._process.stdout):
            if kind in ("said", "focus"):
                self.heard.append(what)
            else:
                self._answers.put((kind, what))
        self._answers.put(("failure", "The listener has ended"))

    def ask(self, command, argument):
        print(json.dumps([command, argument]), file=self._process.stdin, flush=True)
        kind, what = self._answers.get(timeout=PATIENCE)
        assert kind == "answer", what
        return what

    def wait(self, done):
        until = time.monotonic() + PATIENCE
        while not done():
            assert time.monotonic() < until, self.heard
            time.sleep(0.05)

    def hears(self, text):
        self.wait(lambda: text in self.heard)
        del self.heard[: self.heard.index(text) + 1]
        return True


@pytest.fixture
def desktop(shell):
    with ExitStack() as stack:
        yield Desktop(stack, shell.environment)


def open_reversi(desktop, kind):
    listener = Listener(desktop, kind)
    window = desktop.start(sys.executable, "-m", "parlour", "reversi", "--seats", "human,human")
    listener.wait(lambda: ["d4, light disc"] in listener.ask("list", "push button"))
    desktop.xdotool("search", "--sync", "--onlyvisible", "--name", "Reversi", "windowfocus")
    assert listener.hears("Board")
    return window, listener


def test_leaving_a_board_with_the_cursor_on_it_and_starting_anew(desktop):
    window, listener = open_reversi(desktop, "descriptions")
    desktop.xdotool("key", "Left")
    assert listener.hears("c4, empty, legal move")
    desktop.xdotool("key", "Escape")
    assert listener.hears("Reversi")
    desktop.xdotool("key", "Return")
    listener.wait(lambda: listener.ask("list", "combo box"))
    assert listener.ask("list", "combo box") == [["You start, as Dark", "Your side"]]
    assert window.poll() is None


@pytest.mark.parametrize("kind", ["announcements", "descriptions"])
def test_a_cell_can_be_pressed_and_what_happens_is_said(desktop, kind):
    _window, listener = open_reversi(desktop, kind)
    desktop.xdotool("key", "F4")
    assert listener.hears("4 legal moves: d3, c4, f5, e6")
    assert listener.ask("press", "f5, empty, legal move")
    assert listener.hears("Dark: f5. Flips e5. Dark 4, Light 1")
    desktop.xdotool("key", "F2")
    assert listener.hears("Dark 4, Light 1. Light to move")


def test_no_jumble_of_actions_crashes_the_window_while_it_is_listened_to(desktop):
    listener = Listener(desktop, "descriptions")
    window = desktop.start(sys.executable, "-c", MONKEY, cwd=Path(__file__).parents[1])
    assert window.wait(5 * PATIENCE) == 0
    assert listener.heard
