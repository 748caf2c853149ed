"""Lines in compiled code: the moves that look best, and quick games that try them against made-up dice."""

from typing import NamedTuple

from numba import int64

from parlour.games.lines.board import SHORTEST_LINE
from parlour.games.lines.engine.shapes import CELL, COMPLETE, PLENTY, TALLY_COUNT
from parlour.search.compiled.intrinsics import Pointer, ints_at, scratch, skip, words_at
from parlour.search.compiled.jit import inlined, routine
from parlour.search.compiled.state import GAVE_UP, NODES, SearchState, must_give_up
from parlour.search.compiled.transposition import mixed

# The places in a board: its free cells, the previewed balls, each colour's supply, its cells and the wall.
# After those comes the code of each shape.
FREE, UPCOMING, SUPPLY, CELLS = 0, 1, 10, 20
#: What a full board is worth.
LOST = -20 * CELL
#: The most targets for each colour in each room that are weighed with each ball.
BROADEST = 8
#: An idea is one word: what it gains, and then its start and its target in so many bits each.
CELL_BITS = 12

_NARROW = 2
_WISHES = 10 * BROADEST
_NOTHING = -(2**62)
_CELL_MASK = 2**CELL_BITS - 1


class Court(NamedTuple):
    """The options, and then the addresses of one thread's arrays."""

    cells: int
    colours: int
    balls: int
    words: int
    table: int
    tally_weights: int
    memberships: int
    first_memberships: int
    #: For each cell, its neighbours: four orthogonal and four diagonal, with opposite ones in pairs.
    beside: int
    #: The position, and a board to play on.
    start: int
    board: int
    ideas: int
    #: What each tally of each colour is worth on the board that is being weighed.
    prices: int
    #: Room for three words for each cell and the wall.
    notes: int


def list_ideas(court: Court, state: int) -> int:
    """Write the start's moves that are worth a thought to `ideas`, and say how many."""
    return _think(court, words_at(state), words_at(court.start), int64(BROADEST))


def try_out(court: Court, state: int, idea: int, dice: int, rolls: int, turns: int) -> int:
    """Play `idea` and then what looks best, until new balls are due after so many `turns` of them.

    Does so for each of `rolls` dice from `dice` on, and sums the cells that are free and yet to be freed.
    The last game stays on `board`. An `idea` of 0 is no move.
    """
    board, start, total = words_at(court.board), words_at(court.start), 0
    _set_prices(court, start)
    for roll in range(dice, dice + rolls):
        for index in range(court.words):
            board[index] = start[index]
        total += _play_on(court, words_at(state), board, idea, roll, turns)
    return total


@inlined
def ends(idea: int) -> tuple[int, int]:
    return idea >> CELL_BITS & _CELL_MASK, idea & _CELL_MASK


@inlined
def _play_on(court: Court, state: SearchState, board: Pointer, idea: int, dice: int, turns: int) -> int:
    turn = 0
    while not state[GAVE_UP]:
        start, target = ends(idea)
        ball, has_cleared = board[CELLS + start], False
        if start != target:
            _put(court, board, start, int64(0))
            has_cleared = _land(court, board, target, ball)
        if not has_cleared or board[FREE] == court.cells:
            if turn == turns:
                return _appraise(court, board)
            _add_balls(court, board, dice, turn)
            turn += 1
        if not board[FREE]:
            break
        ideas, idea = words_at(court.ideas), _NOTHING
        for index in range(_think(court, state, board, int64(_NARROW))):
            idea = max(idea, ideas[index])
    return LOST


@inlined
def _add_balls(court: Court, board: Pointer, dice: int, turn: int) -> None:
    """Each ball tries cells in an order that the dice fix, so it lands alike after most moves."""
    for index in range(court.balls):
        if board[FREE]:
            luck = mixed(dice, 16 * turn + index)
            ball, board[UPCOMING + index] = board[UPCOMING + index], 1 + _below(luck >> 32, court.colours)
            board[SUPPLY + board[UPCOMING + index]] += 1
            while board[CELLS + _below(luck, court.cells)]:
                luck = mixed(luck, dice)
            _land(court, board, _below(luck, court.cells), ball)


@inlined
def _below(luck: int, count: int) -> int:
    return (luck & 0xFFFF_FFFF) * count >> 32


@inlined
def _set_prices(court: Court, board: Pointer) -> None:
    for colour in range(1, court.colours + 1):
        weights = skip(words_at(court.tally_weights), min(board[SUPPLY + colour], PLENTY) * TALLY_COUNT)
        for tally in range(TALLY_COUNT):
            words_at(court.prices)[colour * TALLY_COUNT + tally] = weights[tally]


@inlined
def _worth(court: Court, code: int) -> int:
    entry = ints_at(court.table)[code]
    return int((entry >> 8) + words_at(court.prices)[entry & 255])


@inlined
def _appraise(court: Court, board: Pointer) -> int:
    _set_prices(court, board)
    total = board[FREE] * CELL
    for index in range(CELLS + court.cells + 1, court.words):
        worth = _worth(court, board[index])
        total += worth if worth < COMPLETE // 2 else 0  # a position can be set up with a line standing
    return int(total)


