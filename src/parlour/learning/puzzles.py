"""Puzzles: positions with exactly one good move at each step. Which to offer, today and next.

A game keeps those of a preset beside its rules, in `puzzles-PRESET.txt`. Each line is one puzzle: its
rating, goal, position and solution, with tabs between them.
"""

import inspect
from collections.abc import Collection, Mapping, Sequence
from datetime import date
from functools import cache
from hashlib import sha256
from heapq import nsmallest
from pathlib import Path
from random import Random
from typing import Literal, TypeAlias

from msgspec import Struct, ValidationError, convert

from parlour.core.errors import FileError, OptionError
from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.match import Match
from parlour.core.options import Value
from parlour.core.registry import catalogue, find_game

Goal: TypeAlias = Literal["win", "draw", "material"]

#: The next puzzle is one of so many that are nearest to the player's rating, less `_EASIER`.
_NEAREST = 12
#: A player solves two in three of the puzzles that are rated so much lower.
_EASIER = 120


class Puzzle(Struct, frozen=True):
    """A position, and the only way to reach a goal from it."""

    #: Made from the game, its preset and the position alone, so it stays the same in every release.
    id: str
    game: str
    options: Mapping[str, Value]
    position: str
    #: Both sides' moves in turn, passes included. The solver makes the first and the last.
    solution: tuple[str, ...]
    rating: int
    goal: Goal

    def __hash__(self) -> int:
        return hash(self.id)

    def match(self) -> Match:
        """A new match at the puzzle's position."""
        return Match(find_game(self.game).with_options(None, **self.options), 0, self.position)

    @property
    def sentence(self) -> str:
        """The goal, as the solver is told it."""
        sentences = {
            "win": _("{side} to play and win."),
            "draw": _("{side} to play and hold the draw."),
            "material": _("{side} to play and win material."),
        }
        match = self.match()
        return sentences[self.goal].format(side=match.game.seats[match.mover()])


def has_puzzles(game: Game) -> bool:
    """Whether there are any for the game's rules and board. No file is read."""
    return _preset_of(game) is not None


def puzzles_of(game: Game) -> Sequence[Puzzle]:
    """Those for the game's rules and board, the easiest first."""
    return _read(game.with_options(preset), preset) if (preset := _preset_of(game)) else ()


def variants_with_puzzles(game: Game) -> Mapping[str, Game]:
    """The game with each preset that has puzzles, by the preset's name."""
    return {preset: game.with_options(preset) for preset in game.presets if file_of(game, preset).is_file()}


def daily_puzzle(day: date) -> Puzzle:
    """The same for everyone: the built-in games take turns, with puzzles that are neither easy nor hard."""
    built_in = (game for game in catalogue().values() if type(game).__module__.startswith("parlour."))
    variants = [variant for game in built_in for variant in variants_with_puzzles(game).values()]
    rounds, turn = divmod(day.toordinal(), len(variants))
    puzzles = puzzles_of(variants[turn])
    moderate = sorted(puzzles[len(puzzles) // 4 : len(puzzles) * 2 // 3], key=lambda puzzle: puzzle.id)
    return moderate[rounds % len(moderate)]


def next_puzzle(game: Game, rating: float, seen: Collection[str], random: Random) -> Puzzle:
    """One that a player of this rating is likely to solve, and whose id is not in `seen` while any is new."""
    puzzles, seen = puzzles_of(game), set(seen)
    if not puzzles:
        raise OptionError(_("{game} has no puzzles with these options").format(game=game.name))
    fresh = [puzzle for puzzle in puzzles if puzzle.id not in seen] or list(puzzles)
    random.shuffle(fresh)  # many have the same rating
    return random.choice(nsmallest(_NEAREST, fresh, key=lambda puzzle: abs(puzzle.rating + _EASIER - rating)))


def streak(days_solved: Collection[date], today: date) -> int:
    """The days in a row, up to today. Until today's puzzle is solved, up to yesterday.

    >>> streak([date(2026, 2, 28), date(2026, 3, 1)], today=date(2026, 3, 2))
    2
    """
    days = {day.toordinal() for day in days_solved}
    last = day = today.toordinal() - (today.toordinal() not in days)
    while day in days:
        day -= 1
    return last - day


def file_of(game: Game, preset: str) -> Path:
    return Path(inspect.getfile(type(game))).with_name(f"puzzles-{preset}.txt")


def id_of(game: Game, preset: str, position: str) -> str:
    return f"{game.id}-{sha256(f'{preset} {position}'.encode()).hexdigest()[:10]}"


def _preset_of(game: Game) -> str | None:
    variants = variants_with_puzzles(game).items()
    return next((preset for preset, each in variants if each._rule_options == game._rule_options), None)


@cache
def _read(game: Game, preset: str) -> tuple[Puzzle, ...]:
    file, puzzles = file_of(game, preset), []
    for number, line in enumerate(file.read_text("utf-8").splitlines(), 1):
        try:
            rating, goal, position, solution = line.split("\t")
            name, moves = id_of(game, preset, position), tuple(solution.split())
            puzzles.append(
                Puzzle(name, game.id, game.options, position, moves, int(rating), convert(goal, Goal))
            )
        except (ValueError, ValidationError):
            message = _("Line {number} of {path} is not a rating, a goal, a position and a solution")
            raise FileError(message.format(number=number, path=file)) from None
    return tuple(sorted(puzzles, key=lambda puzzle: puzzle.rating))
