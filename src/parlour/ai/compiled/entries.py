"""The compiled functions that Python calls. `desk` is always the address of one."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba import int64, typeof

from parlour.ai.compiled.desk import STACK, TABLE
from parlour.ai.compiled.jit import entry
from parlour.ai.compiled.kernel import Bitboard, Kernel, RefinedBitboard
from parlour.ai.compiled.machine import skip, words_at
from parlour.ai.compiled.search import count_lines, search
from parlour.ai.compiled.table import recall, slots_for


def _value(board: RefinedBitboard, desk: int, depth: int, alpha: int, beta: int) -> tuple[int, int]:
    return search(board, words_at(desk), skip(words_at(desk), STACK), depth, alpha, beta)


def _perft(board: RefinedBitboard, desk: int, depth: int) -> int:
    return count_lines(board, words_at(desk), skip(words_at(desk), STACK), depth)


def _list_moves(board: Bitboard, address: int) -> int:
    return 0 if board.is_over() else board.list_moves(words_at(address))


def _play(board: Bitboard, move: int) -> Bitboard:
    return board.play(move)


def _key(board: Bitboard) -> int:
    return board.key()


def _favourite(board: Bitboard, desk: int) -> int:
    """The place in the list of moves of the best one that the table knows."""
    return recall(slots_for(words_at(desk), TABLE, board.key()), board.key()).move


class Entries:
    """Those functions for one kernel, read from `folder` or compiled."""

    def __init__(self, kernel: Kernel[Any], folder: Path | None) -> None:
        def load(function: Callable[..., Any]) -> Callable[..., Any]:
            numbers = [int64] * (function.__code__.co_argcount - 1)
            return entry(function, (typeof(kernel.example), *numbers), folder)

        self.value, self.perft = load(_value), load(_perft)
        self.list_moves, self.play, self.favourite = load(_list_moves), load(_play), load(_favourite)
        self.key = load(_key)
        self.prove = load(type(kernel.solver).prove) if kernel.solver else None
