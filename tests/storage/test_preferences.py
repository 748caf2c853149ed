import json

import pytest

from parlour import OptionError
from parlour.storage.preferences import Preferences
from parlour.storage.settings import BACKGROUND, NAME, SOUND, VOLUME


@pytest.fixture
def warned():
    return []


@pytest.fixture
def opened(home, warned):
    return lambda: Preferences(home, warned.append)


@pytest.fixture
def path(home):
    home.mkdir()
    return home / Preferences.file_name


def test_a_change_is_announced_and_persists(opened, warned):
    preferences, heard = opened(), []
    preferences.listeners.append(lambda: heard.append(preferences.get(NAME)))
    preferences.set(NAME, "<b>Zoë</b>")
    assert (heard, opened().get(NAME), opened().get(VOLUME), warned) == (["<b>Zoë</b>"], "<b>Zoë</b>", 70, [])


def test_a_game_s_own_value_comes_before_the_shared_one(opened):
    preferences = opened()
    preferences.set(BACKGROUND, "#111111")
    preferences.set(BACKGROUND, "#222222", "reversi")
    assert [opened().get(BACKGROUND, game) for game in ("reversi", "ataxx")] == ["#222222", "#111111"]
    preferences.reset(BACKGROUND, game="reversi")
    assert opened().get(BACKGROUND, "reversi") == "#111111"


def test_a_wrong_value_is_not_set(opened, home):
    with pytest.raises(OptionError, match="from 0 to 100"):
        opened().set(VOLUME, 101)
    assert not home.exists()


def test_two_windows_keep_each_other_s_changes(opened):
    first, second = opened(), opened()
    first.set(VOLUME, 10)
    second.set(SOUND, False)
    assert (opened().get(VOLUME), opened().get(SOUND)) == (10, False)


def test_wrong_values_give_the_default_and_unknown_names_are_kept(opened, path):
    path.write_text('{"settings": {"*": {"volume": "loud", "sound": "off", "name": [], "later": [1]}}}')
    preferences = opened()
    assert [preferences.get(option) for option in (VOLUME, SOUND, NAME)] == [70, False, ""]
    preferences.set(VOLUME, 5)
    assert json.loads(path.read_bytes())["settings"]["*"]["later"] == [1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_file_is_read_as_editors_save_it(opened, path, encoding):
    path.write_bytes('{"version": 1.0, "settings":\r\n{"*": {"name": "Zoë"}}}\r\n'.encode(encoding))
    assert opened().get(NAME) == "Zoë"


@pytest.mark.parametrize(
    "content",
    [b"", b'{"settings": {', b"[]", b'{"settings": 1}', b'{"a":' + b"[" * 99_999, b"{}" + b" " * 2**20],
    ids=["empty", "cut", "list", "shape", "deep", "oversized"],
)
def test_a_damaged_file_is_set_aside(opened, path, warned, content):
    path.write_bytes(content)
    opened().set(VOLUME, 5)
    (warning,) = warned
    assert f"was damaged, so it has been set aside as {path}.damaged-1: " in warning
    assert (path.with_name(f"{Preferences.file_name}.damaged-1").read_bytes(), opened().get(VOLUME)) == (
        content,
        5,
    )


def test_a_slip_of_the_editor_is_located(opened, path, warned):
    path.write_text('{\n"version": 1,\n}')
    opened()
    assert warned[0].endswith("trailing comma in object (line 3)")


def test_a_newer_file_is_left_alone_whatever_it_holds(opened, path, warned):
    newer = '{"version": 2, "settings": ["another shape"]}'
    path.write_text(newer)
    preferences = opened()
    preferences.set(VOLUME, 5)
    assert (preferences.get(VOLUME), path.read_text()) == (5, newer)
    assert set(warned) == {"The preferences belong to a newer Parlour, so changes will not be kept"}


def test_a_change_that_cannot_be_saved_applies_and_is_saved_with_the_next(opened, home, warned):
    home.write_text("a file is in the way")
    preferences = opened()
    preferences.set(VOLUME, 5)
    assert preferences.get(VOLUME) == 5
    assert [message.partition(":")[0] for message in warned] == ["Preferences cannot be saved"]
    home.unlink()
    preferences.set(SOUND, False)
    assert (opened().get(VOLUME), opened().get(SOUND)) == (5, False)
