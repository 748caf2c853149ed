"""Puts a fault into words, by how the winner of its refutation gets a row.

A *threat* is an empty cell that would finish a row. It is odd or even as its row is, counted from the bottom.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, Literal, NamedTuple

from parlour.core.board import EMPTY, placed
from parlour.core.grid import Cell
from parlour.core.grid_game import GridGame
from parlour.core.language import _

#: So many moves are long for a threat to wait.
_LONG = 9


class _Win(NamedTuple):
    """How a line is won. The cells are the threats that win it."""

    kind: Literal["double", "stacked", "odd", "even"]
    cells: list[Cell]
    #: They were there before the line began.
    is_old: bool


class Threats:
    """Reads the threats off the boards of one game."""

    def __init__(self, game: GridGame, connect: int) -> None:
        self._game, self._grid, self._connect = game, game.grid, connect
        self.row = _("four") if connect == 4 else _("a row of {count}").format(count=connect)

    def playable(self, cells: bytes, disc: int) -> list[Cell]:
        """The threats on which a disc would land now, from left to right."""
        width = self._grid.width
        depths = (cells[column::width].rfind(EMPTY) for column in range(width))
        landings = (depth * width + column for column, depth in enumerate(depths) if depth >= 0)
        return [cell for cell in landings if self._is_threat(cells, disc, cell)]

    def columns(self, cells: Sequence[Cell]) -> str:
        *others, last = (str(cell % self._grid.width + 1) for cell in cells)
        if not others:
            return _("column {column}").format(column=last)
        return _("columns {first} and {last}").format(first=", ".join(others), last=last)

    def explain(self, before: bytes, after: bytes, disc: int) -> str:
        """What the move between two boards does."""
        cell = _dropped(before, after)
        if self._is_threat(before, disc, cell):
            return _("makes {row}").format(row=self.row)
        if self._is_threat(before, _other(disc), cell):
            return _("blocks {row} in {columns}").format(row=self.row, columns=self.columns([cell]))
        if threats := self.playable(after, disc):
            return _("threatens {row} in {columns}").format(row=self.row, columns=self.columns(threats))
        return ""

    def explain_fault(self, position: Any, seat: int, line: Sequence[str], better: Sequence[str]) -> str:
        played, ideal = (
            [each.cells for each in accumulate(moves, self._game.play, initial=position)]
            for moves in (line, better)
        )
        disc, side = seat + 1, self._game.seats[1 - seat]
        if at_once := self._at_once(played[0], played[1], disc, side):
            return at_once
        if win := self._win(played, _other(disc)):
            return self._allowing(win).format(side=side, columns=self.columns(win.cells))
        if win := self._win(ideal, disc):
            return self._missing(win).format(side=side, columns=self.columns(win.cells))
        return ""

    def _at_once(self, before: bytes, after: bytes, disc: int, side: str) -> str:
        above = _dropped(before, after) - self._grid.width
        if cells := self.playable(before, disc):
            sentence = _("misses {row} in {columns}")
        elif cells := [cell for cell in self.playable(after, _other(disc)) if cell != above]:
            sentence = _("fails to block {row} in {columns}")
        elif cells := self.playable(after, _other(disc)):
            sentence = _("lets {side} make {row} on top of it")
        else:
            return ""
        return sentence.format(row=self.row, side=side, columns=self.columns(cells))

    @staticmethod
    def _allowing(win: _Win) -> str:
        if win.kind == "double":
            return _("allows a double threat in {columns}")
        if win.kind == "stacked":
            return _("lets {side} stack two threats in {columns}")
        if win.kind == "odd":
            if win.is_old:
                return _("lets {side} win with the odd threat in {columns}")
            return _("lets {side} build an odd threat in {columns}")
        if win.is_old:
            return _("lets {side} win with the even threat in {columns}")
        return _("lets {side} build an even threat in {columns}")

    @staticmethod
    def _missing(win: _Win) -> str:
        if win.kind == "double":
            return _("misses a win by a double threat in {columns}")
        if win.kind == "stacked":
            return _("misses a win by two stacked threats in {columns}")
        if win.kind == "odd":
            if win.is_old:
                return _("wastes the odd threat in {columns}")
            return _("misses the chance to build an odd threat in {columns}")
        if win.is_old:
            return _("wastes the even threat in {columns}")
        return _("misses the chance to build an even threat in {columns}")

    def _win(self, boards: Sequence[bytes], disc: int) -> _Win | None:
        """None unless the boards end with a row of `disc`, which the other side could not stop."""
        if len(boards) < 4:
            return None
        last_chance, before_the_end, end = boards[-3:]
        cell = _dropped(before_the_end, end)
        if end[cell] != disc or not self._is_threat(before_the_end, disc, cell):
            return None
        threats, width = self.playable(last_chance, disc), self._grid.width
        if len(threats) == 1:
            threats.append(threats[0] - width)
            if threats[1] < 0 or not self._is_threat(last_chance, disc, threats[1]):
                return None  # the line does not block it, and so is not the best play
        # A threat that waited for many moves is what won, however the game ended.
        waited = [at for at in threats if len(boards) > _LONG and self._is_threat(boards[-_LONG], disc, at)]
        if threats and not waited:
            is_stacked = threats[0] - width == threats[1]
            return _Win("stacked", threats[:1], False) if is_stacked else _Win("double", threats, False)
        cell = waited[0] if waited else cell
        row = self._grid.height - cell // width
        return _Win("odd" if row % 2 else "even", [cell], self._is_threat(boards[0], disc, cell))

    def _is_threat(self, cells: bytes, disc: int, cell: Cell) -> bool:
        return bool(self._grid.lines_through(placed(cells, disc, [cell]), cell, self._connect))


def _other(disc: int) -> int:
    return 3 - disc


def _dropped(before: bytes, after: bytes) -> Cell:
    return next(cell for cell, disc in enumerate(after) if disc != before[cell])
