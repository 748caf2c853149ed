"""What a game writes in order to be played by the compiled search: a `Bitboard` and a `Kernel`."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import wraps
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

import numpy as np
from numba import types
from numba.extending import overload_method
from numpy.typing import NDArray

from parlour.ai.compiled.jit import INLINED
from parlour.ai.compiled.machine import Pointer


class Bitboard(Protocol):
    """A `NamedTuple` of numbers, seen from the mover, with these methods written for Numba.

    The sides take turns, and a move is any 64-bit number. `knowledge` points to `Kernel.knowledge`.
    No two such classes may share a name: Numba would take one for the other.
    """

    def is_over(self) -> bool: ...

    def result(self) -> int:
        """The `Game.exact_value` of a finished game."""

    def list_moves(self, moves: Pointer) -> int:
        """Write each legal move of an unfinished game, always in the same order, and say how many."""

    def play(self, move: int) -> Self: ...

    def key(self) -> int:
        """A hash of all that decides the value; see `table.mixed`."""

    def evaluate(self, knowledge: Pointer) -> int:
        """A guess, on the scale of `Game.evaluate`."""

    def is_calm(self) -> bool:
        """False where a guess would be foolish, so that the search looks one move further."""

    def promise(self, move: int, depth: int, knowledge: Pointer) -> int:
        """Moves with more promise are tried first. With more `depth` to go, it may take more trouble."""

    def doubt(self, depth: int) -> int:
        """By how much a search of `depth` may differ from one of half that. 0 turns such short cuts off."""


B = TypeVar("B", bound=Bitboard)


class Solver(ABC, Generic[B]):
    """An exact search of a game's own, for the strongest level."""

    #: Compiled as `prove(board, desk, bar)`: a lower bound on the exact value that is above `bar`, or an
    #: upper bound that is not. It keeps what it learns in the desk's `PROOFS`, from one move to the next.
    prove: ClassVar[Callable[..., int]]
    #: The size of that table, a power of two.
    words: ClassVar[int]

    @abstractmethod
    def is_in_reach(self, board: B, seconds: float) -> bool:
        """Whether there is a fair chance to tell a win from a loss in this time."""

    @abstractmethod
    def scouting_depth(self, board: B) -> int:
        """How deep the shared search looks first, for a favourite move and a guess."""

    @abstractmethod
    def next_bar(self, low: int, high: int, guess: int) -> int:
        """What to prove next, from `low` to `high - 1`, of a value in those bounds."""


class Kernel(ABC, Generic[B]):
    """Joins a game's readable rules to its bitboard. `Game._kernel` names the subclass."""

    #: Any board, to show the types of its fields.
    example: B
    solver: Solver[B] | None = None
    #: The largest that the transposition table may be, a power of two.
    table_words = 2**23

    @abstractmethod
    def pack(self, position: Any) -> B:
        """The board for a position of the rules."""

    @abstractmethod
    def spell(self, board: B, move: int) -> str:
        """A move as the rules write it."""

    def knowledge(self) -> NDArray[np.int16]:
        """Weights and other tables for the evaluation."""
        return np.zeros(1, np.int16)


def _let_numba_call(name: str) -> None:
    @wraps(getattr(Bitboard, name))  # Numba reads the parameters from the signature
    def method(board: Any, *_arguments: Any) -> Any:
        return getattr(board.instance_class, name, None)

    overload_method(types.BaseNamedTuple, name, jit_options=INLINED, strict=False)(method)


for _name in vars(Bitboard):
    if not _name.startswith("_"):
        _let_numba_call(_name)