@routine
def _put(court: Court, board: Pointer, cell: int, ball: int) -> int:
    """Fill an empty cell, or empty one with a `ball` of 0, and say what that gains."""
    codes, gain = skip(board, CELLS + court.cells + 1), 0
    rows, firsts = words_at(court.memberships), words_at(court.first_memberships)
    added = ball - board[CELLS + cell]
    for row in range(firsts[2 * cell], firsts[2 * cell + 2]):
        code = codes[rows[2 * row]]
        codes[rows[2 * row]] = changed = code + added * rows[2 * row + 1]
        gain += _worth(court, changed) - _worth(court, code)
    board[CELLS + cell] = ball
    board[FREE] += -1 if ball else 1
    return gain


@routine
def _land(court: Court, board: Pointer, cell: int, ball: int) -> bool:
    """Put a ball down, and say whether it cleared a line."""
    if _put(court, board, cell, ball) < COMPLETE // 2:
        return False
    free = board[FREE]
    beside, line = words_at(court.beside), words_at(court.notes)
    for axis in range(4):
        others = 0
        for way in range(2 * axis, 2 * axis + 2):
            near = beside[8 * cell + way]
            while near != court.cells and board[CELLS + near] == ball:
                line[others], near = near, beside[8 * near + way]
                others += 1
        for index in range(others if others >= SHORTEST_LINE - 1 else 0):
            _put(court, board, line[index], int64(0))
    _put(court, board, cell, int64(0))
    board[SUPPLY + ball] -= board[FREE] - free
    return True


@inlined
def _worth_with(court: Court, board: Pointer, first: int, last: int, added: int) -> int:
    """What the shapes of these memberships would be worth with a ball added to their cell, or taken."""
    rows, codes, worth = words_at(court.memberships), skip(board, CELLS + court.cells + 1), 0
    for row in range(first, last):
        worth += _worth(court, codes[rows[2 * row]] + added * rows[2 * row + 1])
    return worth


@inlined
def _gain(court: Court, board: Pointer, first: int, last: int, added: int) -> int:
    return _worth_with(court, board, first, last, added) - _worth_with(court, board, first, last, 0)


@routine
def _think(court: Court, state: SearchState, board: Pointer, breadth: int) -> int:
    """Room by room, weigh each ball at its door on the `breadth` cells where its colour is most wanted."""
    rooms, count, best = words_at(court.notes), 0, _NOTHING
    spaces, balls = skip(rooms, court.cells + 1), skip(rooms, 2 * court.cells + 2)
    wishes, ideas, firsts = scratch(_WISHES), words_at(court.ideas), words_at(court.first_memberships)
    _set_prices(court, board)
    for cell in range(court.cells):
        rooms[cell] = -1
    for cell in range(court.cells):
        if board[CELLS + cell] or rooms[cell] >= 0:
            continue
        space_count, ball_count = _explore(court, board, cell, rooms, spaces, balls)
        for index in range(_WISHES):
            wishes[index] = _NOTHING
        for index in range(space_count):
            _wish(court, board, spaces[index], wishes, breadth)
        for index in range(ball_count):
            start = balls[index]
            ball = board[CELLS + start]
            hope = _gain(court, board, firsts[2 * start], firsts[2 * start + 2], -ball)
            if breadth == _NARROW and hope + (wishes[ball * BROADEST] >> CELL_BITS) <= best:
                continue  # the two halves of a move seldom gain more together than apart
            lifting = _put(court, board, start, int64(0))
            for rank in range(min(breadth, space_count)):
                target = wishes[ball * BROADEST + rank] & _CELL_MASK
                gain = lifting + _gain(court, board, firsts[2 * target], firsts[2 * target + 2], ball)
                ideas[count] = (gain << CELL_BITS | start) << CELL_BITS | target
                count, best = count + 1, max(best, gain)
            _put(court, board, start, ball)
        state[NODES] += space_count + ball_count
    must_give_up(state)
    return count


@inlined
def _explore(
    court: Court, board: Pointer, room: int, rooms: Pointer, spaces: Pointer, balls: Pointer
) -> tuple[int, int]:
    """Write the spaces of the room that has this cell, and the balls around it, and count both."""
    spaces[0] = rooms[room] = rooms[court.cells] = room
    done, space_count, ball_count = 0, 1, 0
    while done < space_count:
        for way in range(4):
            near = words_at(court.beside)[8 * spaces[done] + way]
            if rooms[near] != room:
                rooms[near] = room
                spaces[space_count] = balls[ball_count] = near
                space_count += board[CELLS + near] == 0
                ball_count += board[CELLS + near] != 0
        done += 1
    return space_count, ball_count


@inlined
def _wish(court: Court, board: Pointer, cell: int, wishes: Pointer, breadth: int) -> None:
    """Enter an empty cell in each colour's list of where a new ball would gain most."""
    firsts = skip(words_at(court.first_memberships), 2 * cell)
    lines = _worth_with(court, board, firsts[0], firsts[1], 0)
    for_any = _gain(court, board, firsts[1], firsts[2], 1) - lines
    for ball in range(1, court.colours + 1):
        wish = (for_any + _worth_with(court, board, firsts[0], firsts[1], ball)) << CELL_BITS | cell
        for rank in range(ball * BROADEST, ball * BROADEST + breadth):
            wishes[rank], wish = max(wishes[rank], wish), min(wishes[rank], wish)
