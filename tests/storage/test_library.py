import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

import parlour
from parlour import FileError
from parlour.storage.library import FILE_NAME, Library, Result

_NOBODY = 65534

WRITER = """
import sys, parlour
from parlour.core import folders
from parlour.storage.library import Library

library = Library(folders.home())
print(flush=True)
sys.stdin.read()
for _ in range(10):
    match, slot = parlour.new(sys.argv[1]), None
    for _ in range(6):
        match.play(match.legal_moves()[0])
        slot = library.keep(match, slot)
"""


@pytest.fixture
def library(home):
    with closing(Library(home)) as library:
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


def test_two_windows_on_one_game_both_keep_their_moves(library, home):
    slot = library.keep(reversi("f5"))
    with closing(Library(home)) as other:
        other.keep(reversi("f5", "d6"), slot)
    library.keep(reversi("f5", "f6"), slot)
    assert records(library) == [["f5", "f6"], ["f5", "d6"]]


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
        library.add_result(slot, Result("lines", "{}", None, "lost", score, helped, "<b>x</b>", "", 0))
    library.delete(slot.id)
    assert [(result.score, result.name) for result in library.results("lines")] == [
        (90, "<b>x</b>"),
        (20, "<b>x</b>"),
    ]
    assert library.best_score("lines", "{}") == 20


@pytest.mark.parametrize("damage", [lambda whole: b"not SQLite" * 99, lambda whole: whole[:5000]])
def test_a_damaged_library_is_set_aside_and_a_new_one_begins(library, home, damage):
    library.keep(reversi("f5"))
    library.close()
    damaged = damage((home / FILE_NAME).read_bytes())
    (home / FILE_NAME).write_bytes(damaged)
    with pytest.raises(FileError, match=r"set aside as .*damaged-1"):
        library.entries()
    library.keep(reversi("d3"))
    assert records(library) == [["d3"]]
    assert (home / f"{FILE_NAME}.damaged-1").read_bytes() == damaged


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
