"""The window: which screen is up, and the intents that lead from one to another.

Screens and dialogs are imported when they are first needed, so that the window appears sooner.
"""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QCheckBox, QDialog, QFrame, QMainWindow

from parlour.core.errors import ParlourError
from parlour.core.game import Game
from parlour.core.intents import Intent
from parlour.core.language import _
from parlour.core.registry import catalogue
from parlour.desktop import keys
from parlour.desktop.context import AppContext
from parlour.desktop.dialogs.question import Question
from parlour.desktop.screens.home import Home
from parlour.desktop.widgets.basic import Button, Pages, Screen, Text, column, panel, row
from parlour.desktop.widgets.menus import Menus
from parlour.session.clocks import TimeControl
from parlour.session.session import Session
from parlour.storage import settings


class Notices(QFrame):
    """Shows the newest. Dismissing it uncovers the one before."""

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._notices = context.notices
        self.text = Text()
        self.setProperty("kind", "notice")
        dismiss = Button.wordless(_("Dismiss"), self.dismiss, "close")
        self.setLayout(row(self.text, dismiss, margins=(20, 4), grow=self.text))
        context.noticed.connect(self.refresh)

    def dismiss(self) -> None:
        del self._notices[-1:]
        self.refresh()

    def refresh(self) -> None:
        self.text.setText("".join(self._notices[-1:]))
        self.setVisible(bool(self._notices))


if TYPE_CHECKING:
    from parlour.desktop.connector import Connector
    from parlour.desktop.import_export import ImportExport

_USUAL_SIZE, _LEAST_SIZE = QSize(1000, 740), QSize(640, 480)
#: The worker starts after the board has been drawn, so that they do not compete for the processor.
_WORKER_DELAY = 150


