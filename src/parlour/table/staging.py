"""A scene at a table: it keeps the scene's state, and turns pressed hotspots into moves."""

from typing import Any

from parlour.core.scene import Press, SceneGame, Showing
from parlour.table import commentary
from parlour.table.house import House
from parlour.table.news import News
from parlour.table.table import Table


class Staging:
    def __init__(self, house: House, table: Table, game: SceneGame[Any]) -> None:
        self.scene = game.scene
        self.state = self.scene.opening
        self._house = house
        self._table = table
        self._begun = self._pressing = False
        table.listeners.insert(0, self._hear)

    def showing(self) -> Showing[Any]:
        table, game = self._table, self._table.game
        humans, name = table.sitting.humans, self._house.player_name
        return Showing(
            table.match.view(humans[0] if len(humans) == 1 else None),
            self.state,
            tuple(commentary.player_name(table, seat, name) for seat in range(len(game.seats))),
            humans,
            {option.name: self._house.preferences.get(option, game.id) for option in game.preferences},
            self._house.best_score(game),
            table.hint.move if table.hint else None,
            table.sitting.afar,
        )

    def press(self, hotspot: str) -> Press[Any]:
        """The front end plays the result's cue and answers its request."""
        press = self.scene.press(self.showing(), hotspot)
        earlier, self.state = self.state, press.state
        if press.move is None:
            self._table.tell(News("changed"))
            return press
        self._pressing = True
        try:
            if not self._table.play(press.move, press.seat):
                self.state = earlier
        finally:
            self._pressing = False
        return press

    def _hear(self, news: News) -> None:
        if self._begun and not self._pressing and news.kind in ("moved", "jumped"):
            self.state = self.scene.after_jump(self.showing())
        self._begun = True
