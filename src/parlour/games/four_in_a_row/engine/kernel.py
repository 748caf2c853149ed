"""Four-in-a-row on the standard board, for the compiled search."""

from typing import NamedTuple

from parlour.games.four_in_a_row.engine import solver
from parlour.games.four_in_a_row.engine.bitboard import (
    BOARD,
    COLUMNS,
    EVEN_ROWS,
    HEIGHT,
    ODD_ROWS,
    STRIDE,
    WIDTH,
    count_rows,
    count_started_rows,
    fours,
    landings,
    threats,
    win_value,
)
from parlour.games.four_in_a_row.rules import Position
from parlour.search.compiled.intrinsics import Pointer, count_bits, words_at
from parlour.search.compiled.jit import inlined
from parlour.search.compiled.kernel import Kernel, Solver
from parlour.search.compiled.transposition import mixed

# What the evaluation pays for a row that is still open, one that is half made, a threat, and a threat on
# the rows that fall to its owner.
_OPEN, _STARTED, _THREAT, _OWN_ROW = 3, 5, 15, 35
_MIDDLE_FIRST = tuple(COLUMNS[column] for column in (3, 2, 4, 1, 5, 0, 6))


@inlined
def _side_value(discs: int, taken: int, own_rows: int) -> int:
    room, wins = BOARD ^ taken ^ discs, threats(discs, taken)
    rows = _OPEN * count_rows(room) + _STARTED * count_started_rows(discs, room)
    return int(rows + _THREAT * count_bits(wins) + _OWN_ROW * count_bits(wins & own_rows))


class FourInARowBoard(NamedTuple):
    """A move is the bit of the cell in which the disc lands."""

    mine: int
    taken: int

    def is_over(self) -> bool:
        return bool(self.taken == BOARD or fours(self.mine ^ self.taken) != 0)

    def result(self) -> int:
        return -win_value(count_bits(self.taken)) if fours(self.mine ^ self.taken) else 0

    def list_moves(self, moves: Pointer) -> int:
        count, playable = 0, landings(self.taken)
        for column in _MIDDLE_FIRST:
            moves[count] = playable & column
            count += playable & column != 0
        return count

    def play(self, move: int) -> "FourInARowBoard":
        return FourInARowBoard(self.mine ^ self.taken, self.taken | move)

    def key(self) -> int:
        return mixed(self.mine + self.taken, 0)

    def evaluate(self, weights: Pointer) -> int:
        my_rows = EVEN_ROWS if count_bits(self.taken) & 1 else ODD_ROWS
        theirs = _side_value(self.mine ^ self.taken, self.taken, BOARD ^ my_rows)
        return _side_value(self.mine, self.taken, my_rows) - theirs

    def is_quiet(self) -> bool:
        either = threats(self.mine, self.taken) | threats(self.mine ^ self.taken, self.taken)
        return not either & landings(self.taken)

    def order_score(self, move: int, depth: int, weights: Pointer) -> int:
        dangers = threats(self.mine ^ self.taken, self.taken)
        if move & threats(self.mine, self.taken):
            return 200
        if move & dangers:
            return 100
        return -1 if move << 1 & dangers else count_bits(threats(self.mine | move, self.taken | move))

    def probcut_margin(self, depth: int) -> int:
        return 0


class _Solver(Solver[FourInARowBoard]):
    words = 2**23

    @staticmethod
    def prove(board: FourInARowBoard, state: int, bound: int) -> int:
        return solver.prove(words_at(state), board.mine, board.taken, bound)

    def is_in_reach(self, board: FourInARowBoard, seconds: float) -> bool:
        return True  # even with few discs, a game that has gone wrong is soon solved

    def scouting_depth(self, board: FourInARowBoard) -> int:
        return 4

    def next_bound(self, low: int, high: int, guess: int) -> int:
        """Halves the gap, but leans away from 0: a quick win or loss is cheap to prove or to rule out."""
        most = win_value(1)
        low, high = max(low, -most), min(high, most)
        middle = (low + high) // 2
        return min(middle, -(-low // 2)) if middle <= 0 else max(middle, high // 2)


class FourInARowKernel(Kernel[FourInARowBoard]):
    example = FourInARowBoard(0, 0)
    solver = _Solver()
    table_words = 2**18

    def pack(self, position: Position) -> FourInARowBoard:
        mine, taken, disc = 0, 0, position.disc
        for cell, piece in enumerate(position.cells):
            bit = 1 << cell % WIDTH * STRIDE + HEIGHT - 1 - cell // WIDTH
            mine, taken = mine | bit * (piece == disc), taken | bit * (piece != 0)
        return FourInARowBoard(mine, taken)

    def spell(self, board: FourInARowBoard, move: int) -> str:
        return str(move.bit_length() // STRIDE + 1)
