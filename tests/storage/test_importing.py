"""Importing: the quick replay against the rules, the command, and imports that are stopped."""

import json
import subprocess
import sys
import time
from contextlib import closing
from functools import cache
from random import Random

import parlour
import reference
from parlour.formats import exports
from parlour.formats.reading import entries
from parlour.games.reversi.engine.replay import replay
from parlour.storage import importing, records
from parlour.storage.archive import Archive, Query
from parlour.storage.importing import BackgroundImport, import_files
from playing import played_randomly

REVERSI = parlour.catalogue()["reversi"]


@cache
def random_games():
    return [played_randomly(parlour.new("reversi"), seed, 200 if seed % 4 else seed) for seed in range(1, 81)]


def write_games(path, copies=1):
    texts = [exports.export(match, ".pgn").text for match in random_games()]
    path.write_text("".join(f'[Round "{copy}"]\n{text}' for copy in range(copies) for text in texts))
    return str(path)


def total(home):
    with closing(Archive(home)) as archive:
        return archive.search(Query(position=parlour.new("reversi"))).total


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def agrees_with_the_rules(path):
    """How many games the quick replay takes, and how many the rules refuse."""
    listed = list(entries(path))
    written, taken, refused = [entry.found.record() for entry in listed], 0, 0
    for entry, record, line in zip(
        listed, written, replay(REVERSI, [each.moves for each in written]), strict=True
    ):
        try:
            expected = records.of_match(entry.replay())
        except parlour.FileError:
            assert line is None, record.moves
            refused += 1
        else:
            assert line is None or records.of_moves(REVERSI, record.tags, line) == expected
            taken += line is not None
    return taken, refused


def test_the_quick_replay_agrees_with_the_rules(tmp_path):
    lines = [match.moves for match in random_games()] + ["e6 f4 e3 f6 g5 d6 e7 f5 c5".split()]  # noqa: SIM905
    assert sum("pass" in moves for moves in lines) > 10
    lines += [[move.upper() for move in moves if move != "pass"] for moves in lines]
    (path := tmp_path / "games.pgn").write_text(
        "".join(f'[Event "x"]\n{" ".join(each)} *\n' for each in lines)
    )
    assert agrees_with_the_rules(path) == (len(lines), 0)


def test_the_quick_replay_takes_nothing_that_the_rules_refuse(tmp_path):
    random, lines = Random(1), []
    for match in random_games() * 3:
        moves, wrong = match.moves, random.choice([*REVERSI.grid.names, "pass", "pass", "i9", "a0"])
        at = random.choice([random.randrange(len(moves)), len(moves)])
        lines.append([*moves[:at], wrong, *moves[at + random.randrange(2) :][: random.choice([0, 99])]])
    lines += [["f5", "pass"], ["f5", "f5"], random_games()[0].moves * 3]
    (path := tmp_path / "games.pgn").write_text(
        "".join(f'[Event "x"]\n{" ".join(each)} *\n' for each in lines)
    )
    taken, refused = agrees_with_the_rules(path)
    assert taken > 3
    assert refused > 200


def test_the_quick_replay_agrees_on_real_games():
    assert agrees_with_the_rules(reference.path("reversi/records/WTH_2025.wtb")) == (2010, 0)


