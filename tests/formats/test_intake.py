"""Games as other programs and sites write them. `intake/expected.json` has the right readings."""

import json
from pathlib import Path

import pytest

import parlour
from parlour.formats.reading import pasted

FOLDER = Path(__file__).parent / "intake"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
ENCODINGS = {"shift-jis.pgn": "cp932", "windows-1251.pdn": "cp1251"}


def facts(matches):
    match, start = matches[0], matches[0].copy()
    start.go_to(0)
    return {
        "game": match.game.id,
        "games": len(matches),
        "position": match.position,
        "moves": match.moves,
        "players": list(match.players),
        "comments": {str(at): text for at, text in match.comments.items()},
        "variations": start.variations,
    }


@pytest.mark.parametrize("way", ["file", "nameless", "pasted"])
@pytest.mark.parametrize("name", EXPECTED)
def test_the_reading_is_right(name, way, tmp_path):
    def games():
        if way == "pasted":
            return [entry.replay() for entry in pasted(content.decode(ENCODINGS.get(name, "utf-8")), "lines")]
        if way == "nameless":
            (tmp_path / "x").write_bytes(content)
        return list(parlour.read(FOLDER / name if way == "file" else tmp_path / "x"))

    content, expected = (FOLDER / name).read_bytes(), EXPECTED[name]
    if "refused" in expected:
        with pytest.raises(parlour.FileError, match=f"(?i){expected['refused']}"):
            games()
    else:
        found = facts(games())
        assert {fact: found[fact] for fact in expected} == expected
