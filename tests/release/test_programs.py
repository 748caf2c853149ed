"""Programs that were written against the release keep working."""

import doctest
import subprocess
import sys

import pytest

import parlour
from parlour.testing import check
from release import describe
from release.describe import RECORDED, recorded

MANUAL = recorded("manual.json")
GOMOKU = (RECORDED / "gomoku.py.txt").read_text(encoding="utf-8")


@pytest.fixture
def old_gomoku(shell, tmp_path, monkeypatch):
    """Installs the release's example game, for this process and the shell's."""
    (about := tmp_path / "site" / "old_gomoku-1.dist-info").mkdir(parents=True)
    (about / "METADATA").write_text("Name: old_gomoku\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[parlour.games]\ngomoku = old_gomoku:Gomoku\n")
    (about.parent / "old_gomoku.py").write_text(GOMOKU, encoding="utf-8")
    monkeypatch.syspath_prepend(about.parent)
    shell.environment["PYTHONPATH"] = str(about.parent)
    parlour.catalogue.cache_clear()
    yield
    parlour.catalogue.cache_clear()


@pytest.mark.parametrize("page", sorted({page for page, language, _text in MANUAL if language != "console"}))
def test_the_manuals_python(page, old_gomoku, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, runner = {"__name__": "manual"}, doctest.DocTestRunner()
    for language, text in (block[1:] for block in MANUAL if block[0] == page):
        if language == "pycon":
            examples = doctest.DocTestParser().get_doctest(text, {}, page, None, 0)
            examples.globs = names
            runner.run(examples, clear_globs=False)
        elif text not in GOMOKU:
            exec(text, names)
    assert "parlour" in names
    assert not runner.failures


@pytest.mark.parametrize(
    "transcript",
    [text for _page, language, text in MANUAL if language == "console"],
    ids=lambda text: text[2:24],
)
def test_the_manuals_transcripts(transcript, shell):
    command, _newline, output = transcript.removeprefix("$ ").partition("\n")
    script = f'parlour() {{ "{sys.executable}" -m parlour "$@"; }}; {command}'
    done = subprocess.run(script, shell=True, cwd=shell.folder, env=shell.environment, capture_output=True)
    assert done.stdout.decode() == output


def test_the_example_game_conforms_and_is_played_and_kept(old_gomoku, shell):
    check(parlour.new("gomoku", width=7, height=6).game)
    assert "Black: h8" in shell.play("gomoku", "--seats", "human,2", typed="h8")
    assert [(entry["game"], entry["moves"]) for entry in shell.json("library")] == [("gomoku", 2)]


def accepts(today, then):
    """Every call that fitted the parameters `then` fits those of `today`, with the same defaults."""
    if then is None or today is None:
        return then is None
    by_place, by_place_today = ([each for each in side if "POSITIONAL" in each] for side in (then, today))
    added = [each for each in today if each not in then]
    return (
        by_place_today[: len(by_place)] == by_place
        and set(then) <= set(today)
        and all("=" in each or "VAR_" in each for each in added)
    )


def test_every_public_name_and_member_takes_what_it_took():
    then, today = recorded("names.json"), describe.public_names()
    assert sorted(then.keys() - today.keys()) == []
    assert {name: today[name] for name in then if not accepts(today[name], then[name])} == {}


def test_classes_keep_their_bases_and_ask_no_more_of_a_subclass():
    today = describe.classes()
    for name, then in recorded("classes.json").items():
        assert set(today[name]["bases"]) >= set(then["bases"]), name
        assert set(today[name]["abstract"]) <= set(then["abstract"]), name


def test_every_preset_gives_the_same_options_and_a_seed_the_same_deal():
    for game, preset, options, position in recorded("presets.json"):
        for match in parlour.new(game, preset, seed=1), parlour.new(game, seed=1, **options):
            assert match.game.options.items() >= options.items()
            assert match.position == position


@pytest.mark.parametrize("command", recorded("flags.json"))
def test_a_command_has_the_flags_that_it_had(command, shell):
    today = describe.flags(shell.output(*command.split(), "--help"))
    assert set(today) >= set(recorded("flags.json")[command])
