"""What the release stored opens whole. Never edit the files in b6bd055 or format-1; add a folder."""

import pickle
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

import parlour
from parlour.storage import settings
from parlour.storage.library import Library
from parlour.storage.preferences import Preferences
from release.describe import RECORDED, load, recorded, standing

SAMPLES = Path(__file__).parent / "format-1"
SAVES = recorded("saves.json")


@pytest.fixture
def old_home(home):
    home.mkdir()
    for name in "library.sqlite", "preferences.json":
        shutil.copyfile(RECORDED / name, home / name)
    return home


@pytest.mark.parametrize("name", SAVES)
def test_a_saved_game_stands_where_it_stood(name):
    assert standing(load(RECORDED / "saves" / name)) == SAVES[name]


@pytest.mark.parametrize("name", [name for name in SAVES if name.endswith(".parlour")])
def test_a_saved_game_is_written_again_byte_for_byte(name, tmp_path):
    assert parlour.load(RECORDED / "saves" / name).save(tmp_path / name) == []
    assert (tmp_path / name).read_bytes() == (RECORDED / "saves" / name).read_bytes()


def test_pickled_events_make_the_same_matches():
    pickled = pickle.loads((RECORDED / "events.pickle").read_bytes())
    assert len({type(event) for events in pickled.values() for event in events}) == 5
    for name, events in pickled.items():
        saved = parlour.load(RECORDED / "saves" / f"{name}.parlour")
        assert events == saved.events
        match = parlour.Match(saved.game, saved.seed, events=events)
        assert match.position == SAVES[f"{name}.parlour"]["last_position"]


def test_the_library_is_listed_as_it_was(old_home, shell):
    for today, (then, _game) in zip(shell.json("library"), recorded("library.json"), strict=True):
        assert datetime.fromisoformat(today["updated"]) == datetime.fromisoformat(then.pop("updated"))
        assert today.items() >= then.items()


def test_the_library_has_every_game_and_result(old_home):
    with closing(Library(old_home, pytest.fail)) as library:
        for entry, game in recorded("library.json"):
            assert standing(library.fetch(entry["id"])[0]) == game
        for game, results in recorded("results.json").items():
            for today, then in zip(library.results(game), results, strict=True):
                assert {name: getattr(today, name) for name in then} == then


def test_the_last_game_in_the_library_goes_on_in_its_place(old_home, shell):
    assert shell.play("reversi", typed="redo\nd3\nhistory").splitlines()[-1] == "1. f5  2. d6  3. c3  4. d3"
    listed = shell.json("library")
    assert [entry["id"] for entry in listed] == [entry["id"] for entry, _game in recorded("library.json")]
    assert listed[0]["moves"] == 4


def test_every_preference_keeps_its_value_when_another_is_changed(old_home):
    options = [*vars(settings).values(), *settings.PIECE_COLOURS.values()]
    by_name = {
        option.name: option for option in options if hasattr(option, "named") and hasattr(option, "name")
    }
    Preferences(old_home, pytest.fail).set(settings.BACKGROUND, "#000000", "lines")
    preferences = Preferences(old_home, pytest.fail)
    for game, values in recorded("preferences.json")["settings"].items():
        assert {name: preferences.get(by_name[name], game) for name in values} == values


def test_a_saved_game_with_a_clock_and_an_undone_move(shell):
    lines = shell.play(SAMPLES / "reversi.parlour", typed="history").splitlines()
    assert lines[-4:-1] == ["Dark 5   Light 2", "Dark 5:06   Light 5:06", "Light to move"]
    assert lines[-1] == "1. f5  2. d6  3. c3  (4. d3)"


def test_a_saved_game_with_chance():
    match = parlour.load(SAMPLES / "lines.parlour")
    assert (match.moves, match.tags) == (["d7-a7"], {"Event": "Café evening"})
    assert match.position == "2....../.....4./3..1..3/......./......./......./.....1. 323 0"


def test_an_early_library(home):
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


def test_early_preferences(home):
    home.mkdir()
    shutil.copy(SAMPLES / "preferences.json", home)
    preferences = Preferences(home, pytest.fail)
    wanted = settings.NAME, settings.VOLUME, settings.LEGAL_MOVES, settings.BACKGROUND
    assert [preferences.get(option, "reversi") for option in wanted] == ["Zoë", 40, False, "#2e8b57"]
