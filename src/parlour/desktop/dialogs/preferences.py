"""The Preferences dialog. Each change applies at once, so there is nothing to confirm."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QStackedWidget, QWidget

from parlour.core.errors import OptionError
from parlour.core.game import Game
from parlour.core.grid_game import GridGame
from parlour.core.language import _
from parlour.core.options import Number, Option
from parlour.core.registry import catalogue
from parlour.desktop.board.picture import Picture
from parlour.desktop.board.view import BoardView
from parlour.desktop.context import AppContext
from parlour.desktop.dialogs.look_page import LookPage
from parlour.desktop.widgets.basic import STRETCH, Button, Dialog, Line, column, panel, row
from parlour.desktop.widgets.fields import Field, field_for, new_form
from parlour.desktop.widgets.listing import Listing
from parlour.desktop.widgets.thumbnails import DiagramView, sample
from parlour.storage import settings
from parlour.storage.preferences import SHARED

_GENERAL = (
    *(settings.NAME, settings.SCHEME, settings.ANIMATION, settings.SPEED, settings.VOLUME, settings.SOUND),
    *(settings.GAME_TIME, settings.COORDINATES, settings.LEGAL_MOVES, settings.CONFIRM_QUIT),
)


class _Sample(BoardView):
    """A game under way, which plays its last move again whenever the animation is changed."""

    def __init__(self, context: AppContext, game: GridGame[Any]) -> None:
        super().__init__(context, game)
        self.audible = False
        self._shown_tempo = context.tempo
        context.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        game, turn = self.game, sample(self.game)._turn
        picture = Picture(game.cells(turn.state))
        if self.context.preferences.get(settings.LEGAL_MOVES):
            picture = Picture(picture.cells, game.marks(turn.state))
        self.show_picture(picture)
        if self._shown_tempo != self.context.tempo:
            self._shown_tempo = self.context.tempo
            self.animate(game.cells(turn.states[0]), turn.steps(game))


class Preferences(Dialog):
    def __init__(self, parent: QWidget, context: AppContext, game: Game[Any] | None) -> None:
        super().__init__(parent, _("Preferences"))
        self._context = context
        context.themes.look_again()
        self.fields: dict[str, Field] = {}
        self.look = LookPage(context, game)
        self.look.game_changed.connect(self._show_page)
        self._games = [game for game in catalogue().values() if game.preferences]
        self._pages, self._previews = QStackedWidget(), QStackedWidget()
        self._pages.addWidget(self._page(_GENERAL, SHARED))
        self._pages.addWidget(self.look)
        for each in self._games:
            self._pages.addWidget(self._page(each.preferences, each.id))
        self.contents = Listing(_("Pages"))
        self.contents.setProperty("kind", "pages")
        self.contents.fill(
            [(name,) for name in (_("General"), _("Board"), *(each.name for each in self._games))]
        )
        self.contents.setFixedWidth(self.fontMetrics().height() * 9)
        self.contents.moved.connect(self._show_page)
        self._heading = Line(kind="heading")
        page, preview = panel(column(self._heading, 4, self._pages)), self._previews
        page.setFixedWidth(self.fontMetrics().height() * 21)
        preview.setMinimumWidth(220)
        body = row(self.contents, page, preview, spacing=16, grow=preview)
        close = Button(_("Close"), self.accept, "primary")
        self.setLayout(column(body, row(STRETCH, close), margins=(16, 16), grow=body))
        self.resize(min(900, self.screen().availableSize().width()), 470)
        self.contents.go_to(
            next((2 + n for n, each in enumerate(self._games) if game and each.id == game.id), 0)
        )
        self.contents.setFocus()

    def _page(self, options: Sequence[Option[Any]], section: str) -> QWidget:
        form = new_form()
        for option in options:
            field = field_for(
                option, self._context.preferences.get(option, section), slides=section == SHARED
            )
            field.add_to(form)
            field.edited.connect(lambda field=field: self._keep(field, section))
            self.fields[option.name] = field
        self.fields[settings.NAME.name].widget.setProperty("placeholderText", _("Player"))
        return panel(column(form, STRETCH))

    def _keep(self, field: Field, section: str) -> None:
        option, value = field.option, field.value
        if isinstance(option, Number):  # a slider stops anywhere
            value = int(value) - (int(value) - option.low) % option.step
        try:
            self._context.preferences.set(option, value, section)
        except OptionError as error:
            self._context.notice(str(error))
        if option in (settings.VOLUME, settings.SOUND):
            self._context.sound("place")

    def _show_page(self) -> None:
        page = self.contents.currentIndex().row()
        self._pages.setCurrentIndex(page)
        self._heading.setText(self.contents.current[0])
        game = self._games[page - 2] if page >= 2 else self.look.shown_game
        if old := self._previews.currentWidget():
            self._previews.removeWidget(old)
            old.deleteLater()
        if game:
            self._previews.addWidget(
                _Sample(self._context, game)
                if isinstance(game, GridGame)
                else DiagramView(self._context, game)
            )
