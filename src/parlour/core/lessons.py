"""Lessons as data: positions, sentences, moves to find, and what a search must confirm about them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from parlour.core.game import Game
from parlour.core.grid import Cell
from parlour.core.match import Match
from parlour.core.options import Value

#: What a move is worth to the learner, by name or as a function of the match before it and the move.
Measure: TypeAlias = (
    Literal["any", "gain", "replies", "result", "exact", "estimate"] | Callable[[Match, str], float]
)


class Claim(Struct, frozen=True):
    """A set of moves: those that measure from `least` to `most`, or without bounds those that measure most.

    any: 0 for every move.
    gain: how the learner's lead in the scores, or in holding `cells`, changes in `depth` plies of best play.
    replies: how many moves the opponent then has. A forced one, such as a pass, does not count.
    result: 1 for a forced win, -1 for a forced loss, else 0; within `depth` plies, if that is given.
    exact: the game's exact value after best play to the end.
    estimate: the computer's value, looking `depth` plies ahead.

    A depth counts the learner's move itself.
    """

    measure: Measure
    depth: int = 0
    least: float | None = None
    most: float | None = None
    cells: tuple[str, ...] = ()
    #: Without bounds: a move that is less than this below the best one is in the set too.
    margin: float = 0


class Mistake(Struct, frozen=True):
    """The answer to some wrong tries."""

    text: str
    #: None stands for every legal move that is not right and that no earlier mistake names.
    moves: tuple[str, ...] | None = None
    #: What `text` asserts: the set has each of the moves.
    claim: Claim | None = None
    #: The moves that then show what is wrong, beginning with the opponent's.
    reply: tuple[str, ...] = ()


class LessonStep(Struct, frozen=True, kw_only=True):
    """One move to find."""

    #: None goes on from the board that the last step left, or in a first step from the game's start.
    position: str | None = None
    #: What to do, in a short sentence or two.
    text: str
    #: Cells to draw the eye to, by name or by number.
    point_at: tuple[str | Cell, ...] = ()
    right: tuple[str, ...]
    #: Each of these sets is exactly the right moves.
    claims: tuple[Claim, ...]
    #: Says why the move is right.
    praise: str
    #: The opponent's moves after a right one. Where seats move at once, its move in the same round.
    reply: tuple[str, ...] = ()
    #: Between them, these answer every other legal move.
    mistakes: Sequence[Mistake] = ()


class Lesson(Struct, frozen=True):
    """A few steps that teach one thing."""

    #: Progress is stored under it, so it never changes.
    id: str
    title: str
    steps: Sequence[LessonStep]
    preset: str | None = None
    options: Mapping[str, Value] = {}
    #: Settles all chance.
    seed: int = 0
    #: The rules with these options. Parlour fills this in when it loads the lesson.
    game: Game | None = None
