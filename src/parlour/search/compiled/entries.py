"""The compiled functions that Python calls. `state` is always the address of a `SearchState`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import numpy as np
from numba import int64, typeof

from parlour.search.compiled.intrinsics import skip, words_at
from parlour.search.compiled.jit import entry
from parlour.search.compiled.kernel import Bitboard, FullBitboard, Kernel
from parlour.search.compiled.search import count_lines, search
from parlour.search.compiled.state import MOST_MOVES, STACK, TABLE
from parlour.search.compiled.transposition import probe, slots_for


def _value(board: FullBitboard, state: int, depth: int, alpha: int, beta: int) -> tuple[int, int]:
    return search(board, words_at(state), skip(words_at(state), STACK), depth, alpha, beta)


def _perft(board: FullBitboard, state: int, depth: int) -> int:
    return count_lines(board, words_at(state), skip(words_at(state), STACK), depth)


def _list_moves(board: Bitboard, address: int) -> int:
    return 0 if board.is_over() else board.list_moves(words_at(address))


def _play(board: Bitboard, move: int) -> Bitboard:
    return board.play(move)


def _key(board: Bitboard) -> int:
    return board.key()


def _tt_move(board: Bitboard, state: int) -> int:
    """The place in the list of moves of the best one that the table knows."""
    return probe(slots_for(words_at(state), TABLE, board.key()), board.key()).move


class Entries:
    """Those functions for one kernel, read from `folder` or compiled."""

    def __init__(self, kernel: Kernel[Any], folder: Path | None) -> None:
        def load(function: Callable[..., Any]) -> Callable[..., Any]:
            numbers = [int64] * (function.__code__.co_argcount - 1)
            return entry(function, (typeof(kernel.example), *numbers), folder)

        self.value, self.perft = load(_value), load(_perft)
        self.list_moves, self.play, self.tt_move = load(_list_moves), load(_play), load(_tt_move)
        self.key = load(_key)
        if kernel.solver:
            self.prove = load(type(kernel.solver).prove)

    def moves(self, board: Bitboard) -> list[int]:
        """In the kernel's order; none once the game is over."""
        room = np.empty(MOST_MOVES, np.int64)
        return cast(list[int], room[: self.list_moves(board, room.ctypes.data)].tolist())

    def children(self, kernel: Kernel[Any], board: Bitboard) -> dict[str, Bitboard]:
        """The board after each move, by the move's spelling."""
        return {kernel.spell(board, move): self.play(board, move) for move in self.moves(board)}
