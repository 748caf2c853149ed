import pytest

from parlour.learning.lessons import lessons_of

GAMES = "f5 d6 c3 1-0\nf5 f6 0-1\n"


def test_the_analysis_board_takes_moves_notes_and_questions(shell):
    (shell.folder / "club.txt").write_text(GAMES)
    shell.output("import", "club.txt")
    typed = "f5\nexplore\nd6\nmark !?\ncomment Usual\ngo 1\nf6\nlines\nsave out.pgn\n"
    printed = shell.output("study", "reversi", "--text", typed=typed)
    assert ["d6", "1", "100%", "0%", "0%"] in [line.split() for line in printed.splitlines()]
    assert printed.count("\n≈") + printed.count(" ≈") == 3
    written = " ".join((shell.folder / "out.pgn").read_text().lower().split())
    assert "usual" in written
    assert "f6" in written[written.index("(") :]


def test_a_file_is_walked_game_by_game(shell):
    (shell.folder / "club.txt").write_text(GAMES)
    printed = shell.output("study", "club.txt", "--text", typed="next\nhistory\nnext\n")
    assert "1. f5  2. f6" in printed
    assert printed.endswith("There is no next game\n")
    assert shell.json("library") == []


def test_a_lesson_is_learnt_in_the_terminal_and_the_next_one_follows(shell):
    first, second, *_others = lessons_of("four-in-a-row")
    typed = "next\n".join(f"{step.right[0]}\n" for step in first.steps)
    assert shell.output("learn", "four-in-a-row", "--text", typed=typed).count("Right!") == len(first.steps)
    assert second.title in shell.output("learn", "four-in-a-row", "--text")
    assert "to play and" in shell.output(
        "learn", "checkers", "--puzzle", "--preset", "international", "--text"
    )


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (("study", "rock-paper-scissors"), "no board to analyse"),
        (("study", "club.txt", "--number", "3"), "choose from 1 to 2"),
        (("learn", "reversi", "--lesson", "99"), "There is no lesson 99"),
        (("learn", "lines", "--puzzle"), "no puzzles"),
    ],
)
def test_a_refusal_names_its_cause(shell, arguments, why):
    (shell.folder / "club.txt").write_text(GAMES)
    done = shell.run(*arguments, "--text")
    assert (done.returncode, why in done.stderr) == (2, True)
