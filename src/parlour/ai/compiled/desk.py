"""The words through which Python and one searching thread talk. Compiled code gets a pointer to them."""

from typing import TypeAlias

from parlour.ai.compiled.jit import inlined
from parlour.ai.compiled.machine import Pointer, read_shared, words_at

Desk: TypeAlias = Pointer

# The count of nodes; the count at which to give up, which any thread may lower; whether it has given up.
NODES, LIMIT, GAVE_UP = 0, 1, 2
# Each of these is the address of an array, and the word after it is the array's length.
TABLE, PROOFS, KNOWLEDGE, CLAIMS = 3, 5, 7, 9
#: The keys of the positions that may yet recur, by `Bitboard.lookback`.
TRAIL, TRAIL_WORDS = 16, 128
#: How well each kind of move has done lately, by `Bitboard.habit`.
HABITS, HABIT_WORDS = TRAIL + TRAIL_WORDS, 2**13
#: From here on there is room for the lists of moves along a line of play.
STACK = HABITS + HABIT_WORDS

MOST_MOVES = 256
MOST_PLIES = 192
DESK_WORDS = STACK + 2 * MOST_MOVES * MOST_PLIES
CLAIM_WORDS = 2**12


@inlined
def must_give_up(desk: Desk) -> bool:
    """Count a node. Once this is true, values mean nothing and must not be remembered."""
    desk[NODES] += 1
    if desk[NODES] > read_shared(desk, LIMIT):
        desk[GAVE_UP] = 1
        return True
    return False


# Threads all search the same tree. Each claims the position that it enters, and puts off one that another
# has claimed until its other moves are done; by then the answer is usually in the table.


@inlined
def has_company(desk: Desk) -> bool:
    return bool(desk[CLAIMS])


@inlined
def is_claimed(desk: Desk, key: int) -> bool:
    return bool(read_shared(words_at(desk[CLAIMS]), key & (CLAIM_WORDS - 1)) == key)


@inlined
def claim(desk: Desk, key: int) -> None:
    words_at(desk[CLAIMS])[key & (CLAIM_WORDS - 1)] = key


@inlined
def release(desk: Desk, key: int) -> None:
    words_at(desk[CLAIMS])[key & (CLAIM_WORDS - 1)] = 0