def test_the_command_reports_what_it_added_and_what_it_could_not_read(shell, home, tmp_path):
    write_games(path := tmp_path / "games.pgn")
    with path.open("a") as file:
        file.write('[Event "Slip"]\n1. f5 f5 *\n\n[Event "Notes"]\n1. f5 {good} d6 (1... f6) *\n')
    (tmp_path / "one.pdn").write_text('[GameType "21"]\n1. 11-15 23-19 *\n')
    done = shell.run("import", "games.pgn", "absent.pgn", "one.pdn")
    assert (done.returncode, done.stdout) == (2, "Added 82 games; 2 could not be read\n")
    slip, absent = done.stderr.splitlines()
    assert "games.pgn: Game 81" in slip
    assert "move 2 (f5)" in slip
    assert "absent.pgn: No such file" in absent
    with closing(Archive(home)) as archive:
        assert [archive.load(id).moves for id in range(1, 81)] == [match.moves for match in random_games()]
        (noted := archive.load(81)).undo()
        assert (noted.comments, noted.variations) == ({1: "good"}, ["d6", "f6"])
    assert shell.output("import", "one.pdn") == "Added 0 games; 1 was there already\n"
    last = json.loads(shell.run("import", "--json", "games.pgn").stdout.splitlines()[-1])
    assert (
        last.items() >= {"read": 82, "duplicates": 81, "failed": 1, "fraction": 1, "finished": True}.items()
    )
    assert "Checkers, not Reversi" in shell.run("import", "one.pdn", "--game", "reversi").stderr


def test_an_import_that_is_left_keeps_what_it_reported_and_can_be_repeated(home, tmp_path, monkeypatch):
    monkeypatch.setattr(importing, "_CHUNK", 30)
    path = write_games(tmp_path / "games.pgn")
    with closing(Archive(home)) as archive:
        with closing(import_files(archive, [path])) as reports:
            read = next(reports).read
        assert 0 < total(home) == read < 80
        *_, last = import_files(archive, [path])
    assert (last.added, last.duplicates, total(home)) == (80 - read, read, 80)


def test_a_process_that_dies_while_writing_leaves_a_sound_archive(home, tmp_path):
    script = """if True:
        import os, sys
        from parlour.cli import main
        from parlour.storage import importing, index
        importing._CHUNK = importing._BATCH = index._FEWEST_SEALED = 30
        importing._SECONDS_BETWEEN_REPORTS = importing._SECONDS_BETWEEN_COMMITS = 999
        seal = index._seal
        index._seal = lambda database, games, first: (seal(database, games, first), first > 1 and os._exit(9))
        main()
    """
    path = write_games(tmp_path / "games.pgn")
    assert subprocess.run([sys.executable, "-c", script, "import", path]).returncode == 9
    assert total(home) == 30
    with closing(Archive(home)) as archive:
        *_, last = import_files(archive, [path])
    assert (last.added, total(home)) == (50, 80)


def test_two_imports_at_once_and_a_reader_meanwhile(home, tmp_path):
    paths = [write_games(tmp_path / "games.pgn", copies=27), str(tmp_path / "-absent")]
    both = [BackgroundImport(home, paths) for _ in range(2)]
    wait_until(lambda: total(home) <= 2160 and not any(each.running for each in both))
    assert [(each.failure, len(each.errors), each.progress.finished) for each in both] == [("", 1, True)] * 2
    assert sum(each.progress.added for each in both) == total(home) == 2160


def test_a_background_import_is_cancelled_or_says_why_it_failed(home, tmp_path):
    path = write_games(tmp_path / "games.pgn", copies=200)
    running = BackgroundImport(home, [path])
    wait_until(lambda: running.progress.read)
    running.cancel()
    wait_until(lambda: not running.running)
    assert (running.failure, running.progress.finished) == ("", False)
    assert running.progress.added <= total(home)
    failing = BackgroundImport(tmp_path / "games.pgn", [write_games(tmp_path / "few.pgn")])
    wait_until(lambda: not failing.running)
    assert failing.failure.startswith("The archive ")


def test_a_window_needs_no_numpy_to_import_or_explore(home, tmp_path):
    script = """if True:
        import sys, time, parlour
        from parlour.core import folders
        from parlour.storage.importing import BackgroundImport
        job = BackgroundImport(folders.home(), sys.argv[1:])
        while job.running:
            time.sleep(0.01)
        print(parlour.explore(parlour.new("reversi"))[0].games, "numpy" in sys.modules)
    """
    path = write_games(tmp_path / "games.pgn", copies=26)
    assert subprocess.check_output([sys.executable, "-c", script, path], text=True) == "2080 False\n"
