"""The screens before a scene game: loading, the title menu, and the way through the set-up to a session."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, ClassVar

from PySide6.QtCore import QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QShowEvent

from parlour.core.errors import FileError
from parlour.core.game import Game
from parlour.core.intents import DIRECTIONS, Ask, Intent
from parlour.core.language import _
from parlour.core.scene import Scene, SceneGame
from parlour.desktop.context import AppContext
from parlour.desktop.dialogs.question import Question
from parlour.desktop.scene.painter import ScenePainter
from parlour.desktop.scene.set_up import SetUp
from parlour.desktop.widgets.basic import STRETCH, Button, Pages, Screen, Text, column, row
from parlour.desktop.widgets.thumbnails import Thumbnail
from parlour.session.seats import Seats
from parlour.session.session import Session

_DOT_MILLISECONDS = 250
_DOTS = 3


class Loading(Screen):
    """It lasts for one cycle of dots, or until the work is done if that is later. Any key skips the wait."""

    finished = Signal()
    failed = Signal(str)

    def __init__(self, scene: Scene[Any]) -> None:
        super().__init__()
        self._work: Iterator[object] | None = self._draw(scene)
        self._dots_shown = 0
        self.label = Text(_("Loading") + "." * _DOTS, "heading", wraps=False)
        self.label.setFixedWidth(self.label.sizeHint().width() * 3 // 2)  # or each dot would shift the word
        self.setLayout(column(STRETCH, row(STRETCH, self.label, STRETCH), STRETCH))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._dotting, self._working = QTimer(self), QTimer(self)
        self._dotting.timeout.connect(self._add_dot)
        self._working.timeout.connect(self._work_a_little)

    def showEvent(self, event: QShowEvent) -> None:
        if not self._dots_shown:
            self._add_dot()
            self._dotting.start(_DOT_MILLISECONDS)
            self._working.start(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self._skip()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._skip()

    def _draw(self, scene: Scene[Any]) -> Iterator[object]:
        painter = ScenePainter(scene, QSizeF(self.size()), self.devicePixelRatioF())
        yield from map(painter.art.renderer, painter.art.names)
        yield from map(painter.pixmap, scene.poster().sprites)

    def _add_dot(self) -> None:
        self._dots_shown += 1
        if self._dots_shown <= _DOTS or self._work:
            self.label.setText(_("Loading") + "." * ((self._dots_shown - 1) % _DOTS + 1))
        self._finish_if_ready()

    def _work_a_little(self) -> None:
        try:
            if self._work and next(self._work, None) is None:
                self._work = None
                self._working.stop()
                self._finish_if_ready()
        except FileError as error:
            self._work = None
            self._stop()
            self.failed.emit(str(error))

    def _skip(self) -> None:
        self._dots_shown += _DOTS
        self._finish_if_ready()
        while self._work:
            self._work_a_little()

    def _finish_if_ready(self) -> None:
        if self._dots_shown > _DOTS and not self._work and self._dotting.isActive():
            self._stop()
            self.finished.emit()

    def _stop(self) -> None:
        self._dotting.stop()
        self._working.stop()


class _Choice(Button):
    def __init__(self, label: str, action: Callable[[], object]) -> None:
        super().__init__(label, action, "choice", "nothing")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumWidth(230)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.show_icon("pointer")

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.show_icon("nothing")


class TitleMenu(Screen):
    def __init__(self, context: AppContext, game: Game, choices: Mapping[str, Callable[[], object]]) -> None:
        super().__init__()
        self._context = context
        self.choices = [_Choice(label, action) for label, action in choices.items()]
        picture, name = Thumbnail(context, game), Text(game.name, "title", centred=True)
        menu = row(STRETCH, column(*self.choices, spacing=2), STRETCH)
        self.setLayout(column(name, picture, menu, spacing=16, margins=(24, 20), grow=picture))
        self.first_focus = self.choices[0]

    def act(self, intent: Intent) -> bool:
        if intent not in DIRECTIONS:
            return False
        here = next((place for place, choice in enumerate(self.choices) if choice is self.focusWidget()), 0)
        self.choices[(here + sum(DIRECTIONS[intent])) % len(self.choices)].setFocus()
        self._context.sound("tick")
        return True


class SceneMenu(Screen):
    #: With the session to show.
    entered = Signal(object)
    left = Signal()

    _loaded: ClassVar[set[str]] = set()

    def __init__(self, context: AppContext, session: Session, ask: Ask, *, resumes: bool) -> None:
        """`session` is the pattern for the set-up. If it is under way it can go on, at once if `resumes`."""
        super().__init__()
        self._context, self._session, self._ask, self.game = context, session, ask, session.game
        self._under_way = len(session.state.turns) > 1 and not session.match.outcome
        self._pages = Pages()
        self.setLayout(column(self._pages))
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
        return self._pages.page

    def _show(self, page: Screen) -> None:
        self.first_focus = page
        self._pages.show_page(page)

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

    def _start(self, game: Game, seats: Seats) -> None:
        session = self._session
        # An untouched game may have a seed or a clock that was asked for on the command line.
        fits = not session.match._tree.root.children and (game, seats) == (session.game, session.seats)
        self.entered.emit(session if fits else self._context.factory.start(game, seats))
