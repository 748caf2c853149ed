import json
import os
import re

import pytest

import parlour
from core.toys import Cup, Pennies
from parlour import FileError
from parlour.formats import saves


@pytest.fixture
def path(tmp_path):
    match = parlour.new("reversi", seed=1)
    for move in "f5", "d6", "c3":
        match.play(move)
    match.tags["Event"] = 'Café "<b>x</b>"'
    match.save(tmp_path / "game.parlour")
    return tmp_path / "game.parlour"


def refusal(path):
    with pytest.raises(FileError) as caught:
        parlour.load(path)
    assert str(caught.value).isprintable()
    return str(caught.value).removeprefix(f"Cannot open {path}: ")


def reloaded(match):
    return saves.to_match(saves.decode(saves.encode(saves.of_match(match))), match.game)


def test_a_file_is_plain_json_with_an_event_on_each_line(path):
    assert json.loads(path.read_bytes())["events"][0] == {"event": "move", "seat": 0, "move": "f5"}
    assert '    {"event": "move", "seat": 1, "move": "d6"},' in path.read_text(encoding="utf-8").splitlines()


def test_undone_moves_and_chance_are_kept():
    match = parlour.new(Cup(), position="4 1 0")
    match.play("even")
    match.play("odd")
    end = match.position
    match.undo()
    copy = reloaded(match)
    assert (copy.position, copy.seed, copy.moves) == (match.position, match.seed, ["even"])
    copy.redo()
    assert copy.position == end


def test_a_pending_move_is_kept():
    match = parlour.new(Pennies())
    match.play("tails", seat=1)
    copy = reloaded(match)
    copy.play("heads")
    assert copy.moves == ["heads", "tails"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_file_is_read_as_editors_save_it(path, encoding):
    text = "\n" + path.read_text(encoding="utf-8").replace("f5", "F5") + "\x1a"
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    match = parlour.load(path)
    assert (match.moves, match.tags) == (["f5", "d6", "c3"], {"Event": 'Café "<b>x</b>"'})


@pytest.mark.parametrize("spelt", [r"\1.0", r'"\1"'])
def test_numbers_are_read_as_other_programs_write_them(path, spelt):
    path.write_text(re.sub(r"(?<=: )(\d+)", spelt, path.read_text(encoding="utf-8")), encoding="utf-8")
    match = parlour.load(path)
    assert (match.moves, match.seed, match.game.options["width"]) == (["f5", "d6", "c3"], 1, 8)


def test_a_slip_of_the_editor_is_located(path):
    path.write_bytes(path.read_bytes().replace(b'"d6"', b"d6"))
    assert refusal(path).endswith("invalid character (line 13)")


def test_a_file_that_is_cut_anywhere_is_refused(path):
    whole = path.read_bytes().rstrip()
    causes = set()
    for length in range(1, len(whole)):
        path.write_bytes(whole[:length])
        causes.add(refusal(path))
    assert causes == {"The file is cut short"}


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"format": "other"}, "This is not a Parlour file"),
        ({"version": 3, "events": "anything"}, "newer Parlour (format version 3; this one reads 2)"),
        ({"version": "one"}, "no proper version number"),
        ({"game": "chess"}, "no game called 'chess'"),
        ({"options": {"colour": 1}}, "no option 'colour'"),
        ({"options": {"width": 10**6}}, "width must be from 4 to 26"),
        ({"seed": 2**63}, "seed must be from"),
        ({"position": "XO"}, "position"),
        ({"tags": {"Round": 1}}, "tags"),
        ({"undone": 4}, "undone must be from 0 to 3"),
        ({"undone": -1}, "undone must be from 0 to 3"),
        ({"evnets\n": []}, "unknown field `evnets?`"),
        ({"pending": [{"seat": 1, "move": "d3"}]}, "A move is pending"),
        ({"events": [{"event": "move", "seat": 0, "move": "a1"}]}, "Event 1: a1 would not flip"),
        ({"events": [{"event": "move", "seat": 1, "move": "f5"}]}, "Event 1: Light is not to move"),
        ({"events": [{"event": "resign", "seat": 7}]}, "Event 1: There is no seat 7"),
        ({"events": [{"event": "chance", "result": "6"}]}, "Event 1: No chance is due"),
        ({"events": [{"event": "draw"}, {"event": "draw"}]}, "Event 2: The game is over"),
    ],
)
def test_an_edited_file_is_refused_with_the_cause(path, edit, cause):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | edit))
    assert cause in refusal(path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "The file is empty"),
        (b"\x89PNG\r\n\x1a\n\xff", "It holds no game in a format that is known"),
        (b'{"format": ' + b"[" * 200_000, "The file is nested too deeply"),
        (b"{" + b" " * saves.LARGEST, "It is larger than the limit of 8 MB"),
    ],
    ids=["empty", "picture", "deep", "oversized"],
)
def test_other_files_are_refused(path, content, cause):
    path.write_bytes(content)
    assert refusal(path) == cause


def test_what_is_not_a_file_is_refused(tmp_path):
    assert refusal(tmp_path) == "It is not a file"
    assert refusal(tmp_path / "absent") == "No such file or directory"


def test_load_and_read_can_insist_on_a_game(path):
    assert [match.moves for match in parlour.read(path, "reversi")] == [["f5", "d6", "c3"]]
    with pytest.raises(FileError, match="It holds Reversi, not Ataxx"):
        list(parlour.read(path, "ataxx"))
    errors = []
    assert list(parlour.read(path, "ataxx", on_error=errors.append)) == []
    assert [type(error) for error in errors] == [FileError]


@pytest.mark.parametrize(
    ("tags", "cause"),
    [({"Round": 1}, "Tags must be text"), ({"a": "\ud800"}, "must be text"), ({"a": "b" * 2**23}, "8 MB")],
    ids=["number", "surrogate", "oversized"],
)
def test_a_match_that_could_not_be_opened_again_is_not_saved(path, tags, cause):
    before, match = path.read_bytes(), parlour.new("ataxx")
    match.tags.update(tags)
    with pytest.raises(FileError, match=cause):
        match.save(path)
    assert path.read_bytes() == before


def test_a_name_with_another_suffix_is_refused(tmp_path):
    with pytest.raises(FileError, match=r"must end in \.parlour"):
        parlour.new("ataxx").save(tmp_path / "letter.doc")
    assert list(tmp_path.iterdir()) == []


def test_a_write_that_fails_half_way_leaves_the_old_file_and_no_draft(path, shell):
    resource = pytest.importorskip("resource")
    before = path.read_bytes()
    done = shell.run(
        *("play", "ataxx", "--text"),
        typed=f"save {path}",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert f"Cannot save {path}: File too large" in done.stdout
    assert path.read_bytes() == before
    assert [file for file in path.parent.iterdir() if file.is_file()] == [path]


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_saving_keeps_a_link_and_the_mode(path):
    link = path.with_name("link.parlour")
    link.symlink_to(path)
    path.chmod(0o600)
    parlour.new("ataxx").save(link)
    assert (link.is_symlink(), path.stat().st_mode & 0o777) == (True, 0o600)
    assert parlour.load(path).game.id == "ataxx"


def test_a_write_protected_file_is_not_replaced(path):
    path.chmod(0o444)
    with pytest.raises(FileError, match="It is write-protected"):
        parlour.new("ataxx").save(path)
    assert parlour.load(path).game.id == "reversi"
