"""The examples in the README and the manual do what they say."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

import parlour
from parlour.cli.app import COMMANDS
from parlour.themes.theme import read_theme

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}


def blocks(page, *languages):
    return re.findall(rf"^```(?:{'|'.join(languages)})\n(.*?)^```", PAGES[page], re.DOTALL | re.MULTILINE)


def pages_with(*languages):
    return pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, *languages)], ids=lambda p: p.name)


@pages_with("python", "pycon")
def test_python(page, gomoku, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, runner = {"__name__": "manual"}, doctest.DocTestRunner()
    for block in blocks(page, "python", "pycon"):
        if block.startswith(">>>"):
            examples = doctest.DocTestParser().get_doctest(block, {}, page.name, None, 0)
            examples.globs = names
            runner.run(examples, clear_globs=False)
        elif block not in gomoku.read_text(encoding="utf-8"):
            exec(block, names)
    assert "parlour" in names
    assert not runner.failures


@pages_with("console")
def test_transcripts(page, shell):
    for block in blocks(page, "console"):
        command, _newline, output = block.removeprefix("$ ").partition("\n")
        script = f'parlour() {{ "{sys.executable}" -m parlour "$@"; }}; {command}'
        done = subprocess.run(
            script, shell=True, cwd=shell.folder, env=shell.environment, capture_output=True
        )
        assert done.stdout.decode() == output


def test_every_command_line_has_real_flags(shell):
    used = {}
    for block in (block for page in PAGES for block in blocks(page, "sh")):
        for command, rest in re.findall(r"(?:^|\| )parlour ([a-z-]+)(.*)", block, re.MULTILINE):
            used.setdefault(command, set()).update(re.findall(r"(?<= )--[a-z-]+", rest))
    assert set() < used.keys() <= COMMANDS.keys()
    for command, flags in used.items():
        assert flags <= set(re.findall(r"--[a-z-]+", shell.output(command, "--help")))


def test_the_sample_files(tmp_path):
    (tmp_path / "game.parlour").write_text(blocks(ROOT / "docs" / "files.md", "json")[0])
    assert parlour.load(tmp_path / "game.parlour").moves == ["f5", "d6"]
    (tmp_path / "game.parlour").write_text(blocks(ROOT / "docs" / "files.md", "json")[1])
    (match := parlour.load(tmp_path / "game.parlour")).undo()
    assert match.variations == ["d6", "f6"]
    board, piece = blocks(ROOT / "docs" / "themes.md", "toml", "xml")
    (tmp_path / "theme.toml").write_text(board)
    assert read_theme(tmp_path).name == "Slate"
    (tmp_path / "theme.toml").write_text('kind = "pieces"')
    (tmp_path / "piece.svg").write_text(piece)
    assert list(read_theme(tmp_path).pictures) == ["piece"]


def anchors(text):
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {"", *(re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings)}


def test_every_link_leads_somewhere():
    broken = [
        f"{page.name}: {name}#{anchor}"
        for page, text in PAGES.items()
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text)
        if not (target := (page.parent / name if name else page).resolve()).exists()
        or anchor not in anchors(PAGES.get(target, ""))
    ]
    assert broken == []
    assert [page.name for page in PAGES if page.name not in "README.md" + PAGES[ROOT / "README.md"]] == []
