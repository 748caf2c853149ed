"""Moves as text: `11-15`, and `22x15x8` with every landing square."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, islice, pairwise
from typing import NamedTuple

from parlour.core.bits import Bits
from parlour.core.errors import IllegalMoveError, UnreadableMoveError, quote
from parlour.core.grid import Cell
from parlour.core.language import _
from parlour.games.checkers.captures import Capture, CaptureGraph, Route
from parlour.games.checkers.movement import Movement
from parlour.games.checkers.position import Position
from parlour.games.checkers.squares import Squares

_LONGEST_MOVE = 500
_MOST_CHOICES_NAMED = 4
_MOST_ROUTES = 500
# The search writes and plays the same few moves over and over.
_REMEMBERED = 4096


class AmbiguousCaptureError(IllegalMoveError):
    """A shortened capture fits each of `moves`."""

    moves: Sequence[str] = ()


class Trace(NamedTuple):
    """Where a move goes. It captures the enemy pieces among the cells that it `crosses`."""

    route: Route
    crosses: Bits


@lru_cache(_REMEMBERED)
def write_step(squares: Squares, route: Route) -> str:
    return "-".join(map(squares.name, route))


@lru_cache(_REMEMBERED)
def write_capture(squares: Squares, route: Route) -> str:
    return "x".join(map(squares.name, route))


@lru_cache(_REMEMBERED)
def trace(squares: Squares, move: str) -> Trace:
    """`move` must be written in full, and be legal somewhere."""
    route = _read_route(squares, move)
    crosses = 0
    for start, landing in pairwise(route):
        crosses |= squares.between(start, landing)
    return Trace(route, crosses)


def read(movement: Movement, position: Position, text: str) -> str:
    """The legal move that `text` means. The squares decide, as real records mix up `x` and `-`."""
    squares, captures = movement.squares, movement.captures(position)
    typed = _read_route(squares, text)
    if not captures and text in movement.steps(position, position.mine & 1 << typed[0]):
        return text
    require_own_piece(squares, position, typed[0])
    for cell in typed[1:]:
        _require_dark(squares, cell)
    if captures:
        return write_capture(squares, _read_capture(movement, position, typed, captures).route)
    if (step := write_step(squares, typed)) in movement.steps(position, 1 << typed[0]):
        return step
    start, end = squares.name(typed[0]), squares.name(typed[-1])
    if len(typed) > 2:
        raise IllegalMoveError(
            _("The piece on {square} has nothing to capture").format(square=start), typed[:1]
        )
    if (position.mine | position.theirs) >> typed[-1] & 1:
        raise IllegalMoveError(_("Square {square} is already taken").format(square=end), typed[-1:])
    if not position.kings >> typed[0] & 1 and squares.distance(*typed) == 1:
        raise IllegalMoveError(_("Only a king may step backwards"), typed[:1])
    raise IllegalMoveError(_("The piece on {start} cannot move to {end}").format(start=start, end=end), typed)


def offered_routes(graph: CaptureGraph, captures: Sequence[Capture]) -> list[tuple[Route, Capture]]:
    """The routes of those `captures` that are in `graph`. If there are too many, each gets an equal share."""
    captures = [capture for capture in captures if capture.stage in graph]
    every_route = chain.from_iterable(graph.routes(capture.stage) for capture in captures)
    are_too_many = any(islice(every_route, _MOST_ROUTES, None))
    share = max(1, _MOST_ROUTES // len(captures)) if are_too_many else None
    return [
        (route, capture)
        for capture in captures
        for route in sorted(islice(graph.routes(capture.stage), share))
    ]


def require_own_piece(squares: Squares, position: Position, cell: Cell) -> None:
    _require_dark(squares, cell)
    if position.theirs >> cell & 1:
        message = _("The piece on {square} is not yours")
        raise IllegalMoveError(message.format(square=squares.name(cell)), [cell])
    if not position.mine >> cell & 1:
        raise IllegalMoveError(_("You have no piece on {square}").format(square=squares.name(cell)), [cell])


def must_capture(squares: Squares, captures: Sequence[Capture], *, most: bool) -> IllegalMoveError:
    """The refusal of any other move, which shows the pieces that can capture."""
    message = _("You must capture the most pieces: {moves}") if most else _("You must capture: {moves}")
    starts = sorted({capture.route[0] for capture in captures})
    return IllegalMoveError(message.format(moves=_choices(squares, (c.route for c in captures))), starts)


def _require_dark(squares: Squares, cell: Cell) -> None:
    if not squares.dark >> cell & 1:
        raise IllegalMoveError(_("Pieces stay on the dark squares"), [cell])


@lru_cache(_REMEMBERED)
def _read_route(squares: Squares, text: str) -> Route:
    names = re.split(r"[-x×:]", text) if len(text) <= _LONGEST_MOVE else []
    if len(names) < 2 or not all(re.fullmatch(r"\s*[a-z]?[0-9]+\s*", name) for name in names):
        message = _("{text} is not a move: write its squares, such as 11-15 or 22x15x8")
        raise UnreadableMoveError(message.format(text=quote(text)))
    return tuple(squares.find(name) for name in names)


def _read_capture(
    movement: Movement, position: Position, typed: Route, captures: Sequence[Capture]
) -> Capture:
    squares, start = movement.squares, typed[0]
    for capture in captures:
        if capture.route == typed:  # the usual case, which needs no search for other routes
            return capture
    own = [capture for capture in captures if capture.route[0] == start]
    graph = movement.capture_graph(position, start)
    onward = graph.after(typed[1:])
    begun = offered_routes(onward, own) if onward else []
    if begun and begun[0][0] == typed:
        return begun[0][1]
    stages = graph.stages_by_way_of(typed[1:-1])
    fitting = sorted(capture for capture in own if capture.route[-1] == typed[-1] and capture.stage in stages)
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        message = _("More than one capture fits: choose {moves}")
        choices = [capture.route for capture in fitting]
        first_landings = sorted({route[1] for route in choices})
        error = AmbiguousCaptureError(message.format(moves=_choices(squares, choices)), first_landings)
        error.moves = [write_capture(squares, route) for route in choices]
        raise error
    if routes := [route for route, _capture in begun]:
        message = _("You must capture all the way: {moves}")
        next_landings = sorted({route[len(typed)] for route in routes})
        raise IllegalMoveError(message.format(moves=_choices(squares, routes)), next_landings)
    has_lesser = len(graph.finished) > len(own)
    is_step = write_step(squares, typed) in movement.steps(position, 1 << start)
    raise must_capture(squares, captures, most=has_lesser and not is_step)


def _choices(squares: Squares, routes: Iterable[Route]) -> str:
    moves = [write_capture(squares, route) for route in islice(routes, _MOST_CHOICES_NAMED + 1)]
    if len(moves) > _MOST_CHOICES_NAMED:
        moves[_MOST_CHOICES_NAMED:] = ["…"]
    return _(" or ").join(moves)
