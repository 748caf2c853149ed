"""Replays thousands of games on 8×8 side by side, for the archive: each step is one move of every game.

A board is two 64-bit words, from a1 in the lowest bit. NumPy is enough here, so nothing has to be compiled.
"""

from collections.abc import Sequence
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from parlour.core.game import Game, Outcome
from parlour.core.keys import SPREAD, Keys, Replayed, keys_of
from parlour.games.reversi.rules import DARK, LIGHT, PASS, Position, Reversi

Words = NDArray[np.uint64]

_PASS, _UNREADABLE, _END = 64, 65, 66
#: With a pass before each disc.
_LONGEST = 120
_BITS = np.array([*(1 << cell for cell in range(64)), 0, 0, 0], np.uint64)
#: For each axis, the shift of one step, and the cells that can flip along it.
_AXES = [(1, 0x7E7E7E7E7E7E7E7E), (8, 0x00FFFFFFFFFFFF00), (7, 0x007E7E7E7E7E7E00), (9, 0x007E7E7E7E7E7E00)]


def replay(game: Game[Position], lines: Sequence[Sequence[str]]) -> list[Replayed | None]:
    assert isinstance(game, Reversi)
    names = [*game.grid.names, PASS]
    written, count, keys = _codes(names, lines), len(lines), _Keys(keys_of(game))
    start = np.frombuffer(game.start().cells, np.uint8)
    mine, theirs = (np.full(count, _BITS[:64][start == disc].sum()) for disc in (DARK, LIGHT))
    games, read = np.arange(count), np.zeros(count, np.intp)
    played, reached = np.zeros((count, _LONGEST), np.uint8), np.zeros((count, _LONGEST + 1), np.uint64)
    # For each game, its length in moves, or -1 if it has a fault, and the board at its end.
    lengths, dark, light = np.full(count, -1), mine.copy(), theirs.copy()
    for ply in range(_LONGEST + 1):
        reached[games, ply] = keys.of(mine, theirs, ply % 2)
        move = written[games, read]
        ends = move == _END
        lengths[games[ends]] = ply
        dark[games[ends]], light[games[ends]] = (mine[ends], theirs[ends])[:: -1 if ply % 2 else 1]
        placed = _BITS[move] & ~(mine | theirs)
        flips = flips_of(mine, theirs, placed)
        # Where nothing flips, the mover passes or the record is wrong.
        passes = (flips == 0) & ~ends
        passes[passes] = ~_can_move(mine[passes], theirs[passes]) & _can_move(theirs[passes], mine[passes])
        read += ~passes | (move == _PASS)
        move[passes], placed[passes] = _PASS, 0
        if not (goes_on := (flips != 0) | passes).any():
            break
        played[games, ply] = move
        mine, theirs = (theirs ^ flips)[goes_on], (mine ^ flips ^ placed)[goes_on]
        games, read = games[goes_on], read[goes_on]
    is_over = ~(_can_move(dark, light) | _can_move(light, dark))
    leads = np.sign(np.bitwise_count(dark).astype(int) - np.bitwise_count(light))
    outcomes = {lead: _outcome(game, lead) for lead in (-1, 0, 1)}
    return [
        Replayed(
            [names[move] for move in played[at, :length].tolist()],
            reached[at, : length + 1].tolist(),
            outcomes[lead] if over else None,
        )
        if length >= 0
        else None
        for at, (length, lead, over) in enumerate(zip(lengths.tolist(), leads, is_over, strict=True))
    ]


def _codes(names: list[str], lines: Sequence[Sequence[str]]) -> NDArray[np.uint8]:
    """A row for each game: the cell of each move as it is written, and then `_END`."""
    codes = {spelt: code for code, name in enumerate(names) for spelt in (name, name.upper())} | {"--": _PASS}
    rows = (
        bytes(map(codes.get, line[: _LONGEST + 1], repeat(_UNREADABLE))).ljust(_LONGEST + 1, bytes([_END]))
        for line in lines
    )
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(lines), _LONGEST + 1)


def _outcome(game: Reversi, lead: int) -> Outcome | None:
    return game.outcome(Position(bytes([DARK] * (32 + lead) + [LIGHT] * (32 - lead)), 0))


def _runs(ends: Words, theirs: Words) -> list[tuple[Words, Words]]:
    """In each direction, the unbroken runs of `theirs` that start beside `ends`, and the cells a step on."""
    runs = []
    for step, inner in _AXES:
        between = theirs & np.uint64(inner)
        for shift in np.left_shift, np.right_shift:
            run = shift(ends, step) & between
            for _further in range(5):
                run |= shift(run, step) & between
            runs.append((run, shift(run, step)))
    return runs


def flips_of(mine: Words, theirs: Words, placed: Words) -> Words:
    flips: Words = np.bitwise_or.reduce([run * (on & mine != 0) for run, on in _runs(placed, theirs)])
    return flips


def legal_cells(mine: Words, theirs: Words) -> Words:
    reach: Words = np.bitwise_or.reduce([on for _run, on in _runs(mine, theirs)])
    return reach & ~(mine | theirs)


def _can_move(mine: Words, theirs: Words) -> NDArray[np.bool_]:
    return legal_cells(mine, theirs).astype(bool)


class _Keys:
    """As `Keys.of`, a row of the board at a time."""

    def __init__(self, keys: Keys) -> None:
        self._movers = [np.uint64(keys.mover_number(seat)) for seat in (0, 1)]
        discs_in_a_row = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")
        #: By seat, row, the discs in that row, and orientation.
        self._rows = [
            discs_in_a_row.astype(np.uint64) @ np.array(keys.piece_numbers(disc), np.uint64).reshape(8, 8, 8)
            for disc in (DARK, LIGHT)
        ]

    def of(self, mine: Words, theirs: Words, mover: int) -> Words:
        sums = np.full((len(mine), 8), self._movers[mover])
        for seat, discs in (mover, mine), (1 - mover, theirs):
            for row, table in enumerate(self._rows[seat]):
                sums += table.take((discs >> 8 * row).astype(np.uint8), axis=0)
        least: Words = sums.min(axis=1)
        return least * np.uint64(SPREAD)
