"""A small file in each text format, and what is in it."""

import struct
from typing import NamedTuple

from msgspec.structs import astuple

import parlour
from parlour.formats.reading import pasted


class Sample(NamedTuple):
    game: str
    text: str
    games: list[str]


_BOARD = "8 " + "-" * 24 + "---O*------*O---" + "-" * 24 + " *"
_OBF = "-" * 24 + "---OX------XO---" + "-" * 24

SAMPLES = {
    "transcripts.txt": Sample("reversi", "f5d6c3d3c4\nd3c5f6f5\n", ["f5 d6 c3 d3 c4", "d3 c5 f6 f5"]),
    "reversi.pgn": Sample(
        "reversi",
        '[Event "Café"]\n[Black "Zoë"]\n[White "B"]\n[Result "*"]\n\n'
        "1. f5 {déjà vu} d6 (f6 2. e6) 2. c3 *\n\n"
        '[Event "Second"]\n[Result "1-0"]\n\n1. d3 c5\n2. f6 f5 1-0\n',
        ["f5 d6 c3", "d3 c5 f6 f5"],
    ),
    "server.ggf": Sample(
        "reversi",
        f"(;GM[Othello]PB[Zoë]PW[B]TY[8]RE[?]BO[{_BOARD}]B[f5//0.1]W[d6/1.5]B[c3];)\n"
        f"1 (;GM[Othello]DT[947375357]RE[+2.00:r]BO[{_BOARD}]B[d3]C[a remark]W[c5];)\n",
        ["f5 d6 c3", "d3 c5"],
    ),
    "problems.obf": Sample("reversi", f"{_OBF} X; F5:+0;\n{_OBF} O; E3:+0;\n", ["", ""]),
    "club.pdn": Sample(
        "checkers",
        '[Event "Café"]\n[Black "Zoë"]\n\n1. 11-15 22-18 {déjà vu} 2. 15x22 25x18 *\n\n'
        '[FEN "W:W28,K46:B1-3,23."]\n1. 28x19 (1. 46-41) 1- 7! 2-0\n',
        ["11-15 22-18 15x22 25x18", "28x19 1-7"],
    ),
    "bare.pdn": Sample("checkers", "1. 32-28 19-23\n2. 28x19 14x23 1-1\n", ["32-28 19-23 28x19 14x23"]),
    "engines.txt": Sample(
        "ataxx", "f2 a2 g1e1 b1\nx5o/7/2-1-2/7/2-1-2/7/o5x o 0 1 moves a2 b6\n", ["f2 a2 g1e1 b1", "a2 b6"]
    ),
    "ataxx.pgn": Sample(
        "ataxx", '[Black "Zoë"]\n[FEN "x5o/7/7/7/7/7/o5x x 0 1"]\n\n1. f2 a2 2. g1e1 *\n', ["f2 a2 g1e1"]
    ),
    "openings.fen": Sample("ataxx", "x5o/7/7/7/7/7/o4xx o 0 1\nx5o/7/3-3/7/7/7/o5x x\n", ["", ""]),
    "columns.txt": Sample("four-in-a-row", "4453\n1122334 18\n", ["4 4 5 3", "1 1 2 2 3 3 4"]),
}


def wthor(games, count=None, side=8):
    """The bytes of a WTHOR file, from (tournament, Black, White, discs, transcript)."""
    data = struct.pack(
        "<4BIHH4B", 20, 25, 1, 2, len(games) if count is None else count, 0, 1999, side, 0, 22, 0
    )
    for *numbers, moves in games:
        cells = bytes(10 * int(move[1]) + "abcdefgh".index(move[0]) + 1 for move in moves.split())
        data += struct.pack("<3H2B60s", *numbers, 0, cells)
    return data


def wthor_names(names, width):
    header = struct.pack("<4BIHH4B", 20, 25, 1, 2, 0, len(names), 0, 0, 0, 0, 0)
    return header + b"".join(name.encode("latin-1").ljust(width, b"\0") for name in names)


def read(folder, content, name="games", game=None):
    """The matches in a file with this content, and the cause of each error."""
    path, errors = folder / name, []
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    matches = list(parlour.read(path, game, errors.append))
    assert all(isinstance(error, parlour.FileError) and str(error).isprintable() for error in errors)
    return matches, [str(error).removeprefix(f"Cannot open {path}: ") for error in errors]


def moves_of(matches):
    return [" ".join(match.moves) for match in matches]


def read_pasted(text, game=None):
    return next(pasted(text, game)).replay()


def tree_of(match):
    """Each node's depth, events and notes."""
    return [(depth, node.turn.events, *astuple(node)[2:]) for depth, node in match._tree.walk()]
