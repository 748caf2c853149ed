import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import threading
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

import parlour
from parlour import FileError
from parlour.storage.library import FILE_NAME, Library, Result, Slot

_NOBODY = 65534

WRITER = """
import sys, parlour
from parlour.core import folders
from parlour.storage.library import Library, Slot

library = Library(folders.home())
print(flush=True)
sys.stdin.read()
for _ in range(10):
    match, slot = parlour.new(sys.argv[1]), Slot()
    for _ in range(6):
        match.play(match.legal_moves()[0])
        library.keep(match, slot)
library.close()
"""


@pytest.fixture
def warned():
    return []


@pytest.fixture
def library(home, warned):
    with closing(Library(home, warned.append)) as library:
        yield library


@pytest.fixture
def other(home):
    """The same library, in a second window."""
    with closing(Library(home, pytest.fail)) as library:
        yield library


def reversi(*moves):
    match = parlour.new("reversi")
    for move in moves:
        match.play(move)
    return match


def records(library):
    return [library.fetch(entry.id)[0].moves for entry in library.entries()]


def execute(home, statement):
    with closing(sqlite3.connect(home / FILE_NAME)) as connection, connection:
        return connection.execute(statement).fetchall()


def result(score=None, helped=False, game="reversi"):
    return Result(game, "{}", None, "lost", score, helped, "<b>x</b>", "", 0)


@contextmanager
def locked(home, how="BEGIN IMMEDIATE"):
    with closing(sqlite3.connect(home / FILE_NAME, isolation_level=None, check_same_thread=False)) as holder:
        holder.executescript(how)
        yield holder


@contextmanager
def read_only(folder):
    """Modes do not bind root, so root becomes another user for a while."""
    folder.as_uri()  # this imports on first use, and the other user may be unable to read Python's files
    user = os.geteuid()
    for path in *folder.iterdir(), folder:
        path.chmod(0o555)
    os.seteuid(user or _NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        for path in *folder.iterdir(), folder:
            path.chmod(0o755)


def test_looking_creates_nothing(library, home):
    assert (library.entries(), library.latest("reversi"), library.best_score("lines", "")) == ([], None, None)
    assert not home.exists()


def test_each_game_has_its_own_place_and_the_last_played_comes_first(library):
    first = library.keep(reversi("f5"))
    library.keep(reversi("d3"))
    library.keep(reversi("f5", "d6"), first)
    assert records(library) == [["f5", "d6"], ["d3"]]
    assert library.latest("reversi").id == first.id
    library.delete(first.id)
    assert records(library) == [["d3"]]
    with pytest.raises(FileError, match="no longer in the library"):
        library.fetch(first.id)


def test_only_a_game_that_nobody_touched_is_dropped(library):
    undone = reversi("f5")
    undone.undo()
    for match in undone, parlour.new("ataxx"), reversi(), reversi(), reversi():
        library.keep(match)
    assert [entry.game for entry in library.entries()] == ["reversi", "ataxx", "reversi"]


def test_two_windows_on_one_game_both_keep_their_moves(library, other):
    slot = library.keep(reversi("f5"))
    other.keep(reversi("f5", "d6"), other.fetch(slot.id)[1])
    library.keep(reversi("f5", "f6"), slot)
    assert records(library) == [["f5", "f6"], ["f5", "d6"]]


@pytest.mark.parametrize("flag_falls", [False, True])
def test_a_window_left_idle_neither_adds_a_copy_nor_takes_over(library, other, flag_falls):
    slot = library.keep(reversi("f5"))
    idle, idle_slot = other.fetch(slot.id)
    other.keep(idle, idle_slot)
    library.keep(reversi("f5", "d6"), slot)
    idle.tags.update(Seconds="300", TimeLeft="300.0,0.0")
    if flag_falls:
        idle.time_out(1)
    other.keep(idle, idle_slot, result() if flag_falls else None)
    assert (records(library), library.results("reversi")) == ([["f5", "d6"]], [])


def test_time_alone_is_stored_but_does_not_make_a_game_the_latest(library, other):
    slot = other.keep(idle := reversi("f5"))
    library.keep(reversi("d3"))
    idle.tags["Seconds"] = "300"
    other.keep(idle, slot)
    assert records(library) == [["d3"], ["f5"]]
    assert library.fetch(slot.id)[0].tags == {"Seconds": "300"}


@pytest.mark.parametrize("how", ["BEGIN IMMEDIATE", "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE"])
def test_games_and_results_wait_for_a_lock_to_lift_and_moves_do_not(library, home, monkeypatch, how):
    slot = library.keep(match := reversi("f5"))
    library.close()
    monkeypatch.setattr("time.sleep", lambda _seconds: pytest.fail("it waited"))
    with locked(home, how):
        match.play("d6")
        library.keep(match, slot, result())
        match.play("c3")  # this is never kept
        library.keep(reversi("d3"), Slot())
        library.flush()
        assert library.has_waiting
        assert library.fetch(slot.id)[0].moves == ["f5", "d6"]
    library.flush()
    assert not library.has_waiting
    assert (records(library), library.results("reversi")) == ([["d3"], ["f5", "d6"]], [result()])


def test_closing_waits_for_a_lock_and_says_if_it_stays(library, home, warned, monkeypatch):
    slot = library.keep(reversi("f5"))
    with locked(home) as holder:
        library.keep(reversi("f5", "d6"), slot)
        with monkeypatch.context() as patch:
            patch.setattr("parlour.storage.library.PATIENCE", 0.02)
            library.close()
        (lifting := threading.Timer(0.05, holder.rollback)).start()
        library.close()
        lifting.join()
    assert [message.rpartition(": ")[2] for message in warned] == ["database is locked"]
    assert records(library) == [["f5", "d6"]]


def test_two_processes_create_and_fill_the_library_at_once(library, home):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen([sys.executable, "-c", WRITER, "reversi"], **pipes) as first,
        subprocess.Popen([sys.executable, "-c", WRITER, "reversi"], **pipes) as second,
    ):
        for writer in first, second:
            writer.stdout.readline()
        for writer in first, second:
            writer.stdin.close()
    assert (first.returncode, second.returncode) == (0, 0)
    assert [len(moves) for moves in records(library)] == [6] * 20
    assert execute(home, "PRAGMA integrity_check") == [("ok",)]


