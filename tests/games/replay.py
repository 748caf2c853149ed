"""Replaying a match in its game's kernel."""

from parlour.search.analysis import final
from parlour.search.budget import Budget
from parlour.search.compiled.engine import load
from parlour.search.compiled.threads import ThreadPool
from searching import root_search


def ending_in_kernel(match):
    """Check the kernel at each move of a finished match. Gives its result for the seat next to move."""
    engine, moves = load(match.game._kernel), match.moves

    def count_moves():
        pool = ThreadPool(Budget(), 1, {}, engine.kernel.key_history(match.state, engine.entries.key))
        return engine.entries.perft(board, pool.address, 1)

    match.go_to(0)
    board = engine.kernel.pack(match.state)
    for move in moves:
        children, before = engine.entries.children(engine.kernel, board), match.state
        assert sorted(children) == sorted(match.legal_moves()), match.position
        assert count_moves() == len(children), match.position
        board = children[move]
        match.redo()
        assert board == engine.kernel.pack(match.state), match.position
    assert count_moves() == 0, match.position
    search = root_search(match.game, before, moves=[move])
    last = final(search.pool.stream(search.deepen({move: 0}, 1)))
    assert last.exact
    return -last.value
