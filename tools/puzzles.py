"""Mine a game's puzzles, check them again more deeply, and write them to its folder.

`mine` and `check` keep journals, and go on from them. `write` takes only what `check` has passed.
"""

import argparse
import json
from collections import Counter
from itertools import count, islice
from math import inf
from pathlib import Path
from statistics import median
from time import process_time
from typing import Any

import numpy as np

from parlour.core.game import Game
from parlour.core.match import Match
from parlour.core.registry import find_game
from parlour.learning.puzzles import file_of, id_of
from parlour.learning.rating import level_rating
from parlour.search.computer import Computer
from parlour.search.levels import STRONGEST
from tools.level_ratings import NO_HURRY, performance
from tools.puzzle_miner import RECIPES, Found, Miner, choices_in

#: How often each level tries a puzzle. Once a level never fails, those above it are not asked.
TRIES = {1: 8, 2: 5, 3: 4, 4: 4, 5: 3, 6: 2, 7: 1}
#: The largest shares of a collection that are draws, and that are easy and over after one move.
MOST_DRAWS, MOST_SINGLE_MOVES = 0.18, 0.2
#: The second pass has so many times the nodes of the first.
SECOND_PASS = 8


def shapes(game: Game, state: Any, solution: tuple[str, ...]) -> set[bytes]:
    """For each choice in a solution, a key that turning or mirroring the board or swapping sides keeps."""
    keys = set()
    for each, _move in choices_in(game, state, solution):
        cells = np.frombuffer(game.cells(each), np.uint8).reshape(game.grid.height, game.grid.width)
        cells = np.where(cells, (cells - 1 ^ each.mover) + 1, cells)
        keys.add(min(np.rot90(side, turns).tobytes() for side in (cells, cells.T) for turns in range(4)))
    return keys


def solved_by_levels(game: Game, found: Found) -> list[int]:
    """How many of its tries each level gets every move right in."""
    choices = choices_in(game, found.state, found.solution)
    steps = [(Match(game, 0, game.write_position(state)), move) for state, move in choices]
    seeds, solved = count(int.from_bytes(id_of(game, "", steps[0][0].position)[-6:].encode())), []
    for level, tries in TRIES.items():
        solves = (
            all(Computer(level, NO_HURRY, seed=next(seeds)).choose(match) == move for match, move in steps)
            for _try in range(tries)
        )
        solved.append(sum(solves))
        if solved[-1] == tries:
            break
    return solved


class Quota:
    """Keeps a collection varied: no position twice, and only so many that are easy, drawn or short."""

    def __init__(self, game: Game, size: int) -> None:
        self._game, self._shapes, self._counts = game, set(), Counter()
        shares = dict(enumerate(RECIPES[game.id].shares)) | {"draw": MOST_DRAWS, "single": MOST_SINGLE_MOVES}
        self._most = {kind: share * size for kind, share in shares.items()}

    def wants(self, found: Found, grade: int) -> bool:
        has_room = all(self._counts[kind] < self._most[kind] for kind in self._kinds(found, grade))
        return has_room and not self._shapes & self._keys(found)

    def add(self, found: Found, grade: int) -> None:
        self._counts.update(self._kinds(found, grade))
        self._shapes |= self._keys(found)

    def _keys(self, found: Found) -> set[object]:
        """A shot is the same puzzle whatever the idle pieces do."""
        shot = {found.solution} if any("x" in move for move in found.solution) else set()
        return shot | shapes(self._game, found.state, found.solution)

    def _kinds(self, found: Found, grade: int) -> set[int | str]:
        kinds = {
            found.goal,
            "single" if len(found.solution) == 1 and grade < 2 else "",
            *range(grade, len(self._most)),
        }
        return kinds & self._most.keys()


