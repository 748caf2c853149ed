"""The opening explorer: what was played from the position on show, in the imported games or one's own."""

from collections.abc import Callable

from parlour.core.errors import FileError
from parlour.core.language import _, ngettext
from parlour.core.match import Match
from parlour.session.resources import Resources
from parlour.session.view_model import ExplorerGame, ExplorerModel, ExplorerMove
from parlour.storage.archive import Archive, ExploredMove, Listed, Query

_MOST_GAMES = 30
#: The player's own games are indexed for so long at a time, between which the screen answers.
_SLICE_SECONDS = 0.05


class Explorer:
    def __init__(self, resources: Resources, changed: Callable[[], None], *, is_own: bool) -> None:
        self._resources, self._changed, self.is_own = resources, changed, is_own
        self._shown: tuple[object, ExplorerModel] | None = None

    @property
    def games(self) -> Archive:
        return self._resources.own_games if self.is_own else self._resources.archive

    def model(self, match: Match) -> ExplorerModel:
        if not self._shown or self._shown[0] is not match._turn:
            try:
                self._shown = match._turn, self._look_up(match)
            except FileError as error:
                self._shown = match._turn, ExplorerModel(self.is_own, note=str(error))
        return self._shown[1]

    def look_again(self) -> None:
        """The games may have changed."""
        self._shown = None
        self._changed()

    def _look_up(self, match: Match) -> ExplorerModel:
        if self.is_own and self._resources.own_games.refresh(match.game.id, _SLICE_SECONDS):
            self._resources.loop.post(self.look_again)
        page = self.games.search(Query(position=match), limit=_MOST_GAMES)
        moves = [_move(each, match.mover()) for each in self.games.explore(match)]
        return ExplorerModel(self.is_own, moves, [*map(_game, page.games)], self._note(match, page.total))

    def _note(self, match: Match, total: int) -> str:
        if total:
            return ngettext("{count:,} game", "{count:,} games", total).format(count=total)
        if self.is_own or self.games.search(Query(match.game.id), limit=0).total:
            return _("No game has reached this position")
        return _("Drop a file of games on the window to import it")


def _move(explored: ExploredMove, mover: int) -> ExplorerMove:
    results = (explored.wins, explored.draws, explored.losses)[:: -1 if mover else 1]
    shares = tuple(count / sum(results) for count in results) if any(results) else ()
    return ExplorerMove(explored.move, explored.games, shares)


def _game(listed: Listed) -> ExplorerGame:
    players = " – ".join(name or "?" for name in listed.players)
    return ExplorerGame(listed.id, players, listed.date[:4], listed.result)
