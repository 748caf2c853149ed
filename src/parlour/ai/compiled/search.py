"""The one compiled alpha-beta search. Numba makes a copy of it for each kind of `Bitboard`."""

from numba import int64

from parlour.ai.compiled.desk import (
    GAVE_UP,
    KNOWLEDGE,
    MOST_PLIES,
    TABLE,
    Desk,
    claim,
    has_company,
    is_claimed,
    must_give_up,
    release,
)
from parlour.ai.compiled.jit import inlined, routine
from parlour.ai.compiled.kernel import Bitboard
from parlour.ai.compiled.machine import Pointer, prefetch, shorts_at, skip
from parlour.ai.compiled.table import NO_MOVE, UNBOUNDED, Entry, recall, remember, slots_for
from parlour.ai.levels import DEEPEST
from parlour.ai.values import WIN

_LAST_DEPTH = DEEPEST + 2 - MOST_PLIES  # however restless the position, the desk has no more room
_SHORT_CUT_DEPTH, _SHARED_DEPTH = 3, 4
# Ranks below any promise.
_PUT_OFF, _TRIED = -(2**40), -(2**41)


@inlined
def _worth(units: int) -> int:
    return units + WIN if units > 0 else units - WIN if units < 0 else 0


@inlined
def _guess(board: Bitboard, desk: Desk) -> int:
    return max(1 - WIN, min(WIN - 1, board.evaluate(shorts_at(desk[KNOWLEDGE]))))


@inlined
def _rank(board: Bitboard, desk: Desk, moves: Pointer, count: int, depth: int) -> None:
    """Each move's rank goes `count` words after it."""
    for index in range(count):
        moves[count + index] = board.promise(moves[index], depth, shorts_at(desk[KNOWLEDGE]))


@inlined
def _highest(ranks: Pointer, count: int) -> int:
    best = 0
    for index in range(1, count):
        if ranks[index] > ranks[best]:
            best = index
    return best


@inlined
def _short_cut(board: Bitboard, desk: Desk, depth: int, beta: int) -> tuple[int, int]:
    """1 or -1 if the value seems far above or below `beta`, else 0; and a bar that would bear that out."""
    doubt = board.doubt(depth) if depth >= _SHORT_CUT_DEPTH else 0
    if doubt == 0 or abs(beta) + doubt + 1 >= WIN:
        return 0, 0
    lead = _guess(board, desk) - beta
    return (1, beta + doubt) if lead >= 0 else (-1, beta - doubt)


@inlined
def _is_settled(entry: Entry, depth: int, alpha: int, beta: int) -> bool:
    is_enough = entry.low >= beta or entry.high <= alpha or entry.low == entry.high
    return is_enough and (entry.sure == 1 or entry.depth >= depth)


@routine
def search(  # noqa: C901 - Numba cannot cache functions that call each other, so the recursion is all here
    board: Bitboard, desk: Desk, moves: Pointer, depth: int, alpha: int, beta: int
) -> tuple[int, int]:
    """The value to the mover, as in `Search.value`, and 1 if it is sure. `moves` is free room."""
    if must_give_up(desk):
        return int64(0), int64(0)
    if board.is_over():
        return int64(_worth(board.result())), int64(1)
    if depth <= 0 and (board.is_calm() or depth <= _LAST_DEPTH):
        return int64(_guess(board, desk)), int64(0)

    key = board.key()
    slots = slots_for(desk, TABLE, key)
    entry = recall(slots, key)
    if _is_settled(entry, depth, alpha, beta):
        return entry.high if entry.high <= alpha else entry.low, entry.sure

    if beta == alpha + 1:  # ProbCut: a shallow search that clears the bar by far stands for the deep one
        side, bar = _short_cut(board, desk, depth, beta)
        if side:
            value, _ = search(board, desk, moves, depth // 4 * 2 + depth % 2, bar - 1, bar)
            if (value >= bar) == (side > 0):
                return beta if side > 0 else alpha, int64(0)
            entry = recall(slots, key)

    count = board.list_moves(moves)
    ranks, room = skip(moves, count), skip(moves, 2 * count)
    is_shared = depth >= _SHARED_DEPTH and has_company(desk)
    best, best_index, all_sure, tried = -UNBOUNDED, entry.move, 1, 0
    has_favourite = entry.move < count
    if not has_favourite:
        _rank(board, desk, moves, count, depth)
    while tried < count and best < beta:
        if has_favourite and tried == 1:  # the favourite was not enough, so the others must be ranked
            _rank(board, desk, moves, count, depth)
            ranks[entry.move], has_favourite = _TRIED, False
        index = entry.move if has_favourite else _highest(ranks, count)
        child = board.play(moves[index])
        if depth > 1:
            prefetch(slots_for(desk, TABLE, child.key()))
        if is_shared and tried:
            if ranks[index] > _PUT_OFF and is_claimed(desk, child.key()):
                ranks[index] = _PUT_OFF
                continue
            claim(desk, child.key())
        floor = max(alpha, best)
        ceiling = floor + 1 if tried and depth > 1 else beta
        loss, sure = search(child, desk, room, depth - 1, -ceiling, -floor)
        if ceiling <= -loss < beta:
            loss, sure = search(child, desk, room, depth - 1, -beta, -floor)
        if is_shared and tried:
            release(desk, child.key())
        if desk[GAVE_UP]:
            return int64(0), int64(0)
        if -loss > floor or best_index == NO_MOVE:
            best_index = index
        best, ranks[index], tried = max(best, -loss), _TRIED, tried + 1
        all_sure = sure if best >= beta else all_sure & sure  # one refutation is proof enough

    low, high = best if best > alpha else -UNBOUNDED, best if best < beta else UNBOUNDED
    remember(slots, key, Entry(low, high, max(depth, 0), best_index, all_sure))
    return int64(best), int64(all_sure)


@routine
def count_lines(board: Bitboard, desk: Desk, moves: Pointer, depth: int) -> int:
    """Perft, for a `depth` of 1 or more."""
    if must_give_up(desk) or board.is_over():
        return 0
    count = board.list_moves(moves)
    if depth == 1:
        return count
    total = 0
    for index in range(count):
        total += count_lines(board.play(moves[index]), desk, skip(moves, count), depth - 1)
    return total
