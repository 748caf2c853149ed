"""Text mode on a pipe, as a script drives it."""

import codecs
import re
from random import Random

import psutil
import pytest

import parlour
from parlour.storage.library import Library
from parlour.text.commands import COMMANDS

TWO_HUMANS = "--seats", "human,human"
#: Dark has two moves, and after either of them Light must pass.
PASSING = "XO../..../..../XO.. X"


def latest(home):
    library = Library(home)
    try:
        return library.fetch(library.entries()[0].id)[0]
    finally:
        library.close()


def test_a_move_is_shown_with_the_board_the_scores_and_the_status(shell):
    shown = shell.play("reversi", "-o", "width=4", "-o", "height=4", *TWO_HUMANS, typed="b1")
    assert shown.split("\n\n")[-1].splitlines() == [
        "Dark: b1",
        "   a b c d",
        " 1 * X * .",
        " 2 . X X .",
        " 3 * X O .",
        " 4 . . . .",
        "Dark 4   Light 1",
        "Light to move",
    ]


def test_numbered_squares_stand_beside_a_board_that_faces_the_player(shell):
    shown = shell.play("checkers", "--preset", "small").split("\n\n")[-1].splitlines()
    assert shown[:2] == ["    w   w   w        18    17    16", "  w   w   w       15    14    13"]
    assert shown[5] == "  b   b   b        3     2     1"


def test_wide_boards_keep_their_columns_and_show_what_comes_next(shell):
    match = parlour.new("lines", seed=1, width=28)
    heading, *rows = shell.play("lines", "--seed", 1, "-o", "width=28").split("\n\n")[-1].splitlines()
    assert heading.endswith(" y  z aa ab")
    assert {len(row) for row in rows[:9]} == {len(heading)}
    assert "/".join("".join(row.split()[1:]) for row in rows[:9]) == match.position.split()[0]
    assert rows[9] == f"Next: {' '.join(match.position.split()[1])}"


def test_a_scene_shows_its_title_once_and_no_secret(shell):
    title = parlour.catalogue()["higher-lower"].scene.title_text()
    shown = shell.play("higher-lower", "--position", "7|K2", typed="higher\nposition")
    assert (shown.count(title), shown.count("Your move"), shown.splitlines()[-1]) == (1, 2, "7K|")


@pytest.mark.parametrize("name", parlour.catalogue())
def test_every_game_is_played_to_its_end(shell, home, name):
    preset = "small" if "small" in parlour.catalogue()[name].presets else None
    match, random = parlour.new(name, preset, seed=2), Random(2)
    while match.to_move:
        match.play(random.choice(match.legal_moves(match.to_move[0])), match.to_move[0])
    seats = ",".join(["human"] * len(match.game.seats))
    arguments = ("--preset", preset) if preset else ()
    shown = shell.play(name, *arguments, "--seed", 2, "--seats", seats, typed="\n".join(match.moves))
    assert shown.splitlines()[-1].endswith(match.outcome.reason)
    assert (latest(home).moves, latest(home).position) == (match.moves, match.position)


def test_no_command_is_a_move_in_any_game():
    for name in parlour.catalogue():
        match = parlour.new(name, seed=1)
        for word in " ".join(command.names for command in COMMANDS).split():
            with pytest.raises(parlour.MoveError):
                match.play(word, 0)


@pytest.mark.parametrize(
    "typed",
    [
        codecs.BOM_UTF8 + b"f5\r\n\r\n  D6\t\r\n# a note\r\nc3\r\n\x1a",
        b"f5\rd6\rc3",
        "f5\r\nd6\r\nc3\r\n".encode("utf-16"),
        "\ufefff5\n\ufeffd6\u00a0\n\uff43\uff13\u200b".encode(),
    ],
    ids=["windows", "old-mac", "powershell", "pasted"],
)
def test_untidy_input_reads_like_clean_input(shell, home, typed):
    shown = shell.play("reversi", *TWO_HUMANS, typed=typed)
    assert (latest(home).moves, shown.count("to move\n\n")) == (["f5", "d6", "c3"], 3)


