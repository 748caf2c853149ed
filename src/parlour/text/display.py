"""Prints a table's news."""

from parlour.core import files
from parlour.core.grid_game import GridGame
from parlour.core.language import _
from parlour.core.scene import SceneGame
from parlour.net.client.table import RemoteTable
from parlour.storage import settings
from parlour.table import commentary
from parlour.table.clocks import show_time
from parlour.table.house import House
from parlour.table.news import News
from parlour.table.seats import level_name
from parlour.table.staging import Staging
from parlour.table.table import Table
from parlour.text.board import Picture
from parlour.text.terminal import Terminal


class Display:
    def __init__(self, house: House, table: Table, terminal: Terminal) -> None:
        self._house = house
        self._table = table
        self._terminal = terminal
        self._staging = Staging(house, table, table.game) if isinstance(table.game, SceneGame) else None
        self._status = ""
        table.listeners.append(self._hear)

    def introduce(self) -> None:
        game, say = self._table.game, self._terminal.say
        say(f"{game.name} ({commentary.setup_name(game)})")
        if len(game.seats) > 1 or not self._table.sitting.humans:
            say(*map(self._player, range(len(game.seats))))
        if (count := self._table.timeline.current.move_count) and not self._table.sitting.afar:
            say(_("Going on after move {number}. Type new to start again.").format(number=count))
        if self._table.sitting.humans:
            say(_("Type a move, or help for the commands."))
        if self._staging and (title := self._staging.scene.title_text()):
            say("", title)

    def show(self, last_turn: str = "") -> None:
        self._status = commentary.status(self._table)
        self._terminal.say("", *filter(None, (last_turn, *self._position(), self._clocks(), self._status)))

    def _hear(self, news: News) -> None:
        if news.kind in ("moved", "jumped"):
            unseen = news.kind == "moved" and not self._staging  # a scene tells its own story
            self.show(commentary.last_turn(self._table) if unseen else "")
        elif news.text:
            self._terminal.say(news.text)
        elif not self._table.busy and (status := commentary.status(self._table)) != self._status:
            self._status = status
            self._terminal.say(status)

    def _player(self, seat: int) -> str:
        game, sitting = self._table.game, self._table.sitting
        side = game.seats[seat]
        if isinstance(game, GridGame) and len(game.seats) > 1:
            side += f" ({game.pieces[seat].symbol})"
        if level := sitting.seats[seat]:
            return _("{side} is the computer. {level}").format(side=side, level=level_name(level))
        name = self._house.player_name if len(sitting.humans) == 1 else _("a human")
        name = files.one_line(self._table.match.players[seat]) or name
        if isinstance(self._table, RemoteTable):
            other = sitting.names[seat] if self._table.state.players[seat] else _("a free seat")
            name = _("you") if seat in sitting.humans else other
        return _("{side} is {name}").format(side=side, name=name)

    def _position(self) -> list[str]:
        table, game = self._table, self._table.game
        if self._staging:
            return [self._staging.scene.text(self._staging.showing())]
        if isinstance(game, GridGame):
            show_targets = self._house.preferences.get(settings.LEGAL_MOVES, game.id)
            lines = Picture(table, game, self._terminal.coloured, show_targets).lines()
        else:
            lines = [position_on_show(table)]
        return [*lines, commentary.scores(table)]

    def _clocks(self) -> str:
        if not (clocks := self._table.sitting.clocks):
            return ""
        sides = enumerate(self._table.game.seats)
        return "   ".join(f"{side} {show_time(clocks.left(seat))}" for seat, side in sides)


def position_on_show(table: Table) -> str:
    """The position without what anyone in front of this screen may not know."""
    humans = table.sitting.humans
    return table.match.view(humans[0] if len(humans) == 1 else None).position
