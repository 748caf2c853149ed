"""Find puzzles in quick games that the computer plays against itself."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import reduce
from math import inf
from random import Random
from typing import Any, NamedTuple

from parlour.core.game import Game
from parlour.search.analysis import WIN
from parlour.search.budget import SpentError
from tools.puzzle_judges import Judge, MarginJudge, Slip, SolverJudge, WinJudge

#: With fewer moves to start from, a guess would do.
FEWEST_MOVES = 3
LONGEST_SOLUTION = 13
#: A puzzle's grade is the first of these depths that finds all its moves. The last grade is for all others.
GRADE_DEPTHS = 1, 3, 5, 7
#: A move of a game is misjudged by this, and by a share of its player's lead, so that games stay close.
_NOISE, _SHARE_OF_LEAD, _MOST_NOISE = 20, 0.8, 250
_OPENING_PLIES, _SHALLOW_NODES, _MOST_SLIPS = 4, 30_000, 3


class Recipe(NamedTuple):
    """How one game's puzzles are found."""

    judge: Callable[[Game], Judge]
    is_worth_a_look: Callable[[Game, Any], bool]
    #: Each step is judged with each of these in turn, so that most positions cost only the first.
    nodes: tuple[int, ...]
    #: The largest shares of a collection that are of the first grade, of the first two, and so on.
    shares: tuple[float, ...]
    #: A win is plain to see if the defender loses within so many plies.
    plain_plies: int = 0
    #: If not, a solution goes on after that, for as long as there is only one winning move.
    ends_when_plain: bool = False
    #: A solution may also end where several moves win, though the win is not yet plain.
    ends_at_a_choice: bool = False
    #: The players of a game look ahead by a number of moves from this range.
    depths: tuple[int, int] = 1, 3
    #: A game is given up after so many plies, or when a side has led by so much for two moves.
    most_plies: int = 200
    one_sided: float = inf
    #: Positions after such a move are far likelier to be puzzles, and hard ones, than those that were played.
    slip: Slip | None = None
    share_as_played: float = 1
    most_from_a_game: int = 1


class Found(NamedTuple):
    state: Any
    solution: tuple[str, ...]
    goal: str


def _empty_cells(fewest: int, most: int) -> Callable[[Game, Any], bool]:
    return lambda game, state: fewest <= game.cells(state).count(0) <= most


def _is_level_or_behind(game: Game, state: Any) -> bool:
    return -1 <= _lead(game, state, state.mover) <= 0


RECIPES = {
    "reversi": Recipe(SolverJudge, _empty_cells(3, 16), (1_500_000,), (0.3, 0.55, 0.75, 0.9), 4),
    "four-in-a-row": Recipe(
        SolverJudge,
        _empty_cells(6, 32),
        (300_000,),
        (0.35, 0.6, 0.78, 0.9),
        2,
        ends_when_plain=True,
        slip=Slip(4, -WIN, 10, -WIN),
        share_as_played=0.2,
    ),
    "ataxx": Recipe(
        lambda game: WinJudge(game, -100),
        _empty_cells(2, 6),
        (300_000,),
        (0.48, 0.85),
        4,
        ends_at_a_choice=True,
        depths=(1, 2),
        slip=Slip(2, -150, 6, -WIN),
        most_from_a_game=2,
    ),
    "checkers": Recipe(
        lambda game: MarginJudge(game, 70, 20, 80),
        _is_level_or_behind,
        (12_000, 150_000),
        (0.5,),
        depths=(2, 5),
        most_plies=70,
        one_sided=200,
        slip=Slip(2, -55, 10, -70),
        share_as_played=0.02,
        most_from_a_game=4,
    ),
}


