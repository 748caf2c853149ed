"""From a view to a move: picks the search that suits the game, and makes a level's mistakes."""

from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from parlour.core.dice import Dice
from parlour.core.errors import IllegalMoveError
from parlour.core.language import _
from parlour.core.view import View
from parlour.search.analysis import Analysis
from parlour.search.beam import Beam, ChanceError
from parlour.search.budget import Budget, Stop
from parlour.search.deepening import deepen
from parlour.search.levels import STRONGEST, Level
from parlour.search.mistakes import misjudge, overlook
from parlour.search.plain import PlainSearch
from parlour.search.sampling import sample
from parlour.search.solo import SoloSearch
from parlour.search.tree import Root, candidates
from parlour.search.values import worth

if TYPE_CHECKING:
    from parlour.search.compiled.engine import Engine

#: Gives the compiled search for a kernel's name, or None to make do with the plain one.
EngineSource: TypeAlias = Callable[[str], "Engine | SoloSearch | None"]


class Question(Struct, frozen=True):
    """What should the seat of this view play?"""

    view: View
    level: Level
    seed: int
    #: None is no limit.
    seconds: float | None
    threads: int = 1
    #: Search even if there is only one move.
    wants_value: bool = False
    uses_book: bool = True


def wait_for_engine(kernel: str) -> "Engine | SoloSearch":
    from parlour.search.compiled.engine import load_any  # Numba takes long to import

    return load_any(kernel)


def answer(question: Question, engines: EngineSource = wait_for_engine, stop: Stop | None = None) -> Analysis:
    """Search until a limit is reached or `stop` is set. The clock starts once the engine is there."""
    view, level = question.view, question.level
    if view.seat is None or view.seat not in view.to_move:
        raise IllegalMoveError(_("The game is over") if view.outcome else _("That seat is not to move"))
    # Keyed unlike a match's dice, so that a computer with the match's own seed foresees nothing.
    random = Random(f"{question.seed} {view.seat} {len(view.moves)}")
    if own := view.game.choose(view.state, view.seat, level.number, Dice(random.getrandbits(64))):
        return Analysis(own, line=(own,))
    moves, are_all = candidates(view.game, view.state, view.seat)
    random.shuffle(moves)
    if len(view.game.to_move(view.state)) > 1 or (len(moves) == 1 and not question.wants_value):
        return Analysis(moves[0], line=(moves[0],))
    root = overlook(Root(view.game, view.state, view.seat, tuple(moves), are_all), level, random)
    if len(view.game.seats) == 1:
        return _play_alone(root, question, engines, stop, random)
    booked = _from_book(root) if question.uses_book and level.number == STRONGEST else None
    if booked and not question.wants_value:
        return booked
    found = _play_against(root, question, engines, stop, random)
    return replace(booked, nodes=found.nodes) if booked and not found.exact else found


def _from_book(root: Root) -> Analysis | None:
    if entry := root.game._book_move(root.state):
        move, result = entry
        return Analysis(move, worth(result), exact=result == 0, line=(move,))
    return None


def _play_alone(
    root: Root, question: Question, engines: EngineSource, stop: Stop | None, random: Random
) -> Analysis:
    level, kernel = question.level, root.game._kernel
    if kernel and level.kernel_nodes != 0 and isinstance(solo_search := engines(kernel), SoloSearch):
        threads = question.threads if level.kernel_nodes is None else 1
        return solo_search.search(
            root, level, Budget(question.seconds, level.kernel_nodes, stop), threads, random
        )
    budget = Budget(question.seconds, level.nodes, stop)
    try:
        found = Beam(root, budget).search()
    except ChanceError:
        return sample(root, budget, random.getrandbits(64))
    # In a puzzle an overlooked move can be made later, so an oversight must be a move without thought.
    return Analysis(root.moves[0], line=root.moves[:1]) if random.random() < level.oversight else found


def _play_against(
    root: Root, question: Question, engines: EngineSource, stop: Stop | None, random: Random
) -> Analysis:
    level, kernel = question.level, root.game._kernel
    biases = misjudge(root, level, random)
    if kernel and level.kernel_nodes != 0 and (engine := engines(kernel)):
        assert not isinstance(engine, SoloSearch)
        budget = Budget(question.seconds, level.kernel_nodes, stop)
        if level.kernel_nodes is None:
            return engine.master(root, level.depth, budget, question.threads)
        # Threads race, and a level that counts nodes promises the same move every time.
        return engine.deepen(root, biases, level.depth, budget, threads=1)
    budget = Budget(question.seconds, level.nodes, stop)
    return deepen(PlainSearch(root, budget, Dice(random.getrandbits(64))), biases, level.depth)