def test_a_game_counts_once_with_its_best_score_and_helped_scores_stand_apart(library):
    slot = library.keep(reversi("f5"))
    for score, helped in (20, False), (10, False), (90, True):
        library.keep(reversi("f5"), slot, result(score, helped, "lines"))
    library.delete(slot.id)
    assert [(result.score, result.name) for result in library.results("lines")] == [
        (90, "<b>x</b>"),
        (20, "<b>x</b>"),
    ]
    assert library.best_score("lines", "{}") == 20


@pytest.fixture
def two_games(library, home):
    """The file, closed, with a result for its second game."""
    library.keep(reversi("f5"))
    library.keep(reversi("d3", "c3"), Slot(), result(7))
    library.close()
    return home / FILE_NAME


def contents(library):
    listed = [(entry.game, entry.moves) for entry in library.entries()]
    assert listed == [("reversi", len(moves)) for moves in records(library)]
    return sorted(records(library)), library.results("reversi")


BOTH = [["d3", "c3"], ["f5"]]


@pytest.mark.parametrize(
    ("old", "new", "games"),
    [
        (b"SQLite format 3", b"something else!", []),
        (b"CREATE TABLE games", b"CREATE TABEL games", BOTH),
        (b"CREATE TABLE results", b"CREATE \xff\xfe\xfd\xfc\xfb results", BOTH),
        (b"CREATE INDEX games_listed", b"CREATE INDEX games listed", BOTH),
        (b"CREATE TABLE sqlite_sequence", b"CREATE TABEL sqlite_sequence", BOTH),
        (b"record TEXT", b"recort TEXT", BOTH),
        (b"verdict TEXT NOT NULL,", b"verdict TEXT NOT NULL(", BOTH),
    ],
)
def test_a_library_with_damaged_text_is_rescued(library, two_games, warned, old, new, games):
    two_games.write_bytes(damaged := two_games.read_bytes().replace(old, new))
    assert contents(library) == (games, [result(7)] if games else [])
    library.keep(reversi("e6"))
    assert records(library)[0] == ["e6"]
    assert [message.rpartition(os.sep)[2] for message in warned] == [f"{FILE_NAME}.damaged-1"]
    assert Path(f"{two_games}.damaged-1").read_bytes() == damaged


