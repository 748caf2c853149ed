"""How pieces step and capture.

Shifting a set of cells by one less or one more than the board's width moves it along a diagonal.
Whatever wraps round the side lands on a light square, where it meets neither a piece nor an empty square.
"""

from collections.abc import Sequence
from functools import partial

from parlour.core.bits import Bits, members
from parlour.core.grid import Cell
from parlour.games.checkers.captures import (
    MOST_CAPTURES,
    MOST_STAGES,
    Capture,
    CaptureGraph,
    TooManyCapturesError,
)
from parlour.games.checkers.position import Position
from parlour.games.checkers.squares import Squares
from parlour.games.checkers.variants import BLACK, Variant

#: For each dark square, the cells that a piece there can reach along each of its diagonals.
_Rays = dict[Cell, list[tuple[Cell, ...]]]

_UP, _DOWN, _BOTH_WAYS = slice(0, 2), slice(2, 4), slice(0, 4)


class Movement:
    """The moves of one variant on one board."""

    def __init__(self, squares: Squares, variant: Variant) -> None:
        self.squares = squares
        self.variant = variant
        #: For each seat, the row on which its men are crowned.
        self.far_row = [squares.home_rows(1, top=colour != BLACK) for colour in variant.colours]
        self._strides = (squares.width - 1, squares.width + 1)
        self._goes_up = [colour != BLACK for colour in variant.colours]
        forwards = [_UP if goes_up else _DOWN for goes_up in self._goes_up]
        # By seat, and then for a man and for a king.
        self._steps = [[self._written(rays) for rays in self._rays(1, ways)] for ways in forwards]
        self._jump_rays = [
            self._rays(2, _BOTH_WAYS if variant.men_capture_backwards else ways) for ways in forwards
        ]
        self._last_asked: tuple[Position | None, Sequence[Capture]] = None, ()

    def _rays(self, reach: int, ways_of_a_man: slice) -> tuple[_Rays, _Rays]:
        rays, kings_reach = self.squares.rays, None if self.variant.flying_kings else reach
        men = {cell: [ray[:reach] for ray in rays[cell][ways_of_a_man]] for cell in rays}
        return men, {cell: [ray[:kings_reach] for ray in rays[cell]] for cell in rays}

    def _written(self, rays: _Rays) -> dict[Bits, list[list[tuple[Bits, str]]]]:
        """`rays` with each cell as a bit, and beside it the text of the step that goes there."""
        name = self.squares.name
        return {
            1 << start: [
                [(1 << end, f"{name(start)}-{name(end)}") for end in ray] for ray in rays[start] if ray
            ]
            for start in rays
        }

    def steppers(self, position: Position) -> Bits:
        """The mover's pieces that have an empty square to step to."""
        mine = position.mine
        empty, kings = self.squares.dark ^ mine ^ position.theirs, mine & position.kings
        up, down = (mine, kings) if self._goes_up[position.mover] else (kings, mine)
        short, long = self._strides
        return up & (empty << short | empty << long) | down & (empty >> short | empty >> long)

    def steps(self, position: Position, starts: Bits) -> list[str]:
        """The moves of these pieces that take nothing, as text. They are legal if there is no capture."""
        pieces, kings = position.mine | position.theirs, position.kings
        of_men, of_kings = self._steps[position.mover]
        moves = []
        while starts:
            starts ^= (start := starts & -starts)
            for ray in of_kings[start] if start & kings else of_men[start]:
                for end, move in ray:
                    if end & pieces:
                        break
                    moves.append(move)
        return moves

    def captures(self, position: Position) -> Sequence[Capture]:
        """The legal captures, each by the route with the lowest numbers. Raises `TooManyCapturesError`."""
        # The outcome, the list of moves and the move that is played all ask about the same position.
        asked, captures = self._last_asked
        if asked is not position:
            starts = self._jumpers(position)
            captures = self._legal_captures(position, starts) if starts else ()
            self._last_asked = position, captures
        return captures

    def captures_from(self, position: Position, start: Cell) -> list[Capture]:
        """The captures that one piece can finish, whether or not they take the most."""
        return self.capture_graph(position, start).finished

    def capture_graph(self, position: Position, start: Cell) -> CaptureGraph:
        rays = self._jump_rays[position.mover][position.kings >> start & 1]
        return CaptureGraph(
            Capture((start,), 0), partial(_jumps, rays, position.mine ^ 1 << start, position.theirs)
        )

    def _legal_captures(self, position: Position, starts: Bits) -> list[Capture]:
        captures: list[Capture] = []
        stages = 0
        for start in members(starts):
            graph = self.capture_graph(position, start)
            captures += graph.finished
            if (stages := stages + len(graph)) > MOST_STAGES:
                break
        if self.variant.must_capture_most and len(captures) > 1:
            most = max(len(capture.route) for capture in captures)
            captures = [capture for capture in captures if len(capture.route) == most]
        if stages > MOST_STAGES or len(captures) > MOST_CAPTURES:
            raise TooManyCapturesError.stating_the_limits()
        return captures

    def _jumpers(self, position: Position) -> Bits:
        """The mover's pieces that can capture."""
        mine, theirs = position.mine, position.theirs
        empty, kings = self.squares.dark ^ mine ^ theirs, mine & position.kings
        if self.variant.men_capture_backwards:
            up = down = mine
        else:
            up, down = (mine, kings) if self._goes_up[position.mover] else (kings, mine)
        flies, jumpers = kings and self.variant.flying_kings, 0
        for stride in self._strides:
            # The squares from which a piece can be jumped going up the board, and going down.
            below, above = (theirs & empty << stride) << stride, (theirs & empty >> stride) >> stride
            jumpers |= up & below | down & above
            while flies and (below or above):
                below, above = (below & empty) << stride, (above & empty) >> stride
                jumpers |= kings & (below | above)
        return jumpers


def _jumps(rays: _Rays, friends: Bits, enemies: Bits, start: Cell) -> list[tuple[Cell, Bits]]:
    """The landing square and the victim of each jump from `start`, the lowest square first."""
    jumps, pieces = [], friends | enemies
    for ray in rays[start]:
        victim = 0
        for cell in ray:
            if not pieces >> cell & 1:
                if victim:
                    jumps.append((cell, victim))
            elif victim or friends >> cell & 1:
                break
            else:
                victim = 1 << cell
    return sorted(jumps)
