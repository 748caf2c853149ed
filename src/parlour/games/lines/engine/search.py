"""Lines' compiled search: the moves that look best race each other through trials with the same dice.

It is given a position, in which it is not yet decided where balls will land, and rolls dice of its own.
"""

from functools import lru_cache, partial
from math import sqrt
from pathlib import Path
from random import Random
from threading import Lock

import numpy as np
from numba import int64, typeof

from parlour.core.board import EMPTY
from parlour.games.lines.engine import shapes, trials
from parlour.games.lines.engine.shapes import CELL, COMPLETE, Weights
from parlour.games.lines.engine.trials import BROADEST, CELL_BITS, CELLS, FREE, SUPPLY, UPCOMING, Court
from parlour.games.lines.rules import Lines, Position
from parlour.search.analysis import Analysis
from parlour.search.budget import Budget
from parlour.search.compiled.jit import entry
from parlour.search.compiled.state import GAVE_UP, NODES
from parlour.search.compiled.threads import ThreadPool, Words
from parlour.search.levels import Level
from parlour.search.solo import SoloSearch
from parlour.search.tree import Root

_RUNNERS = 24
#: How often new balls land in a trial.
_TURNS = 3
#: The first impression of a move counts as so many trials.
_TRUST = 20
#: A move drops out once it is behind by this, over the root of the number of trials.
_MARGIN = 7 * CELL
_MOST_ROLLS = 4096
#: What one point of a level's noise adds to a first impression.
_NOISE = CELL / 80

_WAYS = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)])


class Layout:
    """The tables for one set of options."""

    def __init__(self, weights: Weights, game: Lines) -> None:
        self.game, self.shapes = game, shapes.shapes_of(game.width, game.height, game.colours)
        self.tables = (
            shapes.table(weights, self.shapes.base),
            np.column_stack([weights.tallies, np.full(len(weights.tallies), COMPLETE, np.int64)]),
            *self.shapes.memberships(),
            _neighbours(game.width, game.height),
        )


class Bench:
    """One thread's arrays for a position, and the `court` that points to them."""

    def __init__(self, layout: Layout, position: Position) -> None:
        game, cells, head = layout.game, np.array([*position.cells, 1], np.int64), np.zeros(CELLS, np.int64)
        head[FREE], head[UPCOMING : UPCOMING + game.balls] = position.cells.count(EMPTY), [*position.upcoming]
        balls = [*filter(None, position.cells + position.upcoming)]
        head[SUPPLY:] = np.bincount(balls, minlength=CELLS - SUPPLY)
        self.start = np.concatenate([head, cells, layout.shapes.codes(cells)])
        self.board = self.start.copy()
        self.ideas = np.empty(4 * BROADEST * len(cells), np.int64)  # a ball borders on up to four rooms
        prices, notes = np.zeros(256, np.int64), np.empty(3 * len(cells), np.int64)
        self._arrays = *layout.tables, self.start, self.board, self.ideas, prices, notes
        addresses = (array.ctypes.data for array in self._arrays)
        self.court = Court(len(position.cells), game.colours, game.balls, len(self.start), *addresses)


class Race:
    """The ideas that may yet be the best, with the sum of their results. Threads share it."""

    def __init__(self, impressions: dict[int, float], dice: int) -> None:
        self._totals = {idea: _TRUST * worth for idea, worth in impressions.items()}
        self._dice, self._rolls, self._lock = dice, 0, Lock()
        self.record(dict.fromkeys(impressions, 0), 0)

    @property
    def leader(self) -> int:
        return max(self._totals, key=self._totals.__getitem__)

    @property
    def is_decided(self) -> bool:
        return len(self._totals) == 1 or self._rolls >= _MOST_ROLLS

    def next_heat(self) -> tuple[list[int], int, int]:
        """The ideas, the first dice, and the number of rolls."""
        with self._lock:
            rolls = _RUNNERS // len(self._totals)
            self._dice += rolls
            return list(self._totals), self._dice - rolls, rolls

    def record(self, results: dict[int, int], rolls: int) -> None:
        with self._lock:
            self._rolls += rolls
            totals = {idea: total + results[idea] for idea, total in self._totals.items()}
            bound = max(totals.values()) - _MARGIN * sqrt(_TRUST + self._rolls)
            self._totals = {idea: total for idea, total in totals.items() if total >= bound}


class LinesSearch(SoloSearch):
    def __init__(self) -> None:
        with np.load(shapes.WEIGHTS_FILE) as stored:
            self.layout = lru_cache(maxsize=4)(partial(Layout, Weights(**stored)))

    def compile(self, folder: Path | None) -> None:
        court = typeof(Court._make([0] * len(Court._fields)))
        self.list_ideas = entry(trials.list_ideas, (court, int64), folder)
        self.try_out = entry(trials.try_out, (court, *[int64] * 5), folder)

    def search(self, root: Root, level: Level, budget: Budget, threads: int, random: Random) -> Analysis:
        game, position = root.game, root.state
        assert isinstance(game, Lines)
        layout, pool = self.layout(game), ThreadPool(budget, threads, {})
        bench = Bench(layout, position)
        ideas = np.sort(bench.ideas[: self.list_ideas(bench.court, pool.address)])[::-1][:_RUNNERS].tolist()
        gains = {idea: idea >> 2 * CELL_BITS for idea in ideas}
        # A line costs no turn, so it is never worth putting off.
        impressions = {idea: 0.0 for idea in ideas if gains[idea] > COMPLETE // 2} or {
            idea: gains[idea] + random.gauss(0, level.noise * _NOISE) for idea in ideas
        }
        race = Race(impressions, random.getrandbits(62))
        pool.share(lambda state: self._run(race, Bench(layout, position), budget.most_nodes, state))
        move = game.spell(trials.ends(race.leader))
        value = game.evaluate(game.play(position, move), root.seat)
        return Analysis(move, value, line=(move,), depth=_TURNS + 1, nodes=pool.nodes)

    def _run(self, race: Race, bench: Bench, most_nodes: int | None, state: Words) -> None:
        address = state.ctypes.data
        while not race.is_decided and (most_nodes is None or state[NODES] < most_nodes):
            ideas, dice, rolls = race.next_heat()
            results = {idea: self.try_out(bench.court, address, idea, dice, rolls, _TURNS) for idea in ideas}
            if state[GAVE_UP]:
                return
            race.record(results, rolls)


def _neighbours(width: int, height: int) -> Words:
    rows, columns = np.divmod(np.arange(width * height)[:, None], width)
    across, down = columns + _WAYS[:, 0], rows + _WAYS[:, 1]
    inside = (across >= 0) & (across < width) & (down >= 0) & (down < height)
    return np.where(inside, down * width + across, width * height)