@pytest.mark.parametrize(
    ("statement", "games", "results"),
    [
        ("DROP TABLE games", [], 1),
        ("DROP TABLE results", BOTH, 0),
        ("PRAGMA user_version = 0", BOTH, 1),
        ("UPDATE games SET record = CAST(record AS BLOB)", BOTH, 1),
        ("UPDATE games SET record = x'ff00' WHERE id = 2", None, 1),
        ("UPDATE games SET game = CAST(game AS BLOB)", BOTH, 1),
        ("UPDATE games SET seats = CAST(x'ff' AS TEXT)", BOTH, 1),
        ("UPDATE games SET moves = 'many', finished = 7", BOTH, 1),
        ("UPDATE games SET updated = 1e300, revision = 'x'", BOTH, 1),
        ("UPDATE games SET updated = 'today', record = 5 WHERE id = 2", [["f5"]], 1),
        ("UPDATE results SET game = CAST(game AS BLOB), name = CAST(name AS BLOB)", BOTH, 1),
        ("UPDATE results SET ended = -1e18", BOTH, 0),
        ("UPDATE results SET score = 'high'", BOTH, 0),
    ],
)
def test_a_library_with_wrong_tables_or_values_is_rescued(
    library, two_games, home, warned, statement, games, results
):
    execute(home, statement)
    if games is None:
        with pytest.raises(FileError, match="cannot be opened: This is not a Parlour file"):
            library.fetch(2)
        library.delete(2)
    assert contents(library) == ([["f5"]] if games is None else games, [result(7)] * results)
    library.keep(reversi("e6"), Slot(), result(1))
    library.keep(reversi("c4"), Slot(), result(2))
    assert [found.score for found in library.results("reversi")] == [7] * results + [2, 1]
    assert len(warned) == 1


@pytest.mark.parametrize("cut_short", [False, True])
def test_the_games_around_a_damaged_page_are_rescued(library, home, warned, cut_short):
    for number in range(60):
        match = reversi("f5")
        match.tags["Event"] = f"Number {number:02}"
        library.keep(match)
    library.close()
    whole = (home / FILE_NAME).read_bytes()
    page = whole.index(b"Number 30") // 4096 * 4096
    damaged = whole[:page] + (b"" if cut_short else b"\xff" * 4096 + whole[page + 4096 :])
    (home / FILE_NAME).write_bytes(damaged)
    with pytest.raises(FileError, match="no longer in the library"):
        library.fetch(31)
    events = {library.fetch(entry.id)[0].tags["Event"] for entry in library.entries()}
    assert {"Number 00", "Number 15"} <= events
    assert ("Number 59" in events, len(warned)) == (not cut_short, 1)


def test_no_damage_gives_anything_but_a_file_error(two_games, tmp_path):
    whole, generator, stored = two_games.read_bytes(), random.Random(1), 0
    places = [place for place, byte in enumerate(whole) if byte]
    for attempt in range(60):
        damaged = bytearray(whole)
        for place in generator.sample(places, 4):
            damaged[place] = generator.randrange(256)
        (folder := tmp_path / str(attempt)).mkdir()
        (folder / FILE_NAME).write_bytes(damaged)
        with closing(Library(folder, lambda _message: None)) as library:
            with suppress(FileError):
                records(library)
            with suppress(FileError):
                slot = library.keep(reversi("e6"), Slot(), result(1))
                stored += library.fetch(slot.id)[0].moves == ["e6"]
    assert stored >= 55  # the rest claim to be of a newer Parlour or SQLite


@pytest.mark.skipif(os.name != "posix", reason="elsewhere an open file cannot be renamed")
def test_a_second_window_follows_a_rescue(library, other, home):
    slot = other.keep(reversi("f5"))
    execute(home, "UPDATE games SET record = CAST(record AS BLOB)")
    assert records(library) == [["f5"]]
    other.keep(reversi("f5", "d6"), slot)
    assert records(library) == [["f5", "d6"]]


def test_play_goes_on_in_a_rescued_game_after_one_warning(shell, two_games):
    two_games.write_bytes(two_games.read_bytes().replace(b"TABLE games", b"TABEL games"))
    for warnings in 1, 0:
        done = shell.run("play", "reversi", "--seats", "human,human", "--text", typed="history")
        assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "1. d3  2. c3")
        assert done.stderr.count("\n") == done.stderr.count("set aside") == warnings


def test_one_damaged_game_leaves_the_others(library, home):
    spoilt, sound = library.keep(reversi("f5")), library.keep(reversi("d3"))
    execute(home, "UPDATE games SET record = replace(record, 'f5', 'a1')")
    with pytest.raises(FileError, match="cannot be opened: Event 1"):
        library.fetch(spoilt.id)
    assert library.fetch(sound.id)[0].moves == ["d3"]