class Miner:
    def __init__(self, game: Game) -> None:
        self.game, self._recipe = game, RECIPES[game.id]
        self._judge = self._recipe.judge(game)

    def puzzles(self, seed: int, is_wanted: Callable[[Found, int], bool]) -> Iterator[tuple[Found, int]]:
        """Those of one game that are wanted, each with its grade. No two share a move."""
        used = set()
        for state in self._candidates(Random(seed)):
            if len(_moves(self.game, state)) < FEWEST_MOVES:
                continue
            start = self.game.read_position(self.game.write_position(state))  # as a solver gets it
            with suppress(SpentError):
                for nodes in self._recipe.nodes:
                    found = self._solve(start, nodes)
                    if not (
                        found
                        and used.isdisjoint(found.solution)
                        and is_wanted(found, grade := self._grade(found))
                    ):
                        break
                else:
                    used.update(found.solution)
                    yield found, grade

    def _candidates(self, random: Random) -> Iterator[Any]:
        """Positions of one game, and those that a slip in it would have led to."""
        game, recipe, states = self.game, self._recipe, []
        with suppress(SpentError):
            states.extend(state for state in self._play(random) if recipe.is_worth_a_look(game, state))
        for state in random.sample(states, len(states)):
            if random.random() < recipe.share_as_played:
                yield state
            slips = self._judge.slips(state, recipe.slip, _SHALLOW_NODES) if recipe.slip else []
            for slip in random.sample(slips, min(len(slips), _MOST_SLIPS)):
                if recipe.is_worth_a_look(game, after := game.play(state, slip)):
                    yield after

    def _play(self, random: Random) -> Iterator[Any]:
        """The positions of a game, until it ends or is one-sided."""
        game, state = self.game, self.game.start()
        depth, values = random.randint(*self._recipe.depths), [0, 0, 0, 0]

        def noise() -> int:
            lead = max(0, values[-2])
            return round((2 * random.random() - 1) * min(_NOISE + _SHARE_OF_LEAD * lead, _MOST_NOISE))

        for ply in range(self._recipe.most_plies):
            if game.outcome(state) or min(map(abs, values[-4:])) > self._recipe.one_sided:
                return
            yield state
            move, value = random.choice(_moves(game, state)) if ply < _OPENING_PLIES else None, 0
            if not move:
                move, value = self._judge.best_move(state, depth, _SHALLOW_NODES, noise)
            state = game.play(state, move)
            values.append(value)

    def _solve(self, start: Any, nodes: int) -> Found | None:
        """The only good move and the best defence in turn, until the point is made."""
        game, judge, recipe = self.game, self._judge, self._recipe
        first = judge.only_move(start, nodes)
        if not first:
            return None
        line, state, last_choice = [first.move], game.play(start, first.move), 1
        while not game.outcome(state):
            is_plain = first.goal == "win" and judge.loses_within(state, recipe.plain_plies, nodes)
            if is_plain and recipe.ends_when_plain:
                break
            defence = _only(_moves(game, state)) or judge.defence(state, nodes)
            after = game.play(state, defence)
            if first.goal == "material" and self._has_won_material(start, state, after):
                break
            move = None if game.outcome(after) else self._next_move(after, first.goal, nodes)
            if not move:
                if is_plain or recipe.ends_at_a_choice or (first.goal == "draw" and last_choice > 1):
                    break
                return None
            line += defence, move
            if len(line) > LONGEST_SOLUTION:
                return None
            state = game.play(after, move)
            last_choice = len(line) if len(_moves(game, after)) > 1 else last_choice
        return self._finished(Found(start, tuple(line), first.goal), last_choice)

    def _next_move(self, state: Any, goal: str, nodes: int) -> str | None:
        if forced := _only(_moves(self.game, state)):
            return forced
        found = self._judge.only_move(state, nodes)
        return found.move if found and found.goal == goal else None

    def _has_won_material(self, start: Any, state: Any, defended: Any) -> bool:
        """The solver is ahead both before and after the defence, and has nothing more to take."""
        game, seat = self.game, start.mover
        is_ahead = min(_lead(game, state, seat), _lead(game, defended, seat)) > 0
        return is_ahead and not any("x" in move for move in _moves(self.game, defended))

    def _finished(self, found: Found, last_choice: int) -> Found:
        """Forced moves at the end are kept only if they take material or end the game."""
        outcome = self.game.outcome(reduce(self.game.play, found.solution, found.state))
        if found.goal == "material":
            return found._replace(goal="win") if outcome else found
        return found if outcome else found._replace(solution=found.solution[:last_choice])

    def _grade(self, found: Found) -> int:
        choices = list(choices_in(self.game, found.state, found.solution))
        for grade, depth in enumerate(GRADE_DEPTHS):
            if all(self._judge.best_move(state, depth, 300_000)[0] == move for state, move in choices):
                return grade
        return len(GRADE_DEPTHS)


def choices_in(game: Game, state: Any, solution: tuple[str, ...]) -> Iterator[tuple[Any, str]]:
    """Each position in which the solver has several moves, and the right one."""
    for ply, move in enumerate(solution):
        if ply % 2 == 0 and not _only(_moves(game, state)):
            yield state, move
        state = game.play(state, move)


def _moves(game: Game, state: Any) -> list[str]:
    return list(game.moves(state, state.mover))


def _only(moves: list[str]) -> str | None:
    return moves[0] if len(moves) == 1 else None


def _lead(game: Game, state: Any, seat: int) -> int:
    scores = game.scores(state)
    return scores[game.seats[seat]] - scores[game.seats[1 - seat]]
