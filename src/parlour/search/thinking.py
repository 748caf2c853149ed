"""From a view to a stream of answers: picks the search that suits the game and the level."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from msgspec.structs import replace

from parlour.core.dice import Dice
from parlour.core.errors import IllegalMoveError
from parlour.core.language import _
from parlour.core.view import View
from parlour.search.analysis import WIN, Analysis, Stream, worth
from parlour.search.budget import Budget, Limits
from parlour.search.compiled import CompiledSearch
from parlour.search.levels import STRONGEST, overlook
from parlour.search.plain import plain_search
from parlour.search.solo import ChanceError, beam_search, sample
from parlour.search.tree import Root, candidates

#: Gives the compiled search for a `Game._kernel`, or None to make do with a plain one.
Loader: TypeAlias = Callable[[str], CompiledSearch | None]


def load_kernel(kernel: str) -> CompiledSearch:
    from parlour.search.compiled.engine import load_any  # Numba takes long to import

    return load_any(kernel)


def stream(view: View, limits: Limits, budget: Budget | None = None, load: Loader = load_kernel) -> Stream:
    """Search for the view's seat, while the next answer is awaited. Another thread can stop `budget`."""
    game, level, budget = view.game, limits.level, budget or Budget()
    if view.seat is None or view.seat not in view.to_move:
        raise IllegalMoveError(_("The game is over") if view.outcome else _("That seat is not to move"))
    # Keyed unlike a match's dice, so that a computer with the match's own seed foresees nothing.
    random = Random(f"{limits.seed} {view.seat} {len(view.moves)}")
    if own := game.choose(view.state, view.seat, level.number, Dice(random.getrandbits(64))):
        return iter([[Analysis(own, line=(own,))]])
    moves, are_all = candidates(game, view.state, view.seat)
    random.shuffle(moves)
    if len(game.to_move(view.state)) > 1 or (len(moves) == 1 and not limits.wants_value):
        return iter([[Analysis(move, line=(move,)) for move in moves[: limits.lines]]])
    root = overlook(Root(game, view.state, view.seat, tuple(moves), are_all), level, random)
    answers = _search(root, limits, budget, load, random)
    if not (limits.uses_book and level.number == STRONGEST and (entry := game._book_move(view.state))):
        return answers
    move, result = entry
    booked = Analysis(move, worth(result), exact=result == 0, line=(move,))
    if limits.lines == 1 and (booked.exact or not limits.wants_value):
        return iter([[booked]])
    return (_with_book(booked, lines) for lines in answers)


def _search(root: Root, limits: Limits, budget: Budget, load: Loader, random: Random) -> Stream:
    level, kernel = limits.level, root.game._kernel
    compiled = load(kernel) if kernel and level.kernel_nodes != 0 else None
    budget.limit(limits.seconds, level.kernel_nodes if compiled else level.nodes)  # loading is not counted
    if compiled:
        # Threads race, and the levels below the strongest must give the same move every time.
        threads = limits.threads if level.number == STRONGEST else 1
        yield from compiled.search(root, replace(limits, threads=threads), budget, random)
    elif len(root.game.seats) > 1:
        yield from plain_search(root, limits, budget, random)
    else:
        try:
            yield from beam_search(root, budget, limits.lines)
        except ChanceError:
            yield from sample(root, budget, limits.lines, random.getrandbits(64))
        else:
            # In a puzzle an overlooked move can be made later, so an oversight is a move without thought.
            if random.random() < level.oversight:
                yield [Analysis(root.moves[0], line=root.moves[:1])]


def _with_book(booked: Analysis, lines: list[Analysis]) -> list[Analysis]:
    """Until the search has a proof of its own, the book's move leads, and no other can be worth more."""
    if lines[0].exact or lines[0].value > WIN:
        return lines
    others = [each for each in lines if each.move != booked.move][: len(lines) - 1]
    capped = (each if each.exact else replace(each, value=min(each.value, booked.value)) for each in others)
    return [replace(booked, depth=lines[0].depth, nodes=lines[0].nodes), *capped]
