"""How pieces step and capture.

Shifting a set of cells by one less or one more than the board's width moves it along a diagonal.
Whatever wraps round the side lands on a light square, where it meets neither a piece nor an empty square.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from parlour.core.bits import Bits, members
from parlour.core.grid import Cell
from parlour.games.checkers.position import Position
from parlour.games.checkers.squares import Squares
from parlour.games.checkers.variants import BLACK, Variant

#: Where a piece starts, and each square on which it lands.
Route: TypeAlias = tuple[Cell, ...]

_UP, _DOWN, _BOTH_WAYS = slice(0, 2), slice(2, 4), slice(0, 4)


class Capture(NamedTuple):
    route: Route
    taken: Bits


class Movement:
    """The moves of one variant on one board."""

    def __init__(self, squares: Squares, variant: Variant) -> None:
        self.squares = squares
        self.variant = variant
        self._strides = (squares.width - 1, squares.width + 1)
        self._forwards = [_DOWN if colour == BLACK else _UP for colour in variant.colours]
        #: For each seat, the row on which its men are crowned.
        self.far_row = [squares.home_rows(1, top=colour != BLACK) for colour in variant.colours]

    def can_move(self, position: Position) -> bool:
        empty = self._empty(position)
        up, down = self._facing(position)
        short, long = self._strides
        # A flying king that cannot step is hemmed in, so any capture that it has is from next door.
        return bool(
            (up >> short | up >> long | down << short | down << long) & empty or self._jumpers(position)
        )

    def steps(self, position: Position) -> list[Route]:
        """The moves that take nothing. They are legal only if there is no capture."""
        empty, rays = self._empty(position), self.squares.rays
        up, down = self._facing(position)
        short, long = self._strides
        free = up & (empty << short | empty << long) | down & (empty >> short | empty >> long)
        forwards, flying = self._forwards[position.mover], self.variant.flying_kings
        steps: list[Route] = []
        for start in members(free):
            is_king = position.kings >> start & 1
            for ray in rays[start] if is_king else rays[start][forwards]:
                for end in ray:
                    if not empty >> end & 1:
                        break
                    steps.append((start, end))
                    if not (is_king and flying):
                        break
        return steps

    def captures(self, position: Position) -> list[Capture]:
        """The legal captures, each by the route with the lowest numbers."""
        starts = self._jumpers(position)
        if self.variant.flying_kings:
            starts |= position.mine & position.kings
        if not starts:
            return []
        captures = [capture for start in members(starts) for capture in self.captures_from(position, start)]
        if self.variant.must_capture_most and len(captures) > 1:
            most = max(len(capture.route) for capture in captures)
            return [capture for capture in captures if len(capture.route) == most]
        return captures

    def captures_from(self, position: Position, start: Cell) -> Iterator[Capture]:
        """The captures that one piece can finish, whether or not they take the most."""
        # Routes that meet with the same pieces taken go on as one, which also merges them at the end.
        seen: set[tuple[Cell, Bits]] = set()
        unfinished = [Capture((start,), 0)]
        for capture in unfinished:
            longer = self._longer(position, capture)
            if capture.taken and not longer:
                yield capture
            for further in longer:
                if (meeting := (further.route[-1], further.taken)) not in seen:
                    seen.add(meeting)
                    unfinished.append(further)

    def routes(self, position: Position, capture: Capture) -> Iterator[Route]:
        """Every route that has the same start, end and captured pieces as `capture`."""
        unfinished = [Capture(capture.route[:1], 0)]
        for begun in unfinished:
            if begun.taken != capture.taken:
                unfinished += [on for on in self._longer(position, begun) if not on.taken & ~capture.taken]
            elif begun.route[-1] == capture.route[-1]:
                yield begun.route

    def _longer(self, position: Position, capture: Capture) -> list[Capture]:
        """`capture` with one more jump, in each way. Pieces that it has taken still stand in its way."""
        route, taken = capture
        is_king = position.kings >> route[0] & 1
        flies = is_king and self.variant.flying_kings
        ways = _BOTH_WAYS if is_king or self.variant.men_capture_backwards else self._forwards[position.mover]
        empty, prey = self._empty(position) | 1 << route[0], position.theirs ^ taken
        longer = []
        for ray in self.squares.rays[route[-1]][ways]:
            victim = 0
            for cell in ray if flies else ray[:2]:
                if not victim and prey >> cell & 1:
                    victim = 1 << cell
                elif not empty >> cell & 1:
                    break
                elif victim:
                    longer.append(Capture((*route, cell), taken | victim))
        return sorted(longer)

    def _empty(self, position: Position) -> Bits:
        return self.squares.dark ^ position.mine ^ position.theirs

    def _facing(self, position: Position) -> tuple[Bits, Bits]:
        """The mover's pieces that may go up the board, and those that may go down."""
        kings = position.mine & position.kings
        return (position.mine, kings) if self._forwards[position.mover] is _UP else (kings, position.mine)

    def _jumpers(self, position: Position) -> Bits:
        """The mover's pieces that can jump a neighbour."""
        mine, theirs, empty = position.mine, position.theirs, self._empty(position)
        up, down = (mine, mine) if self.variant.men_capture_backwards else self._facing(position)
        jumpers = 0
        for stride in self._strides:
            jumpers |= up & (theirs & empty << stride) << stride | down & (theirs & empty >> stride) >> stride
        return jumpers
