"""Prints a table's news."""

from parlour.core import files
from parlour.core.grid_game import GridGame
from parlour.core.language import _
from parlour.core.scene import SceneGame
from parlour.net.client.session import NetworkSession
from parlour.session import commentary
from parlour.session.clocks import show_time
from parlour.session.factory import SessionFactory
from parlour.session.news import News
from parlour.session.scene import SceneController
from parlour.session.seats import level_name
from parlour.session.session import Session
from parlour.storage import settings
from parlour.text.board import Picture
from parlour.text.terminal import Terminal


class Display:
    def __init__(self, factory: SessionFactory, session: Session, terminal: Terminal) -> None:
        self._factory = factory
        self._session = session
        self._terminal = terminal
        self._staging = (
            SceneController(factory, session, session.game) if isinstance(session.game, SceneGame) else None
        )
        self._status = ""
        session.listeners.append(self._hear)

    def introduce(self) -> None:
        game, say = self._session.game, self._terminal.say
        say(f"{game.name} ({commentary.setup_name(game)})")
        if len(game.seats) > 1 or not self._session.sitting.humans:
            say(*map(self._player, range(len(game.seats))))
        if (count := self._session.timeline.current.move_count) and not self._session.sitting.afar:
            say(_("Going on after move {number}. Type new to start again.").format(number=count))
        if self._session.sitting.humans:
            say(_("Type a move, or help for the commands."))
        if self._staging and (title := self._staging.scene.title_text()):
            say("", title)

    def show(self, last_turn: str = "") -> None:
        self._status = commentary.status(self._session)
        self._terminal.say("", *filter(None, (last_turn, *self._position(), self._clocks(), self._status)))

    def _hear(self, news: News) -> None:
        if news.kind in ("moved", "jumped"):
            unseen = news.kind == "moved" and not self._staging  # a scene tells its own story
            self.show(commentary.last_turn(self._session) if unseen else "")
        elif news.text:
            self._terminal.say(news.text)
        elif not self._session.busy and (status := commentary.status(self._session)) != self._status:
            self._status = status
            self._terminal.say(status)

    def _player(self, seat: int) -> str:
        game, sitting = self._session.game, self._session.sitting
        side = game.seats[seat]
        if isinstance(game, GridGame) and len(game.seats) > 1:
            side += f" ({game.pieces[seat].symbol})"
        if level := sitting.seats[seat]:
            return _("{side} is the computer. {level}").format(side=side, level=level_name(level))
        name = self._factory.player_name if len(sitting.humans) == 1 else _("a human")
        name = files.one_line(self._session.match.players[seat]) or name
        if isinstance(self._session, NetworkSession):
            other = sitting.names[seat] if self._session.state.players[seat] else _("a free seat")
            name = _("you") if seat in sitting.humans else other
        return _("{side} is {name}").format(side=side, name=name)

    def _position(self) -> list[str]:
        session, game = self._session, self._session.game
        if self._staging:
            return [self._staging.scene.text(self._staging.showing())]
        if isinstance(game, GridGame):
            show_targets = self._factory.preferences.get(settings.LEGAL_MOVES, game.id)
            lines = Picture(session, game, self._terminal.coloured, show_targets).lines()
        else:
            lines = [position_on_show(session)]
        return [*lines, commentary.scores(session)]

    def _clocks(self) -> str:
        if not (clocks := self._session.sitting.clocks):
            return ""
        sides = enumerate(self._session.game.seats)
        return "   ".join(f"{side} {show_time(clocks.left(seat))}" for seat, side in sides)


def position_on_show(session: Session) -> str:
    """The position without what anyone in front of this screen may not know."""
    humans = session.sitting.humans
    return session.match.view(humans[0] if len(humans) == 1 else None).position
