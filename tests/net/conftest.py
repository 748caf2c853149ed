import shutil
import sys
from pathlib import Path

import pytest

from parlour.core.registry import catalogue
from parlour.net.host import Background
from parlour.net.server.app import serving
from parlour.net.server.limits import Limits
from parlour.net.server.store import Store
from parties import Phone, Talk, Wires

#: Chromium must call nobody but the test's own server.
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(autouse=True)
def only_loopback(home, monkeypatch):
    monkeypatch.setenv("PARLOUR_LISTEN", "127.0.0.1")
    home.mkdir()
    (home / "hosting.port").write_text("0")


class Server:
    """A real server, on a thread of the test's own process."""

    def __init__(self, path):
        self.path, self.port, self._running = path, 0, None

    def start(self, private=False, **limits):
        self.stop()
        self.store = Store(self.path)
        self._running = Background(
            serving(self.store, "127.0.0.1", self.port, Limits(**limits), private=private)
        )
        self.port = self._running.port
        self.address = f"http://127.0.0.1:{self.port}"

    def stop(self):
        if self._running:
            self._running.close()


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path / "server.sqlite")
    server.start()
    yield server
    server.stop()


@pytest.fixture
def wires():
    wires = Wires()
    yield wires
    wires.close()


@pytest.fixture
def run(shell, tmp_path):
    """Starts a command as one of several people, each with a home of their own."""

    def start(who, *arguments, **how):
        shell.environment["PARLOUR_HOME"] = str(tmp_path / who)
        return Talk(shell.start(*arguments, **how))

    return start


@pytest.fixture
def plug_ins(tmp_path, monkeypatch):
    """Installs games that use only the public API, for this process."""
    (folder := tmp_path / "plug-ins" / "toys-1.dist-info").mkdir(parents=True)
    tests = Path(__file__).parents[1]
    for source in tests / "core" / "toys.py", tests / "net" / "hunt.py":
        shutil.copy(source, folder.parent)
    (folder / "METADATA").write_text("Name: toys\nVersion: 1\n")
    games = "nim = toys:Nim", "fill = toys:Fill", "pennies = toys:Pennies", "hunt = hunt:Hunt"
    (folder / "entry_points.txt").write_text("\n".join(["[parlour.games]", *games, "rolls = hunt:Rolls"]))
    monkeypatch.syspath_prepend(folder.parent)
    catalogue.cache_clear()
    yield
    catalogue.cache_clear()
    for name in "toys", "hunt":
        sys.modules.pop(name, None)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        pytest.fail("These tests need Chromium, which ./check offers to install")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_QUIET)


@pytest.fixture
def open_phone(browser):
    phones = []

    def open_one(link, **settings):
        phones.append(Phone(browser, link, **settings))
        return phones[-1]

    yield open_one
    for phone in phones:
        phone.page.context.close()
    assert [complaint for phone in phones for complaint in phone.complaints] == []
