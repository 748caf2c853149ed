"""What an earlier Parlour wrote must always open. Never edit the files in format-1; add a folder."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import parlour
from parlour.storage import settings
from parlour.storage.library import Library
from parlour.storage.preferences import Preferences

SAMPLES = Path(__file__).parent / "format-1"


def test_a_saved_game_with_a_clock_and_an_undone_move(shell):
    lines = shell.play(SAMPLES / "reversi.parlour", typed="history").splitlines()
    assert lines[-4:-1] == ["Dark 5   Light 2", "Dark 5:06   Light 5:06", "Light to move"]
    assert lines[-1] == "1. f5  2. d6  3. c3  (4. d3)"


def test_a_saved_game_with_chance():
    match = parlour.load(SAMPLES / "lines.parlour")
    assert (match.moves, match.tags) == (["d7-a7"], {"Event": "Café evening"})
    assert match.position == "2....../.....4./3..1..3/......./......./......./.....1. 323 0"


def test_the_library(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "library.sqlite")) as connection:
        connection.executescript((SAMPLES / "library.sql").read_text(encoding="utf-8"))
    with closing(Library(home)) as library:
        listed = [(entry.game, entry.moves, entry.finished) for entry in library.entries()]
        assert listed == [("four-in-a-row", 2, True), ("reversi", 3, False)]
        assert [(result.level, result.verdict) for result in library.results("four-in-a-row")] == [
            (3, "lost")
        ]
        match, slot = library.fetch(library.latest("reversi").id)
        match.redo()
        assert library.keep(match, slot).id == slot.id
        assert library.fetch(slot.id)[0].moves == ["f5", "d6", "c3", "d3"]


def test_the_preferences(home):
    home.mkdir()
    shutil.copy(SAMPLES / "preferences.json", home)
    preferences = Preferences(home, pytest.fail)
    wanted = settings.NAME, settings.VOLUME, settings.LEGAL_MOVES, settings.BACKGROUND
    assert [preferences.get(option, "reversi") for option in wanted] == ["Zoë", 40, False, "#2e8b57"]
