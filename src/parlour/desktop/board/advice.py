"""What the coach adds to the picture of a board."""

from collections.abc import Mapping

from msgspec.structs import replace

from parlour.core.grid import Cell
from parlour.desktop.board.picture import Badge, Picture
from parlour.session.coach import Coach
from parlour.session.selection import Selection

FAULT_COLOURS = {"inaccuracy": "#e6b422", "mistake": "#ee7f1b", "blunder": "#e0392b"}
_SOUND_MOVE = "#f2f2f2"


class Advice:
    def __init__(self, coach: Coach, selection: Selection) -> None:
        self._coach, self._selection = coach, selection
        #: The next clicks of each rated move, which take long to find on a large board.
        self._clicks: dict[tuple[str, tuple[Cell, ...]], list[Cell]] = {}

    def added_to(self, picture: Picture) -> Picture:
        picture = replace(picture, badges=self._badges())
        if self._selection.picked or not (judgement := self._coach.at_hand):
            return picture
        return replace(
            picture,
            judged=self._selection.cells_of(judgement.move),
            verdict_colour=FAULT_COLOURS.get(judgement.verdict, _SOUND_MOVE),
            hinted=picture.hinted or self._selection.cells_of(judgement.best),
        )

    def _badges(self) -> Mapping[Cell, Badge]:
        """A piece with several moves shows its best, until it is picked up."""
        ratings, badges = self._coach.ratings, {}
        if not ratings:
            self._clicks.clear()
        best = max((rating.rank for rating in ratings.values()), default=0)
        for move, rating in sorted(ratings.items(), key=lambda entry: entry[1].rank):
            if (key := (move, self._selection.picked)) not in self._clicks:
                self._clicks[key] = self._selection.next_clicks(move)
            for cell in self._clicks[key]:
                badges[cell] = Badge(rating.label, rating.proven, rating.rank == best)
        return badges
