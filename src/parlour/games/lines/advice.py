"""Advice for the computer: which lines are part built, and which moves would build them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from operator import itemgetter

from parlour.core.board import EMPTY
from parlour.core.grid import AXES, Cell
from parlour.games.lines.floor import Floor
from parlour.games.lines.landing import SHORTEST_LINE

# A site is five cells in a line. For one colour, its tally adds up these numbers for what it holds.
_OWN, _STRANGER, _EDGE = 1, 6, 40
#: The points to expect of a site by its tally, best first. A stranger can be moved out of the way.
_PROMISE = {4: 5.0, 4 + _STRANGER: 2.0, 3: 1.8, 3 + _STRANGER: 0.5, 2: 0.45, 2 + _STRANGER: 0.1, 1: 0.05}
#: What finishing a site is worth, with the room that it makes.
_FINISHED = 30.0
_MOST_SITES, _BALLS_PER_TARGET = 300, 2
_OFF_BOARD = 255


class Adviser:
    """Sees the board as one strip: every row, column and diagonal, with an edge after each."""

    def __init__(self, floor: Floor, colours: int) -> None:
        self._floor = floor
        self._strip: list[Cell] = []
        for across, down in AXES:
            for cell in floor.cells:
                if floor.step(cell, (-across, -down)) is None:
                    self._strip += cell, *floor.ray(cell, (across, down)), len(floor.cells)
        self._unroll = itemgetter(*self._strip)
        self._counted_as = {
            ball: bytes({EMPTY: 0, ball: _OWN, _OFF_BOARD: _EDGE}.get(byte, _STRANGER) for byte in range(256))
            for ball in range(1, colours + 1)
        }

    def promise(self, cells: bytes) -> float:
        """The points to expect of all the part-built lines."""
        tallies = b"".join(self._tallies(cells).values())
        return sum(worth * tallies.count(tally) for tally, worth in _PROMISE.items())

    def ideas(self, cells: bytes, most: int) -> list[tuple[Cell, Cell]]:
        """Legal moves, roughly the best first: balls that can be spared go where their colour is wanted."""
        wanted, needed = self._wishes(cells)
        merit: dict[tuple[Cell, Cell], float] = {}
        for room in self._floor.rooms(cells):
            spare: dict[int, list[Cell]] = defaultdict(list)
            for start in sorted(room.balls, key=needed.__getitem__):
                spare[cells[start]].append(start)
            for target in room.spaces:
                for ball, gain in wanted.get(target, {}).items():
                    for start in spare[ball][:_BALLS_PER_TARGET]:
                        merit[start, target] = gain - needed[start]
            # Even where nothing can be built, the least needed ball can go where it is least in the way.
            start = min(room.balls, key=needed.__getitem__)
            target = min(room.spaces, key=lambda space: sum(wanted.get(space, {}).values()))
            merit.setdefault((start, target), -needed[start])
        return sorted(merit, key=merit.__getitem__, reverse=True)[:most]

    def _wishes(self, cells: bytes) -> tuple[dict[Cell, dict[int, float]], dict[Cell, float]]:
        """What each colour would gain on an empty cell, and what would be lost if a ball left its own."""
        wanted: dict[Cell, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        needed: dict[Cell, float] = defaultdict(float)
        for ball, tally, site in islice(self._sites(cells), _MOST_SITES):
            worth = _PROMISE[tally]
            for cell in site:
                if cells[cell] == EMPTY:
                    wanted[cell][ball] += _PROMISE.get(tally + _OWN, _FINISHED) - worth
                else:
                    without = tally - (_OWN if cells[cell] == ball else _STRANGER)
                    needed[cell] += worth - _PROMISE.get(without, 0)
        return wanted, needed

    def _sites(self, cells: bytes) -> Iterator[tuple[int, int, list[Cell]]]:
        """The colour, tally and cells of each site that has promise, best first."""
        by_colour = self._tallies(cells)
        for tally in _PROMISE:
            for ball, tallies in by_colour.items():
                first = -1
                while (first := tallies.find(tally, first + 1)) >= 0:
                    yield ball, tally, self._strip[first : first + SHORTEST_LINE]

    def _tallies(self, cells: bytes) -> dict[int, bytes]:
        """For each colour, the tally of the site that begins at each place on the strip."""
        strip = bytes(self._unroll(cells + bytes([_OFF_BOARD])))
        # One long multiplication by 0x0101010101 adds every five neighbouring bytes. No sum carries.
        ones, overhang = int.from_bytes(b"\1" * SHORTEST_LINE), SHORTEST_LINE - 1
        return {
            ball: (int.from_bytes(strip.translate(table)) * ones).to_bytes(len(strip) + overhang)[overhang:]
            for ball, table in self._counted_as.items()
        }