def mine(game: Game, journal: Path, size: int, seconds: float) -> None:
    miner, quota, records = Miner(game), Quota(game, size), read(journal)
    for record in records:
        quota.add(found_in(game, record), record["grade"])
    total, deadline = len(records), process_time() + seconds
    for seed in count(records[-1]["seed"] + 1 if records else 0):
        if total >= size or process_time() > deadline:
            break
        for found, grade in islice(miner.puzzles(seed, quota.wants), RECIPES[game.id].most_from_a_game):
            quota.add(found, grade)
            record = {"seed": seed, "grade": grade, "goal": found.goal, "solution": found.solution}
            record |= {"position": game.write_position(found.state), "solved": solved_by_levels(game, found)}
            append(journal, record)
            total += 1
    print(f"{total} puzzles from {seed} games; by grade", Counter(each["grade"] for each in read(journal)))


def found_in(game: Game, record: dict[str, Any]) -> Found:
    return Found(game.read_position(record["position"]), tuple(record["solution"]), record["goal"])


def read(journal: Path) -> list[dict[str, Any]]:
    return list(map(json.loads, journal.read_text().splitlines())) if journal.exists() else []


def append(journal: Path, record: dict[str, Any]) -> None:
    with journal.open("a") as file:
        print(json.dumps(record), file=file)


def check(game: Game, puzzles: Path, verdicts: Path, seconds: float) -> None:
    """Judge each choice of each solution again, with new tables and far more nodes."""
    recipe, done = RECIPES[game.id], {record["position"] for record in read(verdicts)}
    judge, deadline = recipe.judge(game), process_time() + seconds
    for record in read(puzzles):
        if record["position"] not in done and process_time() < deadline:
            found, depths = found_in(game, record), []
            for state, move in choices_in(game, found.state, found.solution):
                only = judge.only_move(state, SECOND_PASS * recipe.nodes[-1])
                if not only or only.move != move or (only.goal == "draw") != (found.goal == "draw"):
                    depths = None
                    break
                depths.append(only.depth)
            append(verdicts, {"position": record["position"], "depths": depths})
    passed = [record["depths"] for record in read(verdicts) if record["depths"]]
    depths = sorted(depth for each in passed for depth in each)
    print(f"{len(passed)} of {len(read(verdicts))} pass; depth at least {depths[0]}, median {median(depths)}")


def rating_of(game: Game, solved: list[int]) -> int:
    """Each try is a game between a level and the puzzle. So is the deep search's success, and one failure."""
    tries = [(level, TRIES[level], TRIES[level] - times) for level, times in enumerate(solved, 1)]
    tries += [(STRONGEST, 1, 0), (1, 1, 1)]
    return round(performance([(level_rating(game, level), *result) for level, *result in tries]))


def write(game: Game, preset: str, puzzles: Path, verdicts: Path) -> None:
    passed = {record["position"] for record in read(verdicts) if record["depths"]}
    rows = sorted(
        (rating_of(game, record["solved"]), record["goal"], record["position"], " ".join(record["solution"]))
        for record in read(puzzles)
        if record["position"] in passed
    )
    file_of(game, preset).write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))
    print(f"Wrote {len(rows)} puzzles")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=("mine", "check", "write"))
    parser.add_argument("game", choices=RECIPES)
    parser.add_argument("preset")
    parser.add_argument("--journals", type=Path, default=Path("build/puzzles"))
    parser.add_argument("--count", type=int, default=560, help="how many to mine")
    parser.add_argument("--seconds", type=float, default=inf, help="stop after so much CPU time")
    arguments = parser.parse_args()
    game = find_game(arguments.game).with_options(arguments.preset)
    arguments.journals.mkdir(parents=True, exist_ok=True)
    puzzles = arguments.journals / f"{game.id}-{arguments.preset}.jsonl"
    verdicts = puzzles.with_suffix(".checked.jsonl")
    if arguments.step == "mine":
        mine(game, puzzles, arguments.count, arguments.seconds)
    elif arguments.step == "check":
        check(game, puzzles, verdicts, arguments.seconds)
    else:
        write(game, arguments.preset, puzzles, verdicts)


if __name__ == "__main__":
    main()
