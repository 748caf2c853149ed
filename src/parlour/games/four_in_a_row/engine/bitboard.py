"""The standard board as bits: seven to a column from the bottom, of which the last stays clear.

These functions take words or lanes alike.
"""

from parlour.core.bits import bits_of
from parlour.search.compiled.intrinsics import count_bits
from parlour.search.compiled.jit import inlined
from parlour.search.compiled.simd import Lanes

WIDTH, HEIGHT = 7, 6
CELLS = WIDTH * HEIGHT
STRIDE = HEIGHT + 1

BOTTOM = bits_of(STRIDE * column for column in range(WIDTH))
BOARD = BOTTOM * 0b111111
ABOVE_THE_TOP = BOTTOM << HEIGHT
#: Counted from 1 at the bottom. When the board fills up, Red tends to get the odd rows and Yellow the even.
ODD_ROWS, EVEN_ROWS = BOTTOM * 0b010101, BOTTOM * 0b101010
COLUMNS = tuple(0b111111 << STRIDE * column for column in range(WIDTH))


@inlined
def landings(taken: Lanes) -> Lanes:
    """The cell in which a disc would land, in each column that has room."""
    return (taken + BOTTOM) & BOARD


@inlined
def _completing(discs: Lanes, step: int) -> Lanes:
    before, after = discs << step, discs >> step
    two_before, two_after = before & (discs << 2 * step), after & (discs >> 2 * step)
    return two_before & (after | discs << 3 * step) | two_after & (before | discs >> 3 * step)


@inlined
def threats(discs: Lanes, taken: Lanes) -> Lanes:
    """The empty cells that would give `discs` four in a row."""
    upright = (discs << 1) & (discs << 2) & (discs << 3)
    slanting = _completing(discs, STRIDE - 1) | _completing(discs, STRIDE + 1)
    return (upright | _completing(discs, STRIDE) | slanting) & (BOARD ^ taken)


@inlined
def _rows(discs: Lanes, step: int) -> Lanes:
    pairs = discs & (discs >> step)
    return pairs & (pairs >> 2 * step)


@inlined
def fours(discs: Lanes) -> Lanes:
    """The first cell of each row of four."""
    return _rows(discs, 1) | _rows(discs, STRIDE - 1) | _rows(discs, STRIDE) | _rows(discs, STRIDE + 1)


@inlined
def count_rows(room: Lanes) -> Lanes:
    """How many rows of four fit into `room`. Upright ones are too easily stopped to count."""
    slanting = count_bits(_rows(room, STRIDE - 1)) + count_bits(_rows(room, STRIDE + 1))
    return count_bits(_rows(room, STRIDE)) + slanting


@inlined
def _count_started(discs: Lanes, room: Lanes, step: int) -> Lanes:
    second, third, fourth = discs >> step, discs >> 2 * step, discs >> 3 * step
    two_or_more = (discs | second) & (third | fourth) | discs & second | third & fourth
    return count_bits(_rows(room, step) & two_or_more)


@inlined
def count_started_rows(discs: Lanes, room: Lanes) -> Lanes:
    """How many of those rows have two of `discs` or more."""
    slanting = _count_started(discs, room, STRIDE - 1) + _count_started(discs, room, STRIDE + 1)
    return _count_started(discs, room, STRIDE) + slanting


@inlined
def win_value(discs: Lanes) -> Lanes:
    """What it is worth to win with the last of so many discs on the board."""
    return (CELLS + 2 - discs) >> 1


@inlined
def up_to(cells: Lanes) -> Lanes:
    """In each column, all bits up to and with the lowest of `cells`; all seven where it has none."""
    capped = cells | ABOVE_THE_TOP
    return capped ^ (capped - BOTTOM)


@inlined
def mirrored(bits: Lanes) -> Lanes:
    column = (1 << STRIDE) - 1
    return (
        (bits & column) << 6 * STRIDE
        | (bits & column << STRIDE) << 4 * STRIDE
        | (bits & column << 2 * STRIDE) << 2 * STRIDE
        | bits & column << 3 * STRIDE
        | bits >> 2 * STRIDE & column << 2 * STRIDE
        | bits >> 4 * STRIDE & column << STRIDE
        | bits >> 6 * STRIDE
    )
