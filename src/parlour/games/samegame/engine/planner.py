"""SameGame's compiled search: ever wider sweeps, and then fresh tries at the rest of the best line."""

from functools import partial
from math import inf, sqrt
from pathlib import Path
from random import Random
from threading import Lock
from typing import NamedTuple

import numpy as np
from numba import int64, typeof

from parlour.games.samegame.engine import columns, prospects, sweep
from parlour.games.samegame.engine.prospects import POINT, Judge
from parlour.games.samegame.engine.sweep import BEST, DROPPED, KEPT_SHELVES, LAST_STEP, LOWEST, WIDEST, Sweep
from parlour.games.samegame.rules import Position, SameGame
from parlour.search.analysis import Analysis
from parlour.search.budget import Budget
from parlour.search.compiled.jit import entry
from parlour.search.compiled.state import GAVE_UP, NODES
from parlour.search.compiled.threads import ThreadPool, Words
from parlour.search.levels import Level
from parlour.search.solo import SoloSearch
from parlour.search.tree import Root

#: The words of memory that one thread may use, and all threads together.
_WORDS_EACH, _WORDS_IN_ALL = 12 * 2**20, 24 * 2**20
_SEEN_PER_WIDTH = 32
_MOST_VERDICTS = 2**16
#: Sweeps from the start grow so many times wider, as long as one takes no more than this share of the budget.
_GROWTH, _SHARE = 4, 0.15
#: A try costs as much as a sweep from the start whose width is the root of this times the widest affordable.
_TRY = 6
#: A try keeps up to this share of the best line.
_HEAD = 0.7
#: Each sweep misjudges each board by up to so many points, so that no two go the same way.
_WHIM = 30


class Move(NamedTuple):
    spot: int
    #: How many there are before the move.
    tiles: int


class Plan(NamedTuple):
    """Moves to the end of the game, and the points that they add."""

    points: int = LOWEST
    moves: tuple[Move, ...] = ()


class Planner(SoloSearch):
    def __init__(self) -> None:
        self.weights = prospects.read_weights()
        #: Where the last plan's first move leads, and the rest of it. So following hints never loses points.
        self._sequel: dict[tuple[SameGame, Position], Plan] = {}

    def compile(self, folder: Path | None) -> None:
        judge = Judge._make([0] * len(Judge._fields))
        example = Sweep(judge, *[0] * (len(Sweep._fields) - 1))
        self.run = entry(sweep.run, (typeof(example), int64), folder)

    def search(self, root: Root, level: Level, budget: Budget, threads: int, random: Random) -> Analysis:
        game, position = root.game, root.state
        assert isinstance(game, SameGame)
        study, pool = Study(self, game, position), ThreadPool(budget, threads, {})
        if budget.most_nodes is None:
            study.best = self._sequel.get((game, position), study.best)
        words = min(_WORDS_EACH, _WORDS_IN_ALL // threads)
        pool.share(partial(_work, study, budget, words, random))
        points, moves = study.best
        if not moves:
            return Analysis(root.moves[0], position.score, line=root.moves[:1], nodes=pool.nodes)
        line = tuple(_spelt(game, move.spot) for move in moves)
        after = game.play(position, line[0])
        self._sequel = {(game, after): Plan(position.score + points - after.score, moves[1:])}
        return Analysis(line[0], position.score + points, study.is_solved, line, len(line), pool.nodes)


class Study:
    """The sweeps from one position, by any number of threads, and the best plan that they have found."""

    def __init__(self, planner: Planner, game: SameGame, position: Position) -> None:
        self.best, self.is_solved, self.tiles = Plan(), False, position.tiles
        self._planner, self._game, self._lock = planner, game, Lock()
        self._start = columns.packed(game.grid.columns(position.cells))

    def widest(self, words: int) -> int:
        """The width that so much memory allows."""
        each = 2 * (self.tiles + 1) + KEPT_SHELVES * len(self._start) + 2 * _SEEN_PER_WIDTH
        return min(WIDEST, words // each)

    def sweep(self, state: Words, width: int, salt: int, lead_in: tuple[Move, ...] = ()) -> None:
        """Try to beat the best plan. Given the start of a plan, choose anew from the last of those moves."""
        game, opening, tiles = self._game, lead_in[:-1], lead_in[-1].tiles if lead_in else self.tiles
        report, shelves = np.array([self.best.points, 0, 0]), np.empty((tiles + 1, 2 * width), np.int64)
        seen = np.zeros(1 << (_SEEN_PER_WIDTH * width).bit_length(), np.int64)
        arrays = (
            np.array(self._start, np.int64),
            np.array([*(move.spot for move in opening), 0], np.int64),
            shelves,
            np.zeros(tiles + 1, np.int64),
            np.full(tiles + 1, LOWEST, np.int64),
            np.empty(KEPT_SHELVES * width * len(self._start), np.int64),
            seen,
            report,
        )
        verdicts, weights = np.zeros(min(_MOST_VERDICTS, 32 * len(seen)), np.int64), self._planner.weights
        judge = Judge(
            game.colours, _WHIM * POINT, salt, weights.ctypes.data, verdicts.ctypes.data, len(verdicts) - 2
        )
        terms = width, tiles, len(self._start), int(game.penalty), len(seen) - 1
        self._planner.run(Sweep(judge, *terms, *(array.ctypes.data for array in arrays)), state.ctypes.data)
        with self._lock:
            if report[BEST] > self.best.points:
                self.best = Plan(int(report[BEST]), opening + _moves_to(int(report[LAST_STEP]), shelves))
            self.is_solved |= not (opening or report[DROPPED] or state[GAVE_UP])


def _work(study: Study, budget: Budget, words: int, random: Random, state: Words) -> None:
    """One thread's sweeps. Once they are too dear to solve the position, many tries beat one wide sweep."""

    def left() -> float:
        return budget.seconds_left if budget.most_nodes is None else budget.most_nodes - int(state[NODES])

    def goes_on() -> bool:
        return not (study.is_solved or state[GAVE_UP]) and left() > 0

    widest, width = study.widest(words), 1
    while True:
        before = left()
        study.sweep(state, width, random.getrandbits(62))
        if not goes_on() or (before == inf and width == widest):
            return
        affordable = width * left() / (before - left()) if before > left() else inf
        if width == widest or _GROWTH * width > _SHARE * affordable:
            break
        width = min(widest, _GROWTH * width)
    while goes_on():
        moves = study.best.moves
        lead_in = moves[: 1 + int(random.uniform(0, _HEAD) * len(moves))]
        # The cost of a sweep grows with the square of its tiles.
        wanted = min(sqrt(_TRY * affordable), affordable / 2) * (study.tiles / lead_in[-1].tiles) ** 2
        study.sweep(state, max(1, int(min(widest, wanted))), random.getrandbits(62), lead_in)


def _moves_to(step: int, shelves: Words) -> tuple[Move, ...]:
    moves: list[Move] = []
    while True:
        shelf, slot, spot = sweep.parts(step)
        moves.append(Move(spot, shelf))
        if shelf == len(shelves) - 1:
            return tuple(reversed(moves))
        step = int(shelves[shelf, slot])


def _spelt(game: SameGame, spot: int) -> str:
    column, height = columns.place(spot)
    return game.grid.name(game.grid.cell(column, game.height - 1 - height))
