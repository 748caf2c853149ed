"""A scene at a table: it keeps the scene's state, and turns pressed hotspots into moves."""

from typing import Any

from parlour.core.scene import Press, SceneGame, Showing
from parlour.session import commentary
from parlour.session.factory import SessionFactory
from parlour.session.news import News
from parlour.session.session import Session


class SceneController:
    def __init__(self, factory: SessionFactory, session: Session, game: SceneGame[Any]) -> None:
        self.scene = game.scene
        self.state = self.scene.opening
        self._factory = factory
        self._session = session
        self._begun = self._pressing = False
        session.listeners.insert(0, self._hear)

    def showing(self) -> Showing[Any]:
        session, game = self._session, self._session.game
        humans, name = session.sitting.humans, self._factory.player_name
        return Showing(
            session.match.view(humans[0] if len(humans) == 1 else None),
            self.state,
            tuple(commentary.player_name(session, seat, name) for seat in range(len(game.seats))),
            humans,
            {option.name: self._factory.preferences.get(option, game.id) for option in game.preferences},
            self._factory.best_score(game),
            session.hint.move if session.hint else None,
            session.sitting.afar,
        )

    def press(self, hotspot: str) -> Press[Any]:
        """The front end plays the result's cue and answers its request."""
        press = self.scene.press(self.showing(), hotspot)
        earlier, self.state = self.state, press.state
        if press.move is None:
            self._session.tell(News("changed"))
            return press
        self._pressing = True
        try:
            if not self._session.play(press.move, press.seat):
                self.state = earlier
        finally:
            self._pressing = False
        return press

    def _hear(self, news: News) -> None:
        if self._begun and not self._pressing and news.kind in ("moved", "jumped"):
            self.state = self.scene.after_jump(self.showing())
        self._begun = True
