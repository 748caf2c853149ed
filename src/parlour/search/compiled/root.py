"""One position's compiled search for two players, with the game's solver where that is in reach."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from math import inf
from typing import Any

from msgspec.structs import replace

from parlour.search.analysis import WIN, Analysis, Stream, is_decided, worth
from parlour.search.budget import SpentError
from parlour.search.compiled.entries import Entries
from parlour.search.compiled.kernel import Kernel, Solver
from parlour.search.compiled.proof import Proof
from parlour.search.compiled.threads import ThreadPool
from parlour.search.compiled.transposition import UNBOUNDED
from parlour.search.deepening import deepen
from parlour.search.levels import DEEPEST
from parlour.search.tree import Root

#: The share of the time that the search may take before the solver starts.
_SCOUTING = 0.3
#: Then they take turns, so that estimates improve while a proof takes long. The solver has this share.
_SOLVING = 0.87
#: The seconds of the first round of turns. Each is so much longer than the last.
_FIRST_ROUND, _GROWTH = 1.0, 1.5
#: The nodes that a step of a proven line may take. Most are in the solver's table.
_LINE_NODES = 20_000


class RootSearch:
    """A `deepening.Search`. Its streams are tasks for `pool`."""

    def __init__(self, kernel: Kernel[Any], entries: Entries, root: Root, pool: ThreadPool) -> None:
        self.pool, self.is_thorough = pool, root.has_all_moves
        self._kernel, self._entries, self._root = kernel, entries, root
        self._board = kernel.pack(root.state)
        self._children = entries.children(kernel, self._board)
        self._proven_lines: dict[str, tuple[str, ...]] = {}
        #: The moves in the kernel's order and not shuffled, so that a proof costs the same every time.
        self._in_order = [move for move in self._children if move in root.moves]

    @property
    def nodes(self) -> int:
        return self.pool.nodes

    def value(self, move: str, depth: int, alpha: int, beta: int) -> tuple[int, bool]:
        window = max(-beta, -UNBOUNDED), min(-alpha, UNBOUNDED)
        loss, sure = self.pool.call(self._entries.value, self._children[move], depth - 1, *window)
        # Where all wins are alike, one that is proven leaves nothing to learn, about it or any other move.
        is_moot = not self._kernel.has_margins and is_decided(max(alpha, -loss))
        return -loss, bool(sure) or is_moot

    def line(self, move: str, longest: int) -> tuple[str, ...]:
        line, board, state = [move], self._children[move], self._root.state
        while len(line) < longest:
            moves, index = self._entries.moves(board), self._entries.tt_move(board, self.pool.address)
            if index >= len(moves):
                break
            if self._kernel.has_repetitions:  # which a board does not show, so the rules are asked
                state = self._root.game.play(state, line[-1])
                if self._root.game.outcome(state):
                    break
            line.append(self._kernel.spell(board, moves[index]))
            board = self._entries.play(board, moves[index])
        return tuple(line)

    def deepen(self, biases: Mapping[str, int], deepest: int, lines: int = 1) -> Stream:
        for found in deepen(self, biases, deepest, lines):
            yield found if self._kernel.has_margins else list(map(_without_margin, found))

    def best(self, deepest: int, lines: int) -> Stream:
        """What the search and the solver can do together. A quick proof is made whatever `deepest` is."""
        solver, seconds = self._kernel.solver, self.pool.budget.seconds_left
        if solver and solver.scouting_depth(self._board) > deepest:
            seconds = min(seconds, _FIRST_ROUND)
        if solver and solver.is_in_reach(self._board, seconds):
            return self._solve(solver, lines)
        return self.deepen(dict.fromkeys(self._root.moves, 0), deepest, lines)

    def scout(self, solver: Solver[Any], lines: int = 1) -> Stream:
        return self.deepen(dict.fromkeys(self._in_order, 0), solver.scouting_depth(self._board), lines)

    def proof(self, solver: Solver[Any], estimates: list[Analysis]) -> Proof:
        """One that tries the estimated moves first, and then the others by a search of half the depth."""
        moves, depth = self._in_order, estimates[0].depth // 2
        with suppress(SpentError):
            moves = sorted(moves, key=lambda move: -self.value(move, depth, -UNBOUNDED, UNBOUNDED)[0])
        children = {move: self._children[move] for move in (*(each.move for each in estimates), *moves)}
        return Proof(self._prove, solver, children, list(map(_standing, estimates)))

    def _prove(self, board: Any, bound: int, most_nodes: float) -> int:
        return int(self.pool.call(self._entries.prove, board, bound, most_nodes=most_nodes))

    def _solve(self, solver: Solver[Any], lines: int) -> Stream:
        budget, seconds = self.pool.budget, _FIRST_ROUND
        self.pool.take_turn(_SCOUTING * budget.seconds_left)
        for estimates in self.scout(solver, lines):
            yield [
                self._exact(each.move, int(each.value), each.depth) if each.exact else each
                for each in estimates
            ]
        if estimates[0].exact:
            return
        proof = self.proof(solver, estimates)
        while not (self.pool.is_spent or all(each.exact for each in self._combine(proof, estimates))):
            seconds = min(seconds, budget.seconds_left)
            self.pool.take_turn(_SOLVING * seconds)
            with suppress(SpentError):
                # With a clock, whether a move wins matters more than by how much.
                while (budget.seconds_left < inf and proof.narrow_result()) or proof.narrow_value():
                    if proof.leaders() and len(found := self._combine(proof, estimates)) == len(estimates):
                        yield found
            self.pool.take_turn((1 - _SOLVING) * seconds)
            estimates = self._estimate_again(proof, estimates)
            yield self._combine(proof, estimates)
            seconds *= _GROWTH

    def _estimate_again(self, proof: Proof, estimates: list[Analysis]) -> list[Analysis]:
        """As many estimates, with new ones for the lines that are still open. So a lost game is fought."""
        settled, contenders = len(proof.leaders()), proof.contenders()
        if settled == len(estimates):
            return estimates
        kept = [each.move for each in estimates if each.move in contenders]
        *_earlier, found = self.deepen(dict.fromkeys(kept + contenders, 0), DEEPEST, len(estimates) - settled)
        if len(kept) >= len(found) and found[0].depth < estimates[0].depth and not found[0].exact:
            return estimates
        return found + [each for each in self._combine(proof, estimates) if each.move not in contenders]

    def _combine(self, proof: Proof, estimates: list[Analysis]) -> list[Analysis]:
        """The proof's leaders, and after them the estimates as far as its bounds allow."""
        found, depth, contenders = [], estimates[0].depth, proof.contenders()
        for rank, move in enumerate(proof.leaders()):
            bounded = Analysis(move, worth(proof.lows[move]), False, (move,), depth, self.nodes)
            found.append(self._exact(move, proof.lows[move], depth) if proof.is_exact(rank) else bounded)
        for each in estimates:
            if each.move in contenders and len(found) < len(estimates):
                value = each.value if each.exact else min(each.value, worth(proof.highs[each.move]))
                found.append(replace(each, value=value, nodes=self.nodes))
        return sorted(found, key=_standing, reverse=True)

    def _exact(self, move: str, value: int, depth: int) -> Analysis:
        if move not in self._proven_lines:
            self._proven_lines[move] = (move, *self._line_worth(self._children[move], -value))
        line = self._proven_lines[move]
        return Analysis(move, value, True, line, max(len(line), depth), self.nodes)

    def _line_worth(self, board: Any, value: int) -> Iterable[str]:
        """Moves that keep the board's exact value, as far as they are quickly proven to."""
        for move, child in self._entries.children(self._kernel, board).items():
            with suppress(SpentError):
                if self._prove(child, -value, most_nodes=_LINE_NODES) <= -value:
                    return move, *self._line_worth(child, -value)
        return ()


def _standing(found: Analysis) -> int:
    return worth(int(found.value)) if found.exact else int(found.value)


def _without_margin(found: Analysis) -> Analysis:
    if found.exact or found.value > WIN:
        return replace(found, value=max(-1, min(1, found.value)), exact=True)
    return replace(found, value=max(worth(-1), found.value))
