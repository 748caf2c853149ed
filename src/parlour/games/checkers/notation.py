"""Moves as text: `11-15`, and `22x15x8` with every landing square."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from parlour.core.bits import Bits
from parlour.core.errors import IllegalMoveError, UnreadableMoveError, quote
from parlour.core.grid import Cell
from parlour.core.language import _
from parlour.games.checkers.movement import Capture, Movement, Route
from parlour.games.checkers.position import Position
from parlour.games.checkers.squares import Squares

_LONGEST_MOVE = 500
_MOST_CHOICES_NAMED = 4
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
    squares = movement.squares
    typed = _read_route(squares, text)
    require_own_piece(squares, position, typed[0])
    for cell in typed[1:]:
        _require_dark(squares, cell)
    if captures := movement.captures(position):
        return write_capture(squares, _read_capture(movement, position, typed, captures).route)
    if typed in movement.steps(position):
        return write_step(squares, typed)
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


def _read_route(squares: Squares, text: str) -> Route:
    names = re.split(r"[-x×:]", text) if len(text) <= _LONGEST_MOVE else []
    if len(names) < 2 or not all(re.fullmatch(r"\s*[a-z]?[0-9]+\s*", name) for name in names):
        message = _("{text} is not a move: write its squares, such as 11-15 or 22x15x8")
        raise UnreadableMoveError(message.format(text=quote(text)))
    return tuple(squares.find(name) for name in names)


def _read_capture(movement: Movement, position: Position, typed: Route, captures: list[Capture]) -> Capture:
    squares, start = movement.squares, typed[0]
    own = [capture for capture in captures if capture.route[0] == start]
    for capture in own:
        if capture.route == typed:  # the usual case, which needs no search for other routes
            return capture
    routes = {route: capture for capture in own for route in movement.routes(position, capture)}
    if typed in routes:
        return routes[typed]
    fitting = sorted({capture for route, capture in routes.items() if _shortens(typed, route)})
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        message = _("More than one capture fits: choose {moves}")
        choices = [capture.route for capture in fitting]
        first_landings = sorted({route[1] for route in choices})
        error = AmbiguousCaptureError(message.format(moves=_choices(squares, choices)), first_landings)
        error.moves = [write_capture(squares, route) for route in choices]
        raise error
    if begun := [route for route in routes if route[: len(typed)] == typed]:
        message = _("You must capture all the way: {moves}")
        next_landings = sorted({route[len(typed)] for route in begun})
        raise IllegalMoveError(message.format(moves=_choices(squares, begun)), next_landings)
    has_lesser = not set(movement.captures_from(position, start)) <= set(own)
    raise must_capture(squares, captures, most=has_lesser and typed not in movement.steps(position))


def _shortens(typed: Route, route: Route) -> bool:
    """Whether `typed` is `route` with some of the landings on the way left out."""
    landings = iter(route[1:-1])
    return typed[-1] == route[-1] and all(cell in landings for cell in typed[1:-1])


def _choices(squares: Squares, routes: Iterable[Route]) -> str:
    moves = [write_capture(squares, route) for route in routes]
    if len(moves) > _MOST_CHOICES_NAMED:
        moves[_MOST_CHOICES_NAMED:] = ["…"]
    return _(" or ").join(moves)