def test_a_newer_library_is_left_alone(library, home):
    library.keep(reversi("f5"))
    library.close()
    execute(home, "PRAGMA user_version = 99")
    before = (home / FILE_NAME).read_bytes()
    for act in library.entries, lambda: library.keep(reversi("d3")):
        with pytest.raises(FileError, match="newer Parlour"):
            act()
    assert (home / FILE_NAME).read_bytes() == before


@pytest.mark.skipif(os.name != "posix", reason="needs modes")
def test_a_read_only_library_can_be_read_and_saving_resumes_later():
    with tempfile.TemporaryDirectory(suffix=" #?%") as folder, closing(Library(Path(folder))) as library:
        slot = library.keep(reversi("f5"))
        library.close()
        with read_only(Path(folder)):
            assert records(library) == [["f5"]]
            with pytest.raises(FileError, match="readonly"):
                library.keep(reversi("f5", "d6"), slot)
        library.keep(reversi("f5", "d6"), slot)
        assert records(library) == [["f5", "d6"]]


def test_a_full_disk_gives_one_warning_and_play_goes_on(shell, library):
    resource = pytest.importorskip("resource")
    library.keep(reversi("f5"))
    library.close()
    done = shell.run(
        *("play", "reversi", "--seats", "human,human", "--text"),
        typed="d6\nc3\nhistory",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
    )
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "1. f5  2. d6  3. c3")
    assert [line.split()[1:3] for line in done.stderr.splitlines()] == [["The", "library"]]
    assert records(library) == [["f5"]]


def test_a_home_that_cannot_be_made_gives_one_warning_and_play_goes_on(shell, home):
    home.write_text("a file is in the way")
    done = shell.run("play", "reversi", "--seats", "human,human", "--text", typed="f5\nd6\nhistory")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "1. f5  2. d6")
    assert done.stderr.count("\n") == done.stderr.count("cannot be used") == 1


def from_a_file(moves="f5 d6 c3", **tags):
    match = parlour.new("reversi")
    for move in moves.split():
        match.play(move)
    match.tags.update({"Black": "Zoë", "White": 'Bob\n  "undone"', "Result": "40-24"} | tags)
    return match


def test_the_list_has_names_and_results(library, shell):
    library.keep(from_a_file())
    (resigned := parlour.new("checkers", "international")).resign(0)
    resigned.tags |= {"Black": "Ann", "Seats": "3,human", "Result": "2-0"}
    library.keep(resigned)
    library.keep(from_a_file(Result="*", White="?"))
    assert [(entry.players, entry.result) for entry in library.entries()] == [
        (("Zoë", ""), ""),
        (("", "Ann"), "0-1"),
        (("Zoë", 'Bob\n  "undone"'), "40-24"),
    ]
    assert [(game["players"][1], game["result"]) for game in shell.json("library")[:2]] == [
        ("", None),
        ("Ann", "0-1"),
    ]
    assert "Level 3 – Ann" in shell.output("library").splitlines()[2]


def find_or_add(library, match):
    found, slot = library.find(match)
    return found, library.keep(found, slot)


def test_a_file_that_is_opened_twice_adds_nothing(library):
    match, slot = find_or_add(library, from_a_file())
    match.tags |= {"Seats": "human,human", "Seconds": "9"}
    match.go_to(1), match.branch("f6")
    match.comments[2] = "Mine."
    library.keep(match, slot)
    again, found = find_or_add(library, from_a_file())
    assert (found.id, again.moves, len(library.entries())) == (slot.id, ["f5", "d6", "c3"], 1)
    again.go_to(1)
    assert again.variations == ["d6", "f6"]
    assert library.keep(again, found).id == slot.id


def test_a_file_that_has_anything_more_or_other_is_another_game(library):
    commented, branched = from_a_file(), from_a_file()
    commented.comments[1] = "Usual."
    branched.go_to(1), branched.branch("f4")
    others = [from_a_file(), from_a_file("f5 d6"), from_a_file(Black="Zoe"), commented, branched]
    others += [
        parlour.new("lines", seed=seed, position="0..../...../..1../...../....2 305") for seed in (1, 2)
    ]
    for match in others[-2:]:
        match.play("a5-a4")
    assert [find_or_add(library, match)[0] is match for match in others] == [True] * 7
    assert [find_or_add(library, match)[0] is match for match in others] == [False] * 7
    assert len(library.entries()) == 7
