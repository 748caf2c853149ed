"""A table that an earlier server stored, and the seat that an earlier window kept, must always go on."""

import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from parlour.net.client.seats import seat_tokens

SAMPLES = Path(__file__).parents[1] / "storage" / "format-1"


def test_a_table_with_a_clock_an_offer_and_a_secret_throw(server, wires, home):
    server.stop()
    server.path = home / "server.sqlite"
    with closing(sqlite3.connect(server.path)) as connection, connection:
        connection.executescript((SAMPLES / "server.sql").read_text(encoding="utf-8"))
        connection.execute("UPDATE tables SET updated = ?", (time.time(),))  # or it is swept away as idle
    server.start()
    shutil.copytree(SAMPLES / "seats", home / "seats")
    [seat_token] = seat_tokens()
    host = wires.connect(server.address, seat_token.token)
    assert host.join(seat_token.table)["seat"] == 0
    assert [player["name"] for player in host.state["players"]] == ["Zoë", "Guest"]
    assert (host.state["offer"]["what"], round(host.state["clocks"]["left"][1])) == ("draw", 3610)
    assert host.moves == ["rock", "paper"]
    host.do("move", move="rock")
    assert sorted(host.moves[2:]) == ["rock", "scissors"]
