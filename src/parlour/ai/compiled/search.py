"""The one compiled alpha-beta search. Numba makes a copy of it for each kind of `Bitboard`."""

from numba import int64

from parlour.ai.compiled.desk import (
    GAVE_UP,
    HABITS,
    KNOWLEDGE,
    MOST_PLIES,
    TABLE,
    TRAIL,
    Desk,
    claim,
    has_company,
    is_claimed,
    must_give_up,
    release,
)
from parlour.ai.compiled.jit import inlined, routine
from parlour.ai.compiled.kernel import COUNTER_BITS, UNKNOWN, RefinedBitboard
from parlour.ai.compiled.machine import Pointer, prefetch, shorts_at, skip
from parlour.ai.compiled.table import NO_MOVE, UNBOUNDED, Entry, recall, remember, slots_for
from parlour.ai.levels import DEEPEST
from parlour.ai.values import WIN, guess, worth

_LAST_DEPTH = DEEPEST + 2 - MOST_PLIES  # however restless the position, the desk has no more room
_SHORT_CUT_DEPTH, _SHARED_DEPTH = 3, 4
# Ranks below any promise.
_PUT_OFF, _TRIED = -(2**40), -(2**41)
#: A habit stays within so much of 0.
_FIRMEST_HABIT = 2**12

_worth, _as_guess = inlined(worth), inlined(guess)


@inlined
def _guess(board: RefinedBitboard, desk: Desk) -> int:
    return _as_guess(board.evaluate(shorts_at(desk[KNOWLEDGE])))


@inlined
def _rank(board: RefinedBitboard, desk: Desk, moves: Pointer, count: int, depth: int) -> None:
    """Each move's rank goes `count` words after it."""
    for index in range(count):
        rank, habit = (
            board.promise(moves[index], depth, shorts_at(desk[KNOWLEDGE])),
            board.habit(moves[index]),
        )
        moves[count + index] = rank + desk[HABITS + habit] if habit >= 0 else rank


@inlined
def _form_habits(board: RefinedBitboard, desk: Desk, moves: Pointer, count: int, best: int) -> None:
    """For the best move, and against those that were tried in vain."""
    for index in range(count):
        habit = board.habit(moves[index])
        if habit >= 0 and moves[count + index] == _TRIED:
            aim = _FIRMEST_HABIT if index == best else -_FIRMEST_HABIT
            desk[HABITS + habit] += aim - desk[HABITS + habit] >> 5


@inlined
def _repetitions(board: RefinedBitboard, desk: Desk) -> int:
    count = 0
    if board.lookback() >= 4:
        key = board.key()
        for ply in range(board.lookback() - 4, -1, -2):
            count += (desk[TRAIL + ply] ^ key) >> COUNTER_BITS == 0
    return count


@inlined
def _leave_trail(board: RefinedBitboard, desk: Desk, key: int) -> int:
    """Gives the key that was there, which must be put back: it belongs to a position nearer the root."""
    if board.lookback() < 0:
        return 0
    earlier, desk[TRAIL + board.lookback()] = desk[TRAIL + board.lookback()], key
    return int(earlier)


@inlined
def _reduction(board: RefinedBitboard, move: int, depth: int, tried: int, is_main_line: bool) -> int:
    cut = board.reduction(move, depth, tried) if tried and depth > 0 else 0
    return max(0, min(cut, depth) - 1) if is_main_line else cut


@inlined
def _highest(ranks: Pointer, count: int) -> int:
    best = 0
    for index in range(1, count):
        if ranks[index] > ranks[best]:
            best = index
    return best


@inlined
def _short_cut(board: RefinedBitboard, desk: Desk, depth: int, beta: int) -> tuple[int, int]:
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
    board: RefinedBitboard, desk: Desk, moves: Pointer, depth: int, alpha: int, beta: int
) -> tuple[int, int]:
    """The value to the mover, as in `Search.value`, and 1 if it is sure. `moves` is free room."""
    if must_give_up(desk):
        return int64(0), int64(0)
    if board.is_over():
        return int64(_worth(board.result())), int64(1)
    repetitions = _repetitions(board, desk)
    known = board.known(shorts_at(desk[KNOWLEDGE]))
    if known != UNKNOWN and repetitions < 2:
        return int64(known), int64(known == 0 or abs(known) > WIN)
    if repetitions:  # whoever can force one can force another. Two are both from the game, so on every path
        return int64(0), int64(repetitions >= 2)
    if depth <= 0 and (board.is_calm() or depth <= _LAST_DEPTH):
        return int64(_guess(board, desk)), int64(0)

    key = board.key()
    slots = slots_for(desk, TABLE, key)
    entry = recall(slots, key)
    if _is_settled(entry, depth, alpha, beta):
        return entry.high if entry.high <= alpha else entry.low, entry.sure

    if beta == alpha + 1:
        cushion = board.cushion(depth)
        if cushion and abs(beta) < WIN and _guess(board, desk) - cushion >= beta:
            return beta, int64(0)
        side, bar = _short_cut(board, desk, depth, beta)
        if side:  # ProbCut: a shallow search that clears the bar by far stands for the deep one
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
    earlier = _leave_trail(board, desk, key)
    while tried < count and best < beta:
        if has_favourite and tried == 1:  # the favourite was not enough, so the others must be ranked
            _rank(board, desk, moves, count, depth)
            ranks[entry.move], has_favourite = _TRIED, False
        index = entry.move if has_favourite else _highest(ranks, count)
        cut = _reduction(board, moves[index], depth, tried, beta > alpha + 1)
        if cut and cut >= depth and best > -WIN:
            all_sure = 0
            break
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
        loss, sure = search(child, desk, room, depth - 1 - cut, -ceiling, -floor)
        if cut and -loss > floor and not sure:
            loss, sure = search(child, desk, room, depth - 1, -ceiling, -floor)
        if ceiling <= -loss < beta:
            loss, sure = search(child, desk, room, depth - 1, -beta, -floor)
        if is_shared and tried:
            release(desk, child.key())
        if desk[GAVE_UP]:
            break
        if -loss > floor or best_index == NO_MOVE:
            best_index = index
        best, ranks[index], tried = max(best, -loss), _TRIED, tried + 1
        all_sure = sure if best >= beta else all_sure & sure  # one refutation is proof enough
    _leave_trail(board, desk, earlier)
    if desk[GAVE_UP]:
        return int64(0), int64(0)

    if best > alpha and not has_favourite and depth > 0:
        _form_habits(board, desk, moves, count, best_index)
    low, high = best if best > alpha else -UNBOUNDED, best if best < beta else UNBOUNDED
    remember(slots, key, Entry(low, high, max(depth, 0), best_index, all_sure))
    return int64(best), int64(all_sure)


@routine
def count_lines(board: RefinedBitboard, desk: Desk, moves: Pointer, depth: int) -> int:
    """Perft, for a `depth` of 1 or more."""
    if must_give_up(desk) or board.is_over() or _repetitions(board, desk) >= 2:
        return 0
    count = board.list_moves(moves)
    if depth == 1:
        return count
    total, earlier = 0, _leave_trail(board, desk, board.key())
    for index in range(count):
        total += count_lines(board.play(moves[index]), desk, skip(moves, count), depth - 1)
    _leave_trail(board, desk, earlier)
    return total
