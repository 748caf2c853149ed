"""The routes by which one piece can capture. There may be millions, so they are kept as a graph."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from parlour.core.bits import Bits
from parlour.core.errors import IllegalMoveError
from parlour.core.grid import Cell
from parlour.core.language import _

#: Where a piece starts, and each square on which it lands.
Route: TypeAlias = tuple[Cell, ...]
#: Where a capturing piece stands, and what it has taken so far. Routes that reach the same stage are merged.
Stage: TypeAlias = tuple[Cell, Bits]

# Finding the longest capture is as hard as finding the longest path in a graph, so the work has limits.
MOST_STAGES = 20_000
MOST_CAPTURES = 1_000


class TooManyCapturesError(IllegalMoveError):
    """A position is past `MOST_STAGES` or `MOST_CAPTURES`."""

    @classmethod
    def stating_the_limits(cls) -> "TooManyCapturesError":
        message = _(
            "The position has too many ways to capture: "
            "the limit is {captures:,} whole captures, and {stages:,} partial ones"
        )
        return cls(message.format(captures=MOST_CAPTURES, stages=MOST_STAGES))


class Capture(NamedTuple):
    route: Route
    taken: Bits

    @property
    def stage(self) -> Stage:
        return self.route[-1], self.taken


class CaptureGraph:
    """Every way to go on from a capture that has `begun`, which may have taken nothing yet.

    `jumps` gives the landing square and the victim of each jump from a cell, the lowest square first.
    Victims stay on the board until the move ends, so it does not depend on what has been taken.
    """

    def __init__(self, begun: Capture, jumps: Callable[[Cell], list[tuple[Cell, Bits]]]) -> None:
        self._begun, self._jumps = begun, jumps
        #: For each stage, those from which one jump leads to it. Earlier stages come first.
        self._before: dict[Stage, list[Stage]] = {begun.stage: []}
        #: The captures that cannot go on, each by its route with the lowest numbers.
        self.finished: list[Capture] = []
        jumps_from: dict[Cell, list[tuple[Cell, Bits]]] = {}
        before, stages = self._before, list(self._before)
        for stage in stages:  # it grows as it is read
            cell, taken = stage
            if cell not in jumps_from:
                jumps_from[cell] = jumps(cell)
            goes_on = False
            for landing, victim in jumps_from[cell]:
                if not victim & taken:
                    goes_on, further = True, (landing, taken | victim)
                    if further in before:
                        before[further].append(stage)
                    else:
                        before[further] = [stage]
                        stages.append(further)
            if taken and not goes_on:
                self.finished.append(Capture(self._first_route(stage), taken))
            if len(stages) > MOST_STAGES:
                raise TooManyCapturesError.stating_the_limits()

    def __len__(self) -> int:
        return len(self._before)

    def __contains__(self, stage: Stage) -> bool:
        return stage in self._before

    def routes(self, stage: Stage) -> Iterator[Route]:
        """Every route to `stage`, beginning with the one that has the lowest numbers."""
        if not self._before[stage]:
            yield self._begun.route
        for earlier in self._before[stage]:
            yield from ((*route, stage[0]) for route in self.routes(earlier))

    def after(self, landings: Route) -> "CaptureGraph | None":
        """What is left of the graph after these jumps, or None if they cannot be made."""
        route, taken = self._begun
        for landing in landings:
            victim = dict(self._jumps(route[-1])).get(landing)
            if not victim or victim & taken:
                return None
            route, taken = (*route, landing), taken | victim
        return CaptureGraph(Capture(route, taken), self._jumps)

    def stages_by_way_of(self, landings: Route) -> set[Stage]:
        """The stages with a route that has stopped at each of `landings`, in order, before it gets there."""
        stages, passed = set(), {self._begun.stage: 0}
        for stage, before in self._before.items():
            if before:
                count = max(passed[earlier] for earlier in before)
                if count == len(landings):
                    stages.add(stage)
                passed[stage] = count + (stage[0] in landings[count : count + 1])
        return stages

    def _first_route(self, stage: Stage) -> Route:
        landings = []
        while before := self._before[stage]:
            landings.append(stage[0])
            stage = before[0]
        return (*self._begun.route, *reversed(landings))
