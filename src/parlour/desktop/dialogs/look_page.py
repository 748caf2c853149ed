"""The page of Preferences on which themes and colours are chosen, for all games or for one."""

from functools import partial
from typing import Any

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from parlour.core import files
from parlour.core.game import Game
from parlour.core.grid_game import GridGame
from parlour.core.language import _
from parlour.core.options import Option
from parlour.core.registry import catalogue
from parlour.desktop.context import AppContext
from parlour.desktop.widgets.basic import STRETCH, Button, column, panel, row
from parlour.desktop.widgets.fields import Swatch, add_row, combo, new_form
from parlour.storage import settings
from parlour.storage.preferences import SHARED

_THEMES = {"board": settings.BOARD_THEME, "pieces": settings.PIECE_THEME}
_PAINTS = (settings.BACKGROUND, settings.FOREGROUND, *settings.PIECE_COLOURS.values())
_SWATCHES_IN_A_ROW = 5


class LookPage(QWidget):
    game_changed = Signal()

    def __init__(self, context: AppContext, game: Game[Any] | None) -> None:
        super().__init__()
        self._context = context
        self._games = {id: each for id, each in catalogue().items() if isinstance(each, GridGame)}
        names = {SHARED: _("All games")} | {id: each.name for id, each in self._games.items()}
        self.scope = combo(_("For"), names, game and game.id)
        self._usual_game = self._games.get(self.scope.currentData()) or next(iter(self._games.values()), None)
        self.scope.currentIndexChanged.connect(self._refresh)
        self.scope.currentIndexChanged.connect(self.game_changed)
        self.themes = {kind: self._theme_menu(kind) for kind in _THEMES}
        self.swatches = {paint.name: Swatch(paint.label) for paint in _PAINTS}
        for paint in _PAINTS:
            self.swatches[paint.name].chosen.connect(partial(self._keep, paint))
        form = new_form()
        add_row(form, _("For"), self.scope)
        for kind, menu in self.themes.items():
            add_row(form, _THEMES[kind].label, menu)
        for paint in settings.BACKGROUND, settings.FOREGROUND:
            add_row(form, paint.label, panel(row(self.swatches[paint.name], STRETCH)))
        add_row(form, _("Piece colours"), self._palette())
        self.reset = Button(_("Reset"), self._reset)
        self.setLayout(
            column(form, 6, row(self.reset, Button(_("Add a theme…"), self._open_folder), STRETCH), STRETCH)
        )
        context.changed.connect(self._refresh)
        self._refresh()

    @property
    def shown_game(self) -> GridGame[Any] | None:
        return self._games.get(self.scope.currentData(), self._usual_game)

    def _theme_menu(self, kind: str) -> QComboBox:
        themes = {theme.id: theme.name for theme in self._context.themes.themes(kind)}
        menu = combo(_THEMES[kind].label, {"": _("The game's own")} | themes)
        menu.activated.connect(lambda: self._keep(_THEMES[kind], menu.currentData()))
        return menu

    def _palette(self) -> QWidget:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        grid.setColumnStretch(_SWATCHES_IN_A_ROW, 1)
        for place, colour in enumerate(settings.PIECE_COLOURS):
            grid.addWidget(self.swatches[colour], *divmod(place, _SWATCHES_IN_A_ROW))
        return panel(grid)

    def _keep(self, option: Option[str], value: str) -> None:
        section = self.scope.currentData()
        self._forget_in_games(option)
        self._context.preferences.set(option, value, section)

    def _reset(self) -> None:
        options = (*_THEMES.values(), *_PAINTS)
        self._forget_in_games(*options)
        self._context.preferences.reset(*options, game=self.scope.currentData())

    def _forget_in_games(self, *options: Option[str]) -> None:
        """A choice for all games must show in all of them, also where one had its own."""
        if self.scope.currentData() == SHARED:
            for id in self._games:
                self._context.preferences.reset(*options, game=id)

    def _refresh(self) -> None:
        for kind, menu in self.themes.items():
            chosen = self._context.preferences.get(_THEMES[kind], self.scope.currentData())
            menu.setCurrentIndex(max(0, menu.findData(chosen)))
        if game := self.shown_game:
            skin = self._context.skin(game)
            self.swatches[settings.BACKGROUND.name].show_colour(skin.background)
            self.swatches[settings.FOREGROUND.name].show_colour(skin.foreground)
            for colour in settings.PIECE_COLOURS:
                self.swatches[colour].show_colour(skin.colour(colour))

    def _open_folder(self) -> None:
        folder = self._context.themes.own_folder
        message = _("Put a theme's folder in {path}, and open Preferences again")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            QDesktopServices.openUrl(QUrl.fromLocalFile(folder))
        except OSError as error:
            message = _("The folder {path} cannot be made: {cause}")
            self._context.notice(message.format(path=files.shown(folder), cause=files.cause_of(error)))
        else:
            self._context.notice(message.format(path=files.shown(folder)))
