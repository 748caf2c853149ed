"""Names come out as they were typed, whatever the file was saved in."""

import pytest

from formats.samples import read

WESTERN = "Zoë Müller", "José Núñez", "François", "Åse Ødegård", "69° turno", "“It’s” – £5"
RUSSIAN, JAPANESE = ("Иванов Сергей", "Петрова Анна"), ("山田 太郎", "佐藤 花子")
LETTERS = *WESTERN, *RUSSIAN, *JAPANESE, "高梨悠介"
ANY = *LETTERS, "½-½ ●○ → ±∞ 😊"


def game(name):
    return f'[Event "Open"]\r\n[Black "{name}"]\r\n[White "B"]\r\n\r\n1. f5 d6 2. c3 *\r\n\r\n'


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *((encoding, ANY) for encoding in ("utf-8", "utf-8-sig", "utf-16")),
        *((encoding, LETTERS) for encoding in ("utf-16-le", "utf-16-be")),
        ("cp1252", WESTERN),
        ("cp1251", RUSSIAN),
        ("cp932", JAPANESE),
    ],
)
def test_a_name_is_read_from_a_small_file_and_from_a_long_one(encoding, names, tmp_path):
    for name in names:
        (match,), _errors = read(tmp_path, game(name).encode(encoding))
        assert match.players[0] == name
    matches, errors = read(tmp_path, ("".join(map(game, names)) * (1500 // len(names))).encode(encoding))
    assert ([match.players[0] for match in matches], errors) == ([*names] * (1500 // len(names)), [])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_the_first_accent_may_come_late_in_an_archive(encoding, tmp_path):
    text = game("A") * 1500 + game("Zoë Müller") + '[Event "x"] 1. a1 *'
    matches, (error,) = read(tmp_path, text.encode(encoding))
    assert matches[-1].players[0] == "Zoë Müller"
    assert error.startswith(f"Game 1502 (line {6 * 1501 + 1})")
