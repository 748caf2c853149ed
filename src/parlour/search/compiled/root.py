"""One question to a compiled engine: the shared search, and the game's solver where it is in reach."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from math import inf
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from parlour.search.analysis import Analysis
from parlour.search.budget import SpentError
from parlour.search.compiled.kernel import Solver
from parlour.search.compiled.proof import Proof
from parlour.search.compiled.threads import ThreadPool
from parlour.search.compiled.transposition import UNBOUNDED
from parlour.search.deepening import deepen
from parlour.search.levels import DEEPEST
from parlour.search.tree import Root
from parlour.search.values import is_decided, worth

if TYPE_CHECKING:
    from parlour.search.compiled.engine import Engine

# The shares of the time that scouting leaves for the solver, and that the solver leaves in case it fails.
_AFTER_SCOUTING, _AFTER_FAILING = 0.7, 0.1
#: The nodes that a step of a proven line may take. Most are in the solver's table.
_LINE_NODES = 20_000


class RootSearch:
    """A `Search`. Its methods are for the crew's job."""

    def __init__(self, engine: "Engine", root: Root, pool: ThreadPool) -> None:
        self.pool = pool
        self.is_thorough = root.has_all_moves
        self._engine, self._moves = engine, root.moves
        self._board = engine.kernel.pack(root.state)
        self._children = engine.children(self._board)
        pool.follow(engine.kernel.key_history(root.state, engine.entries.key))
        #: The moves in the kernel's order and not shuffled, so that a proof costs the same every time.
        self._in_order = [move for move in self._children if move in root.moves]

    @property
    def nodes(self) -> int:
        return self.pool.nodes

    def value(self, move: str, depth: int, alpha: int, beta: int) -> tuple[int, bool]:
        window = max(-beta, -UNBOUNDED), min(-alpha, UNBOUNDED)
        loss, sure = self.pool.call(self._engine.entries.value, self._children[move], depth - 1, *window)
        # Where all wins are alike, one that is proven leaves nothing to learn, about it or any other move.
        is_moot = not self._engine.kernel.has_margins and is_decided(max(alpha, -loss))
        return -loss, bool(sure) or is_moot

    def line(self, move: str, longest: int) -> tuple[str, ...]:
        line, board, entries = [move], self._children[move], self._engine.entries
        while len(line) < longest:
            moves, index = (
                list(self._engine.moves(board).items()),
                entries.tt_move(board, self.pool.address),
            )
            if index >= len(moves):
                break
            line.append(moves[index][0])
            board = entries.play(board, moves[index][1])
        return tuple(line)

    def deepen(self, biases: Mapping[str, int], deepest: int) -> Analysis:
        found = deepen(self, biases, deepest)
        if self._engine.kernel.has_margins:
            return found
        if found.exact:
            return replace(found, value=max(-1, min(1, found.value)))
        return replace(found, value=max(worth(-1), min(worth(1), found.value)))

    def master(self, deepest: int) -> Analysis:
        """A position that the solver can reach is solved, whatever `deepest` is."""
        solver, seconds = self._engine.kernel.solver, self.pool.seconds_left
        if solver is None or not solver.is_in_reach(self._board, seconds):
            return self._best_of(self._moves, deepest)
        self._leave(seconds, _AFTER_SCOUTING)
        scouted = self.scout(solver)
        if scouted.exact:
            return scouted
        proof = self.proof(solver, scouted)
        if seconds < inf:
            self._leave(seconds, _AFTER_FAILING)
            with suppress(SpentError):
                proof.settle_result()
        # A lost game is best left to the shared search, unless the longest defence is proven in time.
        self._leave(seconds, 0 if proof.low > 0 else _AFTER_FAILING)
        proof.settle_value()
        self._leave(seconds, 0)
        return self._conclude(proof, scouted)

    def scout(self, solver: Solver[Any]) -> Analysis:
        return self._best_of(self._in_order, solver.scouting_depth(self._board))

    def proof(self, solver: Solver[Any], scouted: Analysis) -> Proof:
        children = {move: self._children[move] for move in (scouted.move, *self._ranked(scouted.depth))}
        return Proof(self._prove, solver, children, int(scouted.value))

    @property
    def _prove(self) -> "partial[int]":
        assert self._engine.entries.prove
        return partial(self.pool.call, self._engine.entries.prove)

    def _ranked(self, depth: int) -> Iterable[str]:
        """The moves by a search of half the depth, the best first."""
        moves = self._in_order
        with suppress(SpentError):
            return sorted(moves, key=lambda move: -self.value(move, depth // 2, -UNBOUNDED, UNBOUNDED)[0])
        return moves

    def _leave(self, seconds: float, share: float) -> None:
        self.pool.spare_seconds = share * seconds if seconds < inf else 0

    def _best_of(self, moves: Iterable[str], deepest: int = DEEPEST) -> Analysis:
        return self.deepen(dict.fromkeys(moves, 0), deepest)

    def _conclude(self, proof: Proof, scouted: Analysis) -> Analysis:
        if proof.low == proof.high:
            line = self._proven_line(proof.move, proof.low)
            return Analysis(proof.move, proof.low, True, line, max(len(line), scouted.depth), self.nodes)
        if proof.low >= 0:
            return Analysis(proof.move, worth(proof.low), False, (proof.move,), scouted.depth, self.nodes)
        found = self._best_of(sorted(proof.hopes, key=lambda move: move != scouted.move))
        if found.depth < scouted.depth and scouted.move in proof.hopes:
            found = replace(scouted, nodes=self.nodes)
        return replace(found, value=worth(proof.high)) if proof.high < 0 and not found.exact else found

    def _proven_line(self, move: str, value: int) -> tuple[str, ...]:
        line, board = [move], self._children[move]
        while step := self._step_worth(board, value := -value):
            move, board = step
            line.append(move)
        return tuple(line)

    def _step_worth(self, board: Any, value: int) -> tuple[str, Any] | None:
        for name, move in self._engine.moves(board).items():
            child = self._engine.entries.play(board, move)
            with suppress(SpentError):
                if self._prove(child, -value, most_nodes=_LINE_NODES) <= -value:
                    return name, child
        return None