class Window(QMainWindow):
    closed = Signal()

    def __init__(self, context: AppContext, first: Session | None = None) -> None:
        super().__init__()
        self.context, self._factory = context, context.factory
        self.session: Session | None = None
        self._may_close = False
        self._anywhere: dict[Intent, Callable[[], object]] = {
            Intent.NEW: self._new_game,
            Intent.OPEN: lambda: self.import_export.choose_file(),
            Intent.PASTE: lambda: self.import_export.paste(self.page.game),
            Intent.LIBRARY: self._show_library,
            Intent.INVITE: self._invite,
            Intent.JOIN: self._show_friends,
            Intent.PREFERENCES: self._show_preferences,
            Intent.HELP: self._show_help,
            Intent.QUIT: self.close,
            Intent.BACK: self._go_back,
        }
        self.menus, self.notices = Menus(self.ask, self._can), Notices(context)
        self.setMenuBar(self.menus)
        self._screens = Pages()
        self.setCentralWidget(panel(column(self.notices, self._screens, spacing=0, grow=self._screens)))
        self.notices.refresh()
        self.setAcceptDrops(True)
        self.setMinimumSize(_LEAST_SIZE)
        self.resize(_USUAL_SIZE.boundedTo(self.screen().availableSize()))
        if first:
            self.enter(first)
        if not self._screens.count():
            self.show_home()

    @property
    def page(self) -> Screen:
        return self._screens.page

    # Intents.

    def ask(self, intent: Intent) -> None:
        if self.page.act(intent):
            return
        if action := self._anywhere.get(intent):
            action()
        elif intent is Intent.REMATCH and self.session and self.page.can(intent):
            self.sit(self._factory.rematch(self.session))
        elif self.session and self.page.can(intent):
            self.import_export.export(intent, self.session)

    def _can(self, intent: Intent) -> bool:
        return intent in self._anywhere or self.page.can(intent)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if keys.intent(event) is Intent.BACK:
            self._go_back()

    # Screens.

    def _show(self, page: Screen) -> None:
        self._leave_session()
        self._screens.show_page(page)
        self.setWindowTitle(f"{page.game.name} – Parlour" if page.game else "Parlour")

    def _leave_session(self) -> None:
        if self.session:
            self.session = None
            self.page.leave()
            for dialog in self.page.findChildren(QDialog):  # its questions would be put to a closed session
                dialog.reject()

    def show_home(self) -> None:
        left = self.page.game if self._screens.count() else None
        self._leave_session()
        self._show(Home(self.context, lambda game: self.enter(self._factory.resume(game)), self.ask, left))

    def _go_back(self) -> None:
        if self.session and self.session.game.set_up and not self.session.is_networked:
            game = self.session.game
            self._leave_session()
            self._show_scene_menu(self._factory.resume(game), resumes=False)
        elif not isinstance(self.page, Home):
            self.show_home()

    def enter(self, session: Session) -> None:
        """Open a game at its title menu if it has one, and else at its board."""
        is_local = session.humans and not session.is_networked
        if session.game.set_up and is_local and not (session.match.outcome or session.match.can_redo):
            self._show_scene_menu(session, resumes=True)
        else:
            self.sit(session)

    def _show_scene_menu(self, session: Session, *, resumes: bool) -> None:
        from parlour.desktop.scene.menu import SceneMenu

        menu = SceneMenu(self.context, session, self.ask, resumes=resumes)
        menu.entered.connect(self.sit)
        menu.left.connect(self.show_home)
        self._show(menu)
        menu.begin()

    def sit(self, session: Session, replay: bool = False) -> None:
        from parlour.desktop.screens.game import GameScreen

        with self.context.noticing_errors():
            try:
                screen = GameScreen(self.context, session, self.ask)
            except ParlourError:
                if session.is_networked:
                    session.close()  # so that its seat can be taken up in text mode
                raise
            screen.again.connect(lambda: self._play_again(session))
            self._show(screen)
            self.session = session
            if session.is_networked:
                self.connector.follow(session, screen)
            session.begin()
            if replay:
                session.replay()
            if any(session.seats):
                QTimer.singleShot(_WORKER_DELAY, screen, lambda: self._factory.worker.prepare(session.game))

    def _play_again(self, session: Session) -> None:
        """A scene has asked for a new game, and goes on in the state that it is in."""
        if not session.act(Intent.REMATCH):
            again = self._factory.rematch(session, swap_sides=False)
            again.scene_state = session.scene_state
            self.sit(again)

    def _show_library(self) -> None:
        from parlour.desktop.screens.library import LibraryScreen

        self._leave_session()
        library = LibraryScreen(self.context, self.ask)
        library.chosen.connect(self.sit)
        self._show(library)

    # Dialogs.

    def _new_game(self) -> None:
        from parlour.desktop.dialogs.new_game import NewGame

        game: Game | None = self.page.game or next(iter(catalogue().values()), None)
        if game:
            NewGame(self, self.context, game, self.session, self.sit, self._invite_to).open()

    def _show_preferences(self) -> None:
        from parlour.desktop.dialogs.preferences import Preferences

        Preferences(self, self.context, self.page.game).open()

    def _show_help(self) -> None:
        from parlour.desktop.dialogs.help_browser import HelpBrowser

        shown = (browser for browser in self.findChildren(HelpBrowser) if browser.isVisible())
        (next(shown, None) or HelpBrowser(self, self.context)).open_at(self.page.game)

    # Friends elsewhere.

    @cached_property
    def connector(self) -> "Connector":
        from parlour.desktop.connector import Connector

        connector = Connector(self, self.context)
        connector.arrived.connect(self.sit)
        self.closed.connect(connector.close)
        return connector

    def _invite_to(self, game: Game, clock: TimeControl | None) -> None:
        self.connector.invite(game, clock)

    def _invite(self) -> None:
        """From a game for two, this goes straight to a new game like it, or to the link of a network game."""
        if (session := self.session) and session.is_networked:
            self.connector.show_invitation(session, self.page)
        elif session and len(session.game.seats) == 2:
            self.connector.invite(session.game, session.state.control)
        else:
            self._show_friends()

    def _show_friends(self) -> None:
        from parlour.desktop.dialogs.friends import Friends

        Friends(self, self.context, self.connector, self.page.game).open()

    # Files and the clipboard.

    @cached_property
    def import_export(self) -> "ImportExport":
        from parlour.desktop.import_export import ImportExport

        return ImportExport(self, self.context, self.sit)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        dropped = event.mimeData()
        if paths := [url.toLocalFile() for url in dropped.urls() if url.isLocalFile()]:
            self.import_export.open_file(paths[0])
        else:
            self.import_export.paste(self.page.game, dropped.text())

    # Quitting.

    def closeEvent(self, event: QCloseEvent) -> None:
        unfinished = self.session and len(self.session.state.turns) > 1 and not self.session.is_over
        if unfinished and not self._may_close and self.context.preferences.get(settings.CONFIRM_QUIT):
            event.ignore()
            self._ask_before_quitting()
        else:
            self._leave_session()
            self.closed.emit()

    def _ask_before_quitting(self) -> None:
        def quit_now() -> None:
            if box.isChecked():
                self.context.preferences.set(settings.CONFIRM_QUIT, False)
            self._may_close = True
            self.close()

        box = QCheckBox(_("Don't ask again"))
        kept = _("It is kept, and you can continue it next time.")
        detail = kept if self._factory.saving else _("It is not saved.")
        Question(_("Quit in the middle of this game?"), quit_now, detail=detail, box=box).pop_up(self)
