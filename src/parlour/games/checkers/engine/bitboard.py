"""Sets of dark squares as words, and the moves among them.

Two rows take eleven bits, one of them unused, so every step along a diagonal is a shift by 5 or 6 and none
wraps round. The English board is the middle of the international one. The mover's men always go up, towards
bit 0: the board is turned round after every move.
"""

from parlour.core.bits import bits_of
from parlour.search.compiled.intrinsics import Pointer, count_bits, reversed_bits, scratch, trailing_zeros
from parlour.search.compiled.jit import inlined, routine
from parlour.search.compiled.state import MOST_MOVES

SIDE, BITS = 10, 54
SHORT, LONG = 5, 6


def bit_at(column: int, row: int) -> int:
    return (11 * row + column) // 2


def area(columns: range, rows: range) -> int:
    return bits_of(bit_at(column, row) for row in rows for column in columns if (row + column) % 2)


_ALL, _INNER = range(SIDE), range(1, SIDE - 1)
INTERNATIONAL, ENGLISH = area(_ALL, _ALL), area(_INNER, _INNER)
_INTERNATIONAL_TOP, _ENGLISH_TOP = area(_ALL, range(1)), area(_INNER, range(1, 2))

# A move is its start, its end times 64, and from bit 12 on the pieces that it takes, none in the top row.
_TAKEN_SHIFT = 12 - SHORT
_ENDS = 2**12 - 1
#: Room for the captures that are begun: each of up to 32 jumps may leave a few ways untried.
_BEGUN = 512


@inlined
def start_bit(move: int) -> int:
    return move & 63


@inlined
def end_bit(move: int) -> int:
    return move >> 6 & 63


@inlined
def taken_by(move: int) -> int:
    return (move & ~_ENDS) >> _TAKEN_SHIFT


@inlined
def squares(is_international: int) -> int:
    return INTERNATIONAL if is_international else ENGLISH


@inlined
def top_row(is_international: int) -> int:
    return _INTERNATIONAL_TOP if is_international else _ENGLISH_TOP


@inlined
def turned(pieces: int) -> int:
    return int(reversed_bits(pieces << 64 - BITS))


@inlined
def above(pieces: int) -> int:
    return pieces >> SHORT | pieces >> LONG


@inlined
def below(pieces: int) -> int:
    return pieces << SHORT | pieces << LONG


@inlined
def _step(pieces: int, way: int) -> int:
    """Ways 0 and 1 go up, and 2 and 3 down."""
    return pieces >> SHORT + way if way < 2 else pieces << SHORT + way - 2


@inlined
def _glide(pieces: int, empty: int, way: int) -> int:
    """`pieces`, and the empty squares over which they could fly."""
    front = pieces
    while front:
        front = _step(front, way) & empty
        pieces |= front
    return pieces


@inlined
def flights(kings: int, empty: int) -> int:
    return (
        _glide(kings, empty, 0) | _glide(kings, empty, 1) | _glide(kings, empty, 2) | _glide(kings, empty, 3)
    ) & empty


@inlined
def jumpers(up: int, down: int, prey: int, empty: int) -> int:
    """Those of `up` that can jump a neighbour upwards, and those of `down` that can downwards."""
    upwards = (prey & empty << SHORT) << SHORT | (prey & empty << LONG) << LONG
    downwards = (prey & empty >> SHORT) >> SHORT | (prey & empty >> LONG) >> LONG
    return up & upwards | down & downwards


@inlined
def can_capture(mine: int, theirs: int, kings: int, is_international: int) -> bool:
    empty = squares(is_international) ^ mine ^ theirs
    if jumpers(mine, mine if is_international else mine & kings, theirs, empty):
        return True
    landings = 0
    if is_international and mine & kings:
        for way in range(4):
            landings |= _step(_step(_glide(mine & kings, empty, way), way) & theirs, way)
    return landings & empty != 0


@inlined
def list_steps(mine: int, theirs: int, kings: int, is_international: int, moves: Pointer) -> int:
    empty, count = squares(is_international) ^ mine ^ theirs, 0
    for stride in (SHORT, LONG):
        men = mine & ~kings & empty << stride
        while men:
            moves[count] = 65 * trailing_zeros(men) - 64 * stride
            men, count = men & men - 1, count + 1
    kings &= mine
    while kings:
        king = kings & -kings
        ends = flights(king, empty) if is_international else (above(king) | below(king)) & empty
        while ends:
            moves[count] = trailing_zeros(king) + 64 * trailing_zeros(ends)
            ends, count = ends & ends - 1, count + 1
        kings ^= king
    return count


@inlined
def _extend(move: int, prey: int, empty: int, ways: int, flies: bool, begun: Pointer, waiting: int) -> int:
    """Add `move` with one more jump, in each way. Pieces that it has taken still stand in its way."""
    piece = 1 << end_bit(move)
    for way in range(ways):
        victim = _step(_glide(piece, empty, way) if flies else piece, way) & prey & ~taken_by(move)
        landing = _step(victim, way) & empty
        while landing:
            begun[waiting] = move & ~(63 << 6) | trailing_zeros(landing) << 6 | victim << _TAKEN_SHIFT
            landing, waiting = _step(landing, way) & empty if flies else 0, waiting + 1
    return waiting


@inlined
def _add_once(move: int, moves: Pointer, count: int) -> int:
    for index in range(count):
        if moves[index] == move:
            return count
    if count < MOST_MOVES:
        moves[count] = move
    return min(count + 1, MOST_MOVES)


@routine
def list_captures(mine: int, theirs: int, kings: int, is_international: int, moves: Pointer) -> int:
    empty, begun = squares(is_international) ^ mine ^ theirs, scratch(_BEGUN)
    starts = jumpers(mine, mine if is_international else mine & kings, theirs, empty)
    starts |= mine & kings if is_international else 0
    count, most = 0, 1
    while starts:
        piece = starts & -starts
        ways, flies = 4 if is_international or piece & kings else 2, is_international * piece & kings != 0
        begun[0], waiting, starts = 65 * trailing_zeros(piece), 1, starts ^ piece
        while waiting:
            move, others = begun[waiting - 1], waiting - 1
            waiting = _extend(move, theirs, empty | piece, ways, flies, begun, others)
            length = count_bits(taken_by(move))
            if waiting == others and length >= most:
                if is_international and length > most:
                    count, most = 0, length
                count = _add_once(move, moves, count)
    return count
