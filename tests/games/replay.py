"""Replaying a match in its game's kernel."""

from parlour.search.budget import Budget
from parlour.search.compiled.engine import load
from parlour.search.compiled.threads import ThreadPool
from parlour.search.tree import Root


def ending_in_kernel(match):
    """Check the kernel at each move of a finished match. Gives its result for the seat next to move."""
    engine, moves = load(match.game._kernel), match.moves
    pool = ThreadPool(Budget(), 1, {})

    def count_moves():
        pool.follow(engine.kernel.key_history(match.state, engine.entries.key))
        return engine.entries.perft(board, pool.address, 1)

    match.go_to(0)
    board = engine.kernel.pack(match.state)
    for move in moves:
        children, before = engine.children(board), match.state
        assert sorted(children) == sorted(match.legal_moves()), match.position
        assert count_moves() == len(children), match.position
        board = children[move]
        match.redo()
        assert board == engine.kernel.pack(match.state), match.position
    assert count_moves() == 0, match.position
    last = engine.deepen(Root(match.game, before, before.mover, (move,), True), {move: 0}, 1, Budget(), 1)
    assert last.exact
    return -last.value
