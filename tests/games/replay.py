"""Replaying a match in its game's kernel."""

from parlour.ai.budget import Budget
from parlour.ai.compiled.crew import Crew
from parlour.ai.compiled.engine import load
from parlour.ai.tree import Root


def ending_in_kernel(match):
    """Check the kernel at each move of a finished match. Gives its result for the seat next to move."""
    engine, moves = load(match.game._kernel), match.moves
    crew = Crew(Budget(), 1, {})

    def count_moves():
        crew.follow(engine.kernel.trail(match.state, engine.entries.key))
        return engine.entries.perft(board, crew.address, 1)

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
