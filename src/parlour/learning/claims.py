"""Finds by search the moves that a lesson's claim gives. `Claim` describes the measures."""

from collections.abc import Sequence
from math import inf
from typing import Any

from parlour.core.grid_game import GridGame
from parlour.core.lessons import Claim
from parlour.core.match import Match
from parlour.search.analysis import final, worth
from parlour.search.budget import Limits
from parlour.search.computer import analyse, stream
from parlour.search.levels import STRONGEST, Level

_SECONDS_FOR_A_PROOF = 60


def moves_of(claim: Claim, match: Match) -> set[str]:
    """The claim's set, for the first seat that is to move."""
    values = {move: measure(claim, match, [move]) for move in match.legal_moves(match.to_move[0])}
    if claim.least is None and claim.most is None:
        best = max(values.values())
        return {move for move, value in values.items() if value == best or best - value < claim.margin}
    return {move for move, value in values.items() if is_within(claim, value)}


def is_within(claim: Claim, value: float) -> bool:
    return (claim.least is None or claim.least <= value) and (claim.most is None or value <= claim.most)


def measure(claim: Claim, match: Match, line: Sequence[str]) -> float:
    """What the first move of `line` is worth to its maker, if the others follow it."""
    if callable(claim.measure):
        return claim.measure(match, line[0])
    if claim.measure == "any":
        return 0
    game, seat, state = match.game, match.to_move[0], match.state
    for move in line[:1] if claim.measure == "replies" else line:
        state = game.play(state, move)
    if claim.measure == "replies":
        is_idle = game.outcome(state) or game.forced_move(state)
        return 0 if is_idle else len(list(game.moves(state, game.to_move(state)[0])))
    if claim.measure == "gain" or (claim.measure == "result" and claim.depth):
        search = _Minimax(claim, match)
        return search.value(state, claim.depth - len(line)) - search.value(match.state, 0)
    if outcome := game.outcome(state):
        value: float = game.exact_value(state, outcome, seat)
        value = worth(int(value)) if claim.measure == "estimate" else value
    else:
        after = Match(game, match.seed, game.write_position(state))
        value = _estimate(after, claim.depth - len(line)) if claim.measure == "estimate" else _solve(after)
        value = value if after.to_move == (seat,) else -value
    return (value > 0) - (value < 0) if claim.measure == "result" else value


def _solve(match: Match) -> float:
    found = analyse(match, _SECONDS_FOR_A_PROOF, book=False)
    if not found.exact:
        raise AssertionError(f"no proof is in reach of {match.position}")
    return found.value


def _estimate(match: Match, depth: int) -> float:
    # Below the strongest level, a search starts with an empty table, and so always gives the same value.
    level = Level(STRONGEST - 1, "", max(1, depth), kernel_nodes=2**22)
    found = final(stream(match.view(match.mover()), Limits(level)))
    return worth(int(found.value)) if found.exact else found.value


class _Minimax:
    """Alpha-beta on the rules alone, over every move, for the gain or the result within some plies."""

    def __init__(self, claim: Claim, match: Match) -> None:
        self._claim, self._game, self._seat = claim, match.game, match.to_move[0]

    def value(self, state: Any, depth: int, alpha: float = -inf, beta: float = inf) -> float:
        game = self._game
        if depth <= 0 or game.outcome(state):
            return self._result(state) if self._claim.measure == "result" else self._lead(state)
        [mover] = game.to_move(state)
        for move in game.moves(state, mover):
            value = self.value(game.play(state, move), depth - 1, alpha, beta)
            alpha, beta = (max(alpha, value), beta) if mover == self._seat else (alpha, min(beta, value))
            if alpha >= beta:
                break
        return alpha if mover == self._seat else beta

    def _result(self, state: Any) -> int:
        outcome = self._game.outcome(state)
        return 0 if outcome is None or outcome.winner is None else 1 if outcome.winner == self._seat else -1

    def _lead(self, state: Any) -> int:
        game, seat = self._game, self._seat
        if self._claim.cells and isinstance(game, GridGame):
            cells = game.cells(state)
            held = [cells[game.grid.find(name)] for name in self._claim.cells]
            return held.count(1 + seat) - held.count(2 - seat)
        scores = game.scores(state)
        if len(game.seats) == 1:
            return scores["Score"]
        return scores[game.seats[seat]] - scores[game.seats[1 - seat]]
