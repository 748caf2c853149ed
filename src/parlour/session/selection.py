"""The one matcher: it follows click paths, and says how the board answers the pointer."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from parlour.core.errors import MoveError
from parlour.core.grid import Cell
from parlour.core.grid_game import GridGame
from parlour.core.language import _
from parlour.core.marks import ClickPath, Marks
from parlour.core.operations import footprint
from parlour.session.news import News
from parlour.session.session import Session


class Selection:
    def __init__(self, session: Session, game: GridGame[Any]) -> None:
        self._session = session
        self._game = game
        #: The cells clicked so far, starting with the piece that is picked up.
        self.picked: tuple[Cell, ...] = ()
        #: While a move's news is being told: the clicks that made it, if clicks did.
        self.completed: tuple[Cell, ...] = ()
        self.hovered: Cell | None = None
        self._open_paths: Sequence[ClickPath] = ()
        session.listeners.insert(0, self._hear)

    def click(self, cell: Cell) -> None:
        try:
            self._follow(self._session.require_human(), cell)
        except MoveError as error:
            self._session.tell(News("refused", str(error), getattr(error, "cells", ())))

    def hover(self, cell: Cell | None) -> None:
        if cell != self.hovered:
            self.hovered = cell
            self._session.tell(News("changed"))

    def put_down(self) -> None:
        self._pick((), ())

    def marks(self, legal_moves: bool = True) -> Marks:
        """How the board looks now. Targets are shown only to a human who is to move, and wants them."""
        marks = self._game.marks(self._session.match.state)
        seat = self._session.human_to_move
        if seat is None:
            return Marks(highlighted=marks.highlighted)
        if self.picked:
            marks = picked_marks(self.picked, self._open_paths)
        if not legal_moves:
            marks = Marks(marks.activated, marks.highlighted)
        return marks | self._preview(seat)

    def last_move(self) -> tuple[Cell, ...]:
        turn = self._session.timeline.current
        if not (turn.played and self._game.look.last_move):
            return ()
        return footprint(self._game.grid, self._game.steps(turn.states[0], turn.move, turn.states[1]))

    def hinted(self) -> tuple[Cell, ...]:
        return self.cells_of(self._session.hint.move) if self._session.hint else ()

    def cells_of(self, move: str) -> tuple[Cell, ...]:
        game, state = self._game, self._session.match.state
        return footprint(game.grid, game.steps(state, move, game.play(state, move)))

    def next_clicks(self, move: str) -> list[Cell]:
        """Where to click now, to be on the way to `move`."""
        if self.picked:
            return [path.cells[len(self.picked)] for path in self._open_paths if path.move == move]
        state, ways = self._session.match.state, list[tuple[Cell, ...]]()
        for cell in self.cells_of(move):
            with suppress(MoveError):
                paths = self._game.paths(state, self._session.match.to_move[0], cell)
                ways += (path.cells for path in paths if path.move == move)
            if any(len(way) == 1 for way in ways):
                break
        return [min(ways, key=len)[0]] if ways else []

    def _hear(self, news: News) -> None:
        if news.kind in ("moved", "jumped") or self._session.human_to_move is None:
            self.picked, self._open_paths = (), ()

    def _follow(self, seat: int, cell: Cell) -> None:
        clicks = (*self.picked, cell)
        if paths := self._paths_through(seat, cell):
            if done := _finished(paths, clicks):
                self._play(done.move, seat, clicks)
            else:
                self._pick(clicks, paths)
        elif cell == self.picked[-1]:
            self.put_down()
        elif paths := self._other_piece(seat, cell):
            self._pick((cell,), paths)
        else:
            # The rules may read it as a short form of a move. If not, they say why.
            self._play(self._game.spell(clicks), seat, clicks)

    def _paths_through(self, seat: int, cell: Cell) -> Sequence[ClickPath]:
        """The paths that a click on `cell` leaves open. For a first click, raises `MoveError` if none."""
        if self.picked:
            return [path for path in self._open_paths if path.cells[len(self.picked)] == cell]
        if paths := list(self._game.paths(self._session.match.state, seat, cell)):
            return paths
        raise MoveError(_("No move begins there"))

    def _other_piece(self, seat: int, cell: Cell) -> Sequence[ClickPath]:
        with suppress(MoveError):
            paths = self._game.paths(self._session.match.state, seat, cell)
            return [path for path in paths if len(path.cells) > 1]
        return ()

    def _pick(self, clicks: tuple[Cell, ...], paths: Sequence[ClickPath]) -> None:
        self.picked, self._open_paths = clicks, paths
        self._session.tell(News("changed"))

    def _play(self, move: str, seat: int, clicks: tuple[Cell, ...]) -> None:
        self.completed = clicks
        self._session.play(move, seat)
        self.completed = ()

    def _preview(self, seat: int) -> Marks:
        if self.hovered is not None:
            with suppress(MoveError):
                if done := _finished(self._paths_through(seat, self.hovered), (*self.picked, self.hovered)):
                    return self._game.preview(self._session.match.state, done.move)
        return Marks()


def picked_marks(clicks: tuple[Cell, ...], open_paths: Sequence[ClickPath]) -> Marks:
    """The piece that has been brought so far, and where it may go next."""
    near = frozenset(path.cells[len(clicks)] for path in open_paths if not path.far)
    far = frozenset(path.cells[len(clicks)] for path in open_paths if path.far)
    return Marks(activated=frozenset(clicks[-1:]), targets=near, far_targets=far)


def _finished(paths: Sequence[ClickPath], clicks: tuple[Cell, ...]) -> ClickPath | None:
    return next((path for path in paths if path.cells == clicks), None)
