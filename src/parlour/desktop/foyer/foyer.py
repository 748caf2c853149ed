"""Leads from loading to the title menu, and from there through the set-up to a table."""

from collections.abc import Callable
from typing import Any, ClassVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedLayout

from parlour.core.game import Game
from parlour.core.intents import Intent
from parlour.core.language import _
from parlour.core.scene import SceneGame
from parlour.desktop.foyer.loading import Loading
from parlour.desktop.foyer.set_up import SetUp
from parlour.desktop.foyer.title import TitleMenu
from parlour.desktop.question import Question
from parlour.desktop.shell import Shell
from parlour.desktop.widgets import Screen
from parlour.table.seats import Seats
from parlour.table.table import Table


class Foyer(Screen):
    #: With the table to sit down at.
    entered = Signal(object)
    left = Signal()

    _loaded: ClassVar[set[str]] = set()

    def __init__(self, shell: Shell, table: Table, ask: Callable[[Intent], object], *, resumes: bool) -> None:
        """`table` is the pattern for the set-up. If it is under way it can go on, at once if `resumes`."""
        super().__init__()
        self._shell, self._table, self._ask, self.game = shell, table, ask, table.game
        self._under_way = table.timeline.cursor > 0 and not table.match.outcome
        self._pages = QStackedLayout(self)
        self._after_loading = self._continue if resumes and self._under_way else self._show_title

    def begin(self) -> None:
        game = self._table.game
        if game.id in self._loaded or not isinstance(game, SceneGame):
            self._after_loading()
            return
        loading = Loading(game.scene)
        loading.finished.connect(lambda: self._loaded.add(game.id))
        loading.finished.connect(self._after_loading)
        loading.failed.connect(self._shell.notice)
        loading.failed.connect(self.left)
        self._show(loading)

    def act(self, intent: Intent) -> bool:
        if intent is Intent.BACK:
            question = _("Leave {game}?").format(game=self._table.game.name)
            self._show(Question(question, self.left.emit, self._show_title))
        return intent is Intent.BACK

    @property
    def page(self) -> Screen:
        page = self._pages.currentWidget()
        assert isinstance(page, Screen)
        return page

    def _show(self, page: Screen) -> None:
        old = self._pages.currentWidget()
        self._pages.setCurrentIndex(self._pages.addWidget(page))
        self.first_focus = page
        page.take_focus()
        if old:
            self._pages.removeWidget(old)
            old.deleteLater()

    def _show_title(self) -> None:
        choices: dict[str, Callable[[], object]] = {_("Continue"): self._continue} if self._under_way else {}
        choices[_("Play")] = self._show_set_up
        choices[_("How to Play")] = lambda: self._ask(Intent.HELP)
        choices[_("Quit")] = self.left.emit
        self._show(TitleMenu(self._shell, self._table.game, choices))

    def _show_set_up(self) -> None:
        set_up = SetUp(self._shell, self._table.game, self._table.sitting.seats)
        set_up.abandoned.connect(self._show_title)
        set_up.confirmed.connect(self._start)
        self._show(set_up)

    def _continue(self) -> None:
        self.entered.emit(self._table)

    def _start(self, game: Game[Any], seats: Seats) -> None:
        table = self._table
        # An untouched table may have a seed or a clock that was asked for on the command line.
        fits = len(table.timeline.turns) == 1 and (game, seats) == (table.game, table.sitting.seats)
        self.entered.emit(table if fits else self._shell.house.start(game, seats))
