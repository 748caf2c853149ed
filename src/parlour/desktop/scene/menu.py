"""Leads from loading to the title menu, and from there through the set-up to a table."""

from collections.abc import Callable
from typing import Any, ClassVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedLayout

from parlour.core.game import Game
from parlour.core.intents import Intent
from parlour.core.language import _
from parlour.core.scene import SceneGame
from parlour.desktop.context import AppContext
from parlour.desktop.dialogs.question import Question
from parlour.desktop.scene.loading import Loading
from parlour.desktop.scene.set_up import SetUp
from parlour.desktop.scene.title import TitleMenu
from parlour.desktop.widgets.basic import Screen
from parlour.session.seats import Seats
from parlour.session.session import Session


class SceneMenu(Screen):
    #: With the table to sit down at.
    entered = Signal(object)
    left = Signal()

    _loaded: ClassVar[set[str]] = set()

    def __init__(
        self, context: AppContext, session: Session, ask: Callable[[Intent], object], *, resumes: bool
    ) -> None:
        """`session` is the pattern for the set-up. If it is under way it can go on, at once if `resumes`."""
        super().__init__()
        self._context, self._session, self._ask, self.game = context, session, ask, session.game
        self._under_way = len(session.state.turns) > 1 and not session.match.outcome
        self._pages = QStackedLayout(self)
        self._after_loading = self._continue if resumes and self._under_way else self._show_title

    def begin(self) -> None:
        game = self._session.game
        if game.id in self._loaded or not isinstance(game, SceneGame):
            self._after_loading()
            return
        loading = Loading(game.scene)
        loading.finished.connect(lambda: self._loaded.add(game.id))
        loading.finished.connect(self._after_loading)
        loading.failed.connect(self._context.notice)
        loading.failed.connect(self.left)
        self._show(loading)

    def act(self, intent: Intent) -> bool:
        if intent is Intent.BACK:
            question = _("Leave {game}?").format(game=self._session.game.name)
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
        self._show(TitleMenu(self._context, self._session.game, choices))

    def _show_set_up(self) -> None:
        set_up = SetUp(self._context, self._session.game, self._session.seats)
        set_up.abandoned.connect(self._show_title)
        set_up.confirmed.connect(self._start)
        self._show(set_up)

    def _continue(self) -> None:
        self.entered.emit(self._session)

    def _start(self, game: Game[Any], seats: Seats) -> None:
        session = self._session
        # An untouched table may have a seed or a clock that was asked for on the command line.
        fits = not session.match._tree.root.children and (game, seats) == (session.game, session.seats)
        self.entered.emit(session if fits else self._context.factory.start(game, seats))