def test_a_refusal_says_why_and_play_goes_on(shell, home):
    answers = {
        b"a1": "a1 would not flip any disc",
        b"[bold]\xff\x1b[2J": r"'[bold]ÿ\x1b[2j' is not a cell",
        b"x" * 100_000: "A line may have at most 4096 characters",
        b"pass": "You may pass only when you have no move",
        b"undo": "There is no move to undo",
        b"redo": "There is no move to redo",
        b"undo 2": "Type undo with nothing after it",
        b"go": "Type go N",
        b"go 9": "There is no move '9': choose from 0 to 0",
        b"/": "'/' is not a cell",
        b"new chess": "There is no game called 'chess'",
        b"open absent.parlour": "Cannot open absent.parlour: No such file or directory",
        b"save no/where": "Cannot save no/where.parlour: No such file or directory",
        b"save notes.doc": "Cannot save notes.doc: The name must end in .parlour",
    }
    shown = shell.play("reversi", *TWO_HUMANS, typed=b"\n".join([*answers, b"f5"]))
    said = shown.split("\n\n")[1].splitlines()[-len(answers) :]
    assert [line[: len(start)] for line, start in zip(said, answers.values(), strict=True)] == [
        *answers.values()
    ]
    assert latest(home).moves == ["f5"]


@pytest.mark.parametrize("typed", ["c1\nc4", "c1\nPASS\nc4"])
def test_a_forced_pass_is_announced_and_need_not_be_typed(shell, home, typed):
    shown = shell.play("reversi", "--position", PASSING, *TWO_HUMANS, typed=typed)
    assert "Light had to pass" in shown
    assert "may pass only" not in shown
    assert latest(home).moves == ["c1", "pass", "c4"]


def test_the_computer_replies_after_the_input_has_ended_and_undo_takes_back_both_moves(shell, home):
    shell.play("reversi", typed="f5")
    both = latest(home).moves
    assert len(both) == 2
    shell.play("reversi", typed="undo")
    assert latest(home).moves == []
    shell.play("reversi", typed="redo")
    assert latest(home).moves == both


def test_the_computer_waits_while_the_player_looks_back(shell, home):
    shown = shell.play("reversi", "--seats", "1,human", typed="go 0\nf5\nlist\ncontinue")
    assert re.search(r"Looking at the start\nIt is the computer's turn.*\n\(1\. \w\d\)\n", shown)
    assert len(latest(home).moves) == 1


def test_looking_back_leaves_the_game_where_it_stands(shell, home):
    shown = shell.play("reversi", *TWO_HUMANS, typed="f5\nd6\nc3\ngo 1")
    assert shown.endswith("Dark 4   Light 1\nLooking at the board after 1 move\n")
    assert latest(home).moves == ["f5", "d6", "c3"]


def test_a_move_made_while_looking_back_goes_on_with_the_game_and_loses_nothing(shell, home):
    shell.play("reversi", *TWO_HUMANS, typed="f5\nd6\nc3\ngo 1\nf6\ne6")
    match = latest(home)
    assert match.moves == ["f5", "f6", "e6"]
    match.go_to(1)
    assert match.variations == ["f6", "d6"]


def test_a_finished_game_is_not_changed_by_a_move(shell, home):
    shown = shell.play("reversi", *TWO_HUMANS, typed="f5\nd6\nresign\ngo 1\nf6\nreturn")
    assert shown.endswith("Light wins: resignation\n")
    assert (latest(home).moves, latest(home).outcome.winner) == (["f5", "d6"], 1)


@pytest.mark.parametrize("game", ["reversi", "rock-paper-scissors"])
def test_escape_codes_in_names_and_comments_stay_text(shell, tmp_path, game):
    match, nasty = parlour.new(game), "A\x1b[2J\x9b1m\x07\rB"
    match.tags |= dict.fromkeys(("Black", "White", "First", "Second"), nasty) | {"Seats": "human,human"}
    match.comments[0] = nasty
    match.save(tmp_path / "nasty.parlour")
    shown = shell.play("nasty.parlour", typed="draw\nno\nresign")
    assert "A?[2J?1m??B wins" in shown
    assert shown.replace("\n", "").isprintable()


