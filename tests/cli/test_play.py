"""Which game `parlour play` opens."""

import sys
from datetime import date

import pytest

import parlour
from parlour.storage.library import Library

SMALL = "XO../..../..../XO.. X"

without_display = pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")


@pytest.fixture
def last_game(home):
    """One move of Reversi on 6×6, between two humans."""
    match = parlour.new("reversi", "small", seed=5)
    match.play("c2")
    match.tags.update(Seats="human,human", Clock="5+3")
    library = Library(home)
    library.keep(match)
    yield match, library
    library.close()


@pytest.mark.parametrize(
    ("arguments", "moves"),
    [
        ((), [1]),
        (("-o", "WIDTH = 06", "--seed", 5, "--clock", "5 + 3"), [1]),
        (("--preset", "small"), [1]),
        (("--new",), [0, 1]),
        (("-o", "width=8"), [0, 1]),
        (("--preset", "standard"), [0, 1]),
        (("--seed", 0), [0, 1]),
        (("--clock", "5"), [0, 1]),
        (("--position", SMALL), [0, 1]),
    ],
    ids=str,
)
def test_the_last_game_goes_on_unless_another_is_asked_for(shell, last_game, arguments, moves):
    shell.play("reversi", *arguments)
    assert [entry.moves for entry in last_game[1].entries()] == moves


def test_a_finished_game_is_not_resumed(shell, last_game):
    match, library = last_game
    match.resign(0)
    library.keep(match)
    shell.play("reversi")
    assert [entry.moves for entry in library.entries()] == [0, 1, 1]


def test_a_game_from_a_position_goes_on_too(shell):
    start = "-" * 27 + "OX------XO" + "-" * 27 + " O"
    for typed in "e3", "f3":
        shell.play("reversi", "--position", start, "--seats", "human,human", typed=typed)
    assert [game["moves"] for game in shell.json("library")] == [2]


def test_a_resumed_game_is_reseated(shell, last_game):
    shell.play("reversi", "--seats", "human,1")
    library = last_game[1]
    assert [(entry.moves, entry.seats) for entry in library.entries()] == [(2, "human,1")]
    assert library.fetch(1)[0].tags["Helped"] == "yes"


def test_a_file_is_reseated_and_left_as_it_is(shell, last_game, tmp_path):
    match, library = last_game
    match.save(tmp_path / "mine.parlour")
    shell.play("mine", "--seats", "human,1")
    assert [(entry.moves, entry.seats) for entry in library.entries()] == [(2, "human,1")]
    assert parlour.load(tmp_path / "mine.parlour").moves == ["c2"]


def test_the_daily_deal_is_the_same_for_everybody_and_goes_on(shell):
    shell.play("samegame", "--daily", typed="save daily")
    match = parlour.load(shell.folder / "daily.parlour")
    day = date.fromisoformat(match.tags["Daily"])
    assert match.position == parlour.new("samegame", seed=int(f"{day:%Y%m%d}")).position
    shell.play("samegame", "--daily", typed=match.legal_moves()[0])
    assert [(game["daily"], game["moves"]) for game in shell.json("library")] == [(str(day), 1)]


@without_display
def test_with_no_display_it_says_so_and_goes_on_in_text(shell):
    done = shell.run("four-in-a-row", typed="4")
    assert (done.returncode, done.stderr) == (
        0,
        "parlour: There is no display, so Parlour goes on in text mode\n",
    )
    assert "Red: 4" in done.stdout


@without_display
def test_with_no_display_and_no_command_it_asks_which_game(shell):
    done = shell.run(typed="chess\n2\n4")
    assert (done.returncode, done.stderr.count("\n")) == (0, 1)
    assert all(game.name in done.stdout for game in parlour.catalogue().values())
    assert "no game called 'chess'" in done.stdout
    assert [(game["game"], game["moves"]) for game in shell.json("library")] == [("four-in-a-row", 2)]


def imported(shell, *arguments):
    shell.environment["PYTHONPROFILEIMPORTTIME"] = "1"
    done = shell.run(*arguments)
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


@without_display
def test_the_home_screen_does_not_wait_for_typer(shell):
    modules = imported(shell)
    assert "parlour.desktop.app" in modules
    assert modules.isdisjoint({"typer", "rich", "numba"})


@without_display
def test_play_does_not_wait_for_rich(shell):
    modules = imported(shell, "play", "reversi", "--seats", "human,human")
    assert "typer" in modules
    assert modules.isdisjoint({"rich", "numba", "PySide6"})
