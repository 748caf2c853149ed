"""The commands, on files of other programs."""

import pytest

import parlour
from formats.samples import SAMPLES, moves_of, wthor


@pytest.fixture
def folder(shell):
    for name, sample in SAMPLES.items():
        (shell.folder / name).write_text(sample.text, encoding="utf-8")
    return shell.folder


def test_convert_writes_every_game(shell, folder):
    (folder / "in.wtb").write_bytes(wthor([(0, 0, 0, 40, "f5 d6"), (0, 0, 0, 2, "d3")]))
    assert shell.output("convert", "in.wtb", "out.PGN") == "Wrote 2 games to out.PGN\n"
    matches = list(parlour.read(folder / "out.PGN"))
    assert (moves_of(matches), matches[1].tags) == (["f5 d6", "d3"], {"Date": "1999", "Result": "2-62"})


def test_convert_says_once_what_it_drops(shell, folder):
    done = shell.run("convert", "reversi.pgn", "out.txt")
    assert (done.returncode, (folder / "out.txt").read_text()) == (0, "f5d6c3\nd3c5f6f5\n")
    assert done.stderr.splitlines() == [
        "parlour: The players' names are left out. (1 game)",
        "parlour: The event is left out. (2 games)",
        "parlour: Variations are left out. (1 game)",
        "parlour: The comments are left out. (1 game)",
        "parlour: The recorded result is left out. (1 game)",
    ]


def test_convert_goes_on_past_a_game_that_it_cannot_read_or_write(shell, folder):
    (folder / "in").write_text("f5d6\nf5a1\nwidth=6 e5\nd3c5\n")
    done = shell.run("convert", "in", "out.ggf")
    assert (done.returncode, done.stdout) == (2, "Wrote 2 games to out.ggf\n")
    assert done.stderr.splitlines() == [
        "parlour: Cannot open in: Game 2 (line 2), move 2 (a1): a1 would not flip any disc",
        "parlour: Game 3: GGF has only square boards",
    ]
    assert moves_of(parlour.read(folder / "out.ggf")) == ["f5 d6", "d3 c5"]


def test_convert_takes_one_game_by_its_number(shell, folder):
    shell.output("convert", "columns.txt", "out.parlour", "--number", 2, "--game", "four-in-a-row")
    assert parlour.load(folder / "out.parlour").outcome.winner == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("club.pdn reversi.pgn", "Cannot save reversi.pgn: The name must end in .parlour or .pdn"),
        ("club.pdn out.parlour", "It can hold only one game: choose one with --number"),
        ("club.pdn out.pdn --number 3", "There is no game 3: choose from 1 to 2"),
        ("club.pdn ./club.pdn", "It is the file that is being read"),
        ("club.pdn nowhere/out.pdn", "Cannot save nowhere/out.pdn: No such file or directory"),
        ("absent.pdn club.pdn", "Cannot open absent.pdn: No such file or directory"),
        ("broken reversi.pgn", "move 2 (a1)"),
    ],
)
def test_a_conversion_that_is_refused_changes_no_file(shell, folder, arguments, cause):
    def contents():
        return {path: path.read_bytes() for path in folder.iterdir() if path.is_file()}

    (folder / "broken").write_text("f5a1")
    before, done = contents(), shell.run("convert", *arguments.split())
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert cause in done.stderr
    assert contents() == before


def test_play_and_analyse_take_any_format(shell, folder):
    typed = "history\nsave out.txt"
    lines = shell.play("reversi.pgn", "--number", 1, "--seats", "human,human", typed=typed).splitlines()
    assert "1. f5  2. d6  3. c3" in lines
    assert lines[-2:] == ["The comments are left out.", "Saved as out.txt"]
    (folder / "end.pdn").write_text('[FEN "B:W18:B15"]')
    assert shell.json("analyse", "end.pdn")["move"] == "15x22"