def test_computers_play_to_the_end_without_waiting_for_input(shell, home):
    process = shell.start("play", "four-in-a-row", "--preset", "small", "--seats", "1,2", "--text")
    last = process.stdout.read().decode().splitlines()[-1]  # the input is still open
    assert process.wait() == 0
    assert last.endswith(latest(home).outcome.reason)


def test_commands_that_only_tell(shell, home):
    shown = shell.play("reversi", typed="moves\nhistory\nhint\nHELP\nquit\nf5")
    assert re.search(r"\nd3 c4 f5 e6\nNo move has been played\nTry (d3|c4|f5|e6)", shown)
    assert all(command.help in shown for command in COMMANDS)
    assert (latest(home).moves, latest(home).tags["Helped"]) == ([], "yes")


def test_the_rules_are_those_of_the_help_page(shell):
    shown = " ".join(shell.play("ataxx", typed="rules").split())
    assert parlour.catalogue()["ataxx"].help.rules[0] in shown


def test_a_long_list_of_moves_is_cut(shell):
    shown = shell.play("lines", "--preset", "large", typed="moves").partition("Your move\n")[2]
    assert (shown.count("-"), shown.split()[-2:]) == (200, ["and", "more"])


def test_pause_holds_the_moves(shell, home):
    shown = shell.play("reversi", *TWO_HUMANS, typed="pause\nd3\ncontinue\nf5")
    assert "Paused\nThe game is paused: type continue\nDark to move\n" in shown
    assert latest(home).moves == ["f5"]


def test_a_draw_needs_the_other_player_s_word(shell, home):
    shown = shell.play("reversi", *TWO_HUMANS, typed="draw\nno\ndraw\nf5\ndraw\nYes")
    assert shown.count("The game goes on") == 2
    assert (latest(home).moves, latest(home).outcome.reason) == (["f5"], "agreed draw")


def test_resigning_and_a_rematch(shell):
    shown = shell.play("reversi", "--seats", "human,1", typed="resign\nf5\nrematch\nnew ataxx")
    assert "Computer wins: resignation\nThe game is over\n" in shown
    games = [(game["game"], game["seats"], game["finished"]) for game in shell.json("library")]
    assert games == [("ataxx", "human,3", False), ("reversi", "1,human", False), ("reversi", "human,1", True)]


def test_save_new_and_open(shell, home, tmp_path):
    shell.play("reversi", *TWO_HUMANS, typed="f5\nsave \"Zoë's Game\"\nnew\nd3\nopen Zoë's Game\nd6")
    assert parlour.load(tmp_path / "Zoë's Game.parlour").moves == ["f5"]
    assert latest(home).moves == ["f5", "d6"]
    assert [game["moves"] for game in shell.json("library")] == [2, 1]


@pytest.mark.parametrize("seed", range(6))
def test_a_killed_process_loses_no_move_that_was_shown_and_leaves_no_child(shell, home, seed):
    random = Random(seed)
    process = shell.start("play", "reversi", "--seats", "1,1", "--seed", seed, "--text")
    shown = b"".join(process.stdout.readline() for _ in range(random.randrange(30, 300)))
    children = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    moves = re.findall(r"^(?:Dark|Light)(?::| had to) (\w+)$", (shown + process.stdout.read()).decode(), re.M)
    assert moves
    assert latest(home).moves[: len(moves)] == moves
    assert children
    assert process.stderr.read() == b""  # the children hold this pipe, so it ends only when they all have


def test_saving_keeps_the_whole_game_and_names_its_players(shell):
    shell.play("reversi", "--seats", "human,1", typed="f5\ngo 0\nsave ours.pgn")
    saved = parlour.load(shell.folder / "ours.pgn")
    assert (len(saved.moves), saved.players) == (2, ("Player", "Parlour level 1"))


def test_opening_an_archive_says_that_there_is_more(shell):
    (shell.folder / "two.pgn").write_text('[Black "Ann"]\n[White "Bo"]\n1. f5 *\n\n[Black "Cy"]\n1. d3 *\n')
    shown = shell.play("ataxx", typed="open two.pgn")
    assert "several games" in shown
    assert "Light (O) is Bo" in shown
