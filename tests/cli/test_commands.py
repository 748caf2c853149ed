import os
import re
import signal
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

import parlour
from parlour.cli.app import COMMANDS
from parlour.text import commands


@pytest.fixture
def winning(tmp_path):
    """Red wins at once in column 1."""
    match = parlour.new("four-in-a-row", width=4, height=4)
    for move in "121212":
        match.play(move)
    match.save(tmp_path / "win.parlour")
    match.play("1")
    match.save(tmp_path / "won.parlour")
    (tmp_path / "cut.parlour").write_bytes((tmp_path / "won.parlour").read_bytes()[:99])


def test_version(shell):
    assert shell.output("--version") == f"Parlour {version('parlour')}\n"


def test_help_and_the_manual_have_every_command(shell):
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    assert re.findall(r"^  ([a-z][a-z-]+)  ", shell.output("--help"), re.M) == list(COMMANDS)
    assert [name for name in COMMANDS if f"parlour {name}" not in manual] == []
    typed = " ".join(command.names for command in commands.COMMANDS).split()
    assert [name for name in typed if f"`{name}" not in manual] == []
    flags = re.findall(r"--[a-z]+", shell.output("play", "--help"))
    assert [flag for flag in flags if flag not in manual] == []


def test_help_is_also_a_word(shell):
    assert shell.output("help", "review") == shell.output("review", "--help")


def test_a_game_is_picked_out_of_a_file(shell):
    (shell.folder / "two.txt").write_text("f5d6\nd3\n")
    (shell.folder / "doubt.txt").write_text("..../..../..../XO.. X")
    assert "this is the first" in shell.run("review", "two.txt", "--seconds", 0).stderr
    assert [each["move"] for each in shell.json("review", "two.txt", "--number", 2, "--seconds", 0)] == ["d3"]
    assert "Going on after move 1." in shell.play("two.txt", "--number", 2)
    assert shell.play("doubt.txt", "--game", "four-in-a-row").startswith("Four-in-a-row")
    assert shell.json("analyse", "doubt.txt", "--game", "reversi")["move"] == "c4"


def test_games(shell):
    assert [line.split()[0] for line in shell.output("games").splitlines()] == list(parlour.catalogue())
    details = shell.output("games", "reversi")
    assert re.search(r"reverse=false +Fewest discs wins +true or false", details)
    assert re.search(r"small +Small +width=6 height=6", details)


def test_library(shell, home):
    assert (shell.json("library"), shell.output("library")) == ([], "No game has been played yet\n")
    assert not home.exists()
    shell.play("reversi", "--seats", "human,human", typed="f5\nd6\nresign")
    (game,) = shell.json("library")
    assert (game["game"], game["moves"], game["winner"]) == ("reversi", 2, 1)
    assert game["finished"] is True
    row = shell.output("library").splitlines()[1]
    assert re.fullmatch(r"reversi +\d{4}-\d\d-\d\d \d\d:\d\d +Human – Human +2 +0-1", row)


def test_analyse(shell, winning):
    found = shell.json("analyse", "win.parlour", "--solve")
    assert (found["move"], found["value"], found["exact"], found["line"]) == ("1", 5, True, ["1"])
    assert re.search(r"Best move +1\nValue +5 \(exact\)", shell.output("analyse", "win"))


def test_analyse_where_both_move_at_once(shell, tmp_path):
    match = parlour.new("rock-paper-scissors")
    match.save(tmp_path / "both.parlour")
    assert shell.json("analyse", "both.parlour")["move"] in match.legal_moves(0)


@pytest.mark.parametrize(
    ("arguments", "count"),
    [
        (("reversi", 4), 244),
        (("reversi", 0), 1),
        (("four-in-a-row", 2, "-o", "width=5"), 25),
        (("checkers", 2, "--preset", "international"), 81),
        (("ataxx", 1, "--position", "x5o/7/7/7/7/7/o5x o 0 1"), 16),
    ],
    ids=str,
)
def test_perft(shell, arguments, count):
    assert shell.output("perft", *arguments).splitlines()[-1] == str(count)


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are for Linux")
def test_install_desktop(shell, tmp_path):
    shell.environment |= {"XDG_DATA_HOME": str(tmp_path / "data"), "HOME": str(tmp_path)}
    written = [Path(line.removeprefix("Wrote ")) for line in shell.output("install-desktop").splitlines()]
    assert ".desktop" in {path.suffix for path in written}
    assert all(path.is_file() and path.is_relative_to(tmp_path) for path in written)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("frobnicate", "no command or game called 'frobnicate'; the games are: reversi"),
        ("analyze", "Did you mean analyse"),
        ("chekers", "Did you mean checkers"),
        ("play reversi --number 2", "--number cannot be used"),
        ("review won.parlour --number 2", "There is no game 2"),
        ("play", "Missing argument"),
        ("play reversi --colour", "No such option: --colour"),
        ("play reversi a\nb", "unexpected extra argument"),
        ("--text play reversi", "--text goes after the game"),
        ("play [/bold]chess", "[/bold]chess: No such file"),
        ("play [bold]chess", "no game called '[bold]chess'"),
        ("play " + "x" * 300, "no game called"),
        ("play reversi -o width", "NAME=VALUE, not 'width'"),
        ("play reversi -o width=99", "width must be from 4 to 26"),
        ("play reversi -o seed=1", "no option 'seed'"),
        ("play reversi --preset huge", "no preset 'huge'"),
        ("play reversi --position XO", "position"),
        ("play reversi --seed many", "--seed"),
        ("play reversi --seed " + "9" * 30, "seed must be from"),
        ("play reversi --seats human", "has 2 seats"),
        ("play reversi --seats human,9", "a level from 1 to 8, not '9'"),
        ("play reversi --clock soon", "as in 5+3, not 'soon'"),
        ("play lines --clock 5+3", "two players"),
        ("play reversi --daily", "no daily deal"),
        ("play lines --daily --seed 0", "--seed cannot be used with --daily"),
        ("play win.parlour -o width=5", "-o cannot be used with a file"),
        ("play win.parlour --seats 1", "has 2 seats"),
        ("play cut.parlour", "Cannot open cut.parlour: The file is cut short"),
        ("games chess", "no game called 'chess'"),
        ("analyse won.parlour", "The game is over"),
        ("analyse win.parlour --seconds nan", "seconds must be"),
        ("perft reversi deep", "DEPTH"),
        ("perft reversi 101", "depth must be from 0 to 100"),
        ("perft rock-paper-scissors 1", "move at once"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_input_gets_one_line_and_touches_nothing(shell, home, winning, line, cause):
    done = shell.run(*line.split(" "))
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr
    assert not home.exists()


@pytest.mark.parametrize("line", ["games", "--help", "play reversi --seats 1,1 --text"])
def test_a_closed_pipe_is_no_news(shell, line):
    reading, writing = os.pipe()
    os.close(reading)
    done = shell.run(*line.split(), stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, "")


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_while_the_computer_thinks_is_quiet(shell):
    process = shell.start("play", "reversi", "-o", "width=12", "--seats", "8,8", "--text")
    next(line for line in process.stdout if b"thinking" in line)
    process.send_signal(signal.SIGINT)
    assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 130)


def test_an_ascii_terminal_gets_lookalikes(shell):
    shell.environment["PYTHONIOENCODING"] = "ascii"
    shown = shell.play("reversi", "--seats", "human,1", typed="z9\né→\nf5")
    assert "on this 8x8 board\n'e?' is not a cell" in shown
    assert "is thinking...\n" in shown
