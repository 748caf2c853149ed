"""Board operations in time. An animation is a pure function from seconds to pieces."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from parlour.core.board import EMPTY, placed
from parlour.core.grid import Cell, Grid
from parlour.core.operations import Change, Move, Operation, Replace, Step, apply_step
from parlour.desktop.board.painter import Sprite

_WAVE, _FADE, _FLIP, _HOP = 0.055, 0.18, 0.3, 0.27
#: A step with more pieces in motion would stutter, so it is shown at once.
_MOST_SPRITES = 900


class _Track(NamedTuple):
    """What happens to one piece or cell. `at` takes the share of `seconds` that has passed, from 0 to 1."""

    seconds: float
    at: Callable[[float], list[Sprite]]
    #: The cell whose piece this track draws in place of the board.
    cell: Cell | None = None
    delay: float = 0
    #: The share at which it is heard.
    lands: float = 0


class _Phase(NamedTuple):
    start: float
    end: float
    resting: bytes
    tracks: list[_Track]


class Animation:
    def __init__(self, grid: Grid, cells: bytes, steps: Sequence[Step], lively: bool = True) -> None:
        self._grid, self._lively = grid, lively
        self._phases: list[_Phase] = []
        #: Each step, and the moment at which it is heard.
        self.moments: list[tuple[float, Step]] = []
        self.seconds = 0.0
        for step in filter(None, steps):
            self._add(cells, step)
            cells = apply_step(grid, cells, step)
        self._final = cells

    def at(self, seconds: float) -> tuple[bytes, list[Sprite]]:
        """The cells at rest, and the pieces that are not."""
        for phase in self._phases:
            if seconds < phase.end:
                sprites = []
                for track in phase.tracks:
                    sprites += track.at(min(max((seconds - phase.start - track.delay) / track.seconds, 0), 1))
                return phase.resting, sprites
        return self._final, []

    def _add(self, cells: bytes, step: Step) -> None:
        animated = [operation for operation in step if operation.animated]
        tracks = [track for operation in animated for track in self._tracks(cells, operation)]
        if not 0 < len(tracks) <= _MOST_SPRITES:
            self.moments.append((self.seconds, step))
            return
        at_once = apply_step(self._grid, cells, [operation for operation in step if not operation.animated])
        resting = placed(at_once, EMPTY, (track.cell for track in tracks if track.cell is not None))
        start = self.seconds
        self.seconds += max(track.delay + track.seconds for track in tracks)
        self._phases.append(_Phase(start, self.seconds, resting, tracks))
        self.moments.append((start + tracks[0].seconds * tracks[0].lands, step))

    def _tracks(self, cells: bytes, operation: Operation) -> Iterator[_Track]:
        match operation:
            case Move():
                yield self._journey(operation)
            case Change():
                for cell in operation.area(self._grid):
                    change = self._change(cell, cells[cell], operation.piece, operation.flip)
                    yield change._replace(delay=min(operation.wave, 12) * _WAVE)
            case Replace():
                for cell, (old, new) in enumerate(zip(cells, operation.cells, strict=True)):
                    if old != new:
                        yield self._change(cell, old, new, operation.flip)

    def _change(self, cell: Cell, old: int, new: int, flip: bool) -> _Track:
        place = self._grid.place(cell)

        def turning(share: float) -> list[Sprite]:
            angle = math.pi * _smooth(share)
            size = 1 + 0.16 * math.sin(angle)
            breadth = abs(math.cos(angle))
            return [Sprite(old if share < 0.5 else new, *place, size, breadth, lift=(size - 1) / 2)]

        def fading(share: float) -> list[Sprite]:
            leaving = Sprite(old, *place, opacity=1 if new and share < 1 else 1 - share)
            coming = Sprite(new, *place, opacity=min(1, share * 1.5))
            if self._lively and not (old and new):
                return [leaving._replace(size=1 - 0.7 * share**2), coming._replace(size=_overshoot(share))]
            return [leaving, coming]

        if flip and self._lively and old and new:
            return _Track(_FLIP, turning, cell)
        return _Track(_FADE, fading, cell)

    def _journey(self, move: Move) -> _Track:
        places = [self._grid.place(cell) for cell in move.waypoints]
        legs = len(places) - 1
        length = sum(map(math.dist, places, places[1:]))

        def along(share: float) -> Sprite:
            leg = min(int(share * legs), legs - 1)
            (x, y), (next_x, next_y), part = places[leg], places[leg + 1], share * legs - leg
            return Sprite(move.piece, x + (next_x - x) * part, y + (next_y - y) * part)

        def rolling(share: float) -> list[Sprite]:
            sprite = along(_smooth(share))
            return [sprite._replace(size=0.6 + 0.4 * share) if move.clone else sprite]

        def jumping(share: float) -> list[Sprite]:
            hop, part = divmod(share * legs, 1)
            height = math.sin(math.pi * part) * self._lively
            return [along((hop + _smooth(part)) / legs)._replace(size=1 + 0.22 * height, lift=0.2 * height)]

        fall = 0.13 * math.sqrt(length) + 0.01
        bounce = 0.12 * self._lively

        def dropping(share: float) -> list[Sprite]:
            if (seconds := share * (fall + bounce)) <= fall or not bounce:
                return [along(min(1, seconds / fall) ** 2)]
            height = min(0.03 * length, 0.14) * math.sin(math.pi * (seconds - fall) / bounce)
            return [along(1)._replace(lift=height)]

        left = None if move.clone or move.waypoints[0] < 0 else move.waypoints[0]
        if move.motion == "drop":
            return _Track(fall + bounce, dropping, left, lands=fall / (fall + bounce))
        if move.motion == "jump":
            return _Track(_HOP * legs, jumping, left, lands=1 / legs)
        return _Track(min(0.16 + 0.035 * length, 0.8), rolling, left, lands=0.9)


def _smooth(share: float) -> float:
    return share * share * (3 - 2 * share)


def _overshoot(share: float) -> float:
    """Grows from 0.4, a little past 1, and back."""
    return 1 + 0.6 * (2.7 * (share - 1) ** 3 + 1.7 * (share - 1) ** 2)
