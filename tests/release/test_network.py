"""Today's server answers the release's client as its own did, and the release's tables and seats go on.

Each file in b6bd055/wire has one table's steps: a connection's number, and what it sent or heard, or that
it left. Those named `stored` were played on the tables of the server's file, after a restart.
"""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from parties import Talk, Wires, wait_until
from release import messages
from release.describe import RECORDED, recorded

SAMPLES = Path(__file__).parent / "format-1"


@contextmanager
def serving(home):
    """`parlour serve` on the release's file, with the table from format-1 added. Gives its address."""
    shutil.copyfile(RECORDED / "server.sqlite", home / "server.sqlite")
    with closing(sqlite3.connect(home / "server.sqlite")) as connection, connection:
        connection.execute((SAMPLES / "server.sql").read_text(encoding="utf-8").splitlines()[-1])
        connection.execute("UPDATE tables SET updated = ?", (time.time(),))  # or they are swept away as idle
    command = sys.executable, "-m", "parlour", "serve", "--port", "0"
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, env=os.environ | {"PARLOUR_HOME": str(home)}
    ) as server:
        try:
            yield Talk(server).expect(r"http://\S+")
        finally:
            server.kill()


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """No two tests that use it play at the same table."""
    with serving(tmp_path_factory.mktemp("server")) as address:
        yield address


@pytest.fixture
def wires():
    with closing(Wires()) as wires:
        yield wires


def comparable(report):
    """As the release's client reads it, without seeds, dates, times and what is private to the page."""
    message = messages.read(report)
    message.pop("look", None)
    state = message.get("state", message)
    state.pop("picture", None)
    if state.get("clocks"):
        del state["clocks"]["left"]
    if state.get("record"):
        del state["record"]["seed"], state["record"]["tags"]["Date"]
    return message


@pytest.mark.parametrize("name", sorted(path.stem for path in (RECORDED / "wire").iterdir()))
def test_the_releases_client_gets_the_same_answers(name, address, wires):
    connections = {}
    for step, (number, what, message) in enumerate(recorded(f"wire/{name}.json")):
        wire = connections[number] = connections.get(number) or wires.connect(address)
        if what == "sent":
            wire.write(json.dumps(message))
        elif what == "heard":
            assert comparable(wire.read()) == comparable(message), f"step {step}"
        else:
            wire.send("ping")
            assert wire.read() == {"type": "pong"}, f"more was heard before step {step}"
            wire.close()


def test_a_table_with_a_clock_an_offer_and_a_secret_throw(address, wires):
    [seat] = (json.loads(path.read_bytes()) for path in (SAMPLES / "seats").iterdir())
    host = wires.connect(address, seat["token"])
    assert host.join(seat["table"])["seat"] == 0
    assert [player["name"] for player in host.state["players"]] == ["Zoë", "Guest"]
    assert (host.state["offer"]["what"], round(host.state["clocks"]["left"][1])) == ("draw", 3610)
    assert host.moves == ["rock", "paper"]
    host.do("move", move="rock")
    assert sorted(host.moves[2:]) == ["rock", "scissors"]


def test_the_releases_seats_lead_back_to_their_tables(shell, home, tmp_path, wires):
    (home / "seats").mkdir(parents=True)
    with serving(tmp_path) as address:
        tables = {}
        for path in (RECORDED / "seats").iterdir():
            seat = json.loads(path.read_bytes()) | {"server": address, "updated": time.time()}
            (home / "seats" / path.name).write_text(json.dumps(seat))
            tables[seat["game"]] = seat["table"]
        for game, arguments, typed, moves in (
            ("four-in-a-row", ("play", "four-in-a-row", "--server", address), "3", ["2", "3"]),
            (
                "rock-paper-scissors",
                ("join", f"{address}/t/{tables['rock-paper-scissors']}"),
                "rock",
                ["rock", "paper", "rock", "scissors"],
            ),
        ):
            player, watcher = Talk(shell.start(*arguments, "--text")), wires.connect(address)
            watcher.join(tables[game])
            player.type(typed)
            wait_until(lambda watcher=watcher, moves=moves: watcher.moves == moves)
        shell.output("join", f"{address}/t/{tables['checkers']}", "--text")
    assert shell.json("library") == []  # the seat says that this finished game is in the library already
