"""Alpha-beta from a game's rules alone, for any game with an opponent."""

from collections import Counter
from random import Random
from typing import Any, NamedTuple

from parlour.core.dice import Dice
from parlour.search.analysis import INFINITY, Stream, static_eval, worth
from parlour.search.budget import Budget, Limits
from parlour.search.deepening import deepen
from parlour.search.levels import STRONGEST, misjudge
from parlour.search.tree import Root, after_chance, candidates, is_chance_due, lasting_table, until_decided

_MOST_ENTRIES = 100_000
_SAMPLES = 4


class _Entry(NamedTuple):
    """What an earlier visit learnt: the value lies from `low` to `high`."""

    low: int
    high: int
    depth: int
    sure: bool
    move: str
    is_thorough: bool


def plain_search(root: Root, limits: Limits, budget: Budget, random: Random) -> Stream:
    biases, is_lasting = misjudge(root, limits.level, random), limits.level.number == STRONGEST
    table = lasting_table((root.game, root.seat), dict) if is_lasting else {}
    search = _PlainSearch(root, budget, Dice(random.getrandbits(64)), table)
    answers = deepen(search, biases, limits.level.depth, limits.lines)
    return until_decided(answers) if is_lasting else answers


class _PlainSearch:
    """A `deepening.Search`. Values are always the root seat's, so anyone may move twice running."""

    def __init__(self, root: Root, budget: Budget, dice: Dice, table: dict[Any, _Entry]) -> None:
        self.is_thorough = root.has_all_moves
        self._game, self._root, self._seat = root.game, root.state, root.seat
        self._budget, self._dice, self._table = budget, dice, table
        #: The history heuristic: how often each seat's moves were the best, wherever they were played.
        self._history = [Counter[str]() for _seat in root.game.seats]

    @property
    def nodes(self) -> int:
        return self._budget.nodes

    def value(self, move: str, depth: int, alpha: int, beta: int) -> tuple[int, bool]:
        return self._search(self._game.play(self._root, move), depth - 1, alpha, beta)

    def line(self, move: str, longest: int) -> tuple[str, ...]:
        line, state = [move], self._game.play(self._root, move)
        while len(line) < longest and (entry := self._table.get(state)):
            line.append(entry.move)
            state = self._game.play(state, entry.move)
        return tuple(line)

    def _search(self, state: Any, depth: int, alpha: int, beta: int) -> tuple[int, bool]:
        self._budget.visit()
        game = self._game
        if is_chance_due(game, state):
            return self._average([after_chance(game, state, self._dice) for _ in range(_SAMPLES)], depth)
        if outcome := game.outcome(state):
            return worth(game.exact_value(state, outcome, self._seat)), True
        if depth == 0:
            return static_eval(round(game.evaluate(state, self._seat))), False
        movers = game.to_move(state)
        if len(movers) > 1:
            return self._average([self._after_any_round(state, movers) for _ in range(_SAMPLES)], depth - 1)
        entry = self._table.get(state)
        # A search that may still prove something cannot build on an earlier one that left moves out.
        if entry and (entry.sure or entry.depth >= depth) and (entry.is_thorough or not self.is_thorough):
            if entry.low >= beta or entry.low == entry.high:
                return entry.low, entry.sure
            if entry.high <= alpha:
                return entry.high, entry.sure
        return self._try_moves(state, movers[0], depth, alpha, beta)

    def _try_moves(self, state: Any, mover: int, depth: int, alpha: int, beta: int) -> tuple[int, bool]:
        is_mine = mover == self._seat
        moves = self._ordered(state, mover)
        best, best_move, all_sure = -INFINITY if is_mine else INFINITY, moves[0], True
        for move in moves:
            window = (max(alpha, best), beta) if is_mine else (alpha, min(beta, best))
            value, sure = self._search(self._game.play(state, move), depth - 1, *window)
            all_sure &= sure
            if value > best if is_mine else value < best:
                best, best_move = value, move
            if best >= beta if is_mine else best <= alpha:
                all_sure = sure  # one refutation is proof enough
                break
        self._history[mover][best_move] += depth * depth
        if len(self._table) >= _MOST_ENTRIES:
            self._table.clear()
        low, high = best if best > alpha else -INFINITY, best if best < beta else INFINITY
        self._table[state] = _Entry(low, high, depth, all_sure, best_move, self.is_thorough)
        return best, all_sure

    def _ordered(self, state: Any, mover: int) -> list[str]:
        moves, are_all = candidates(self._game, state, mover)
        self.is_thorough &= are_all
        entry, history = self._table.get(state), self._history[mover]
        tt_move = entry.move if entry else None
        return sorted(moves, key=lambda move: (move != tt_move, -history[move]))

    def _average(self, samples: list[Any], depth: int) -> tuple[int, bool]:
        self.is_thorough = False
        results = [self._search(sample, depth, -INFINITY, INFINITY) for sample in samples]
        return sum(value for value, _ in results) // len(results), all(sure for _, sure in results)

    def _after_any_round(self, state: Any, movers: tuple[int, ...]) -> Any:
        moves = (self._dice.choice(candidates(self._game, state, mover)[0]) for mover in movers)
        return self._game.play(state, " ".join(moves))
