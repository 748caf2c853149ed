"""The window: which screen is up, and the intents that lead from one to another.

Screens and dialogs are imported when they are first needed, so that the window appears sooner.
"""

import re
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QCheckBox, QDialog, QFrame, QMainWindow

from parlour.core.errors import ParlourError
from parlour.core.game import Game
from parlour.core.grid_game import GridGame
from parlour.core.intents import Intent
from parlour.core.language import _
from parlour.core.registry import catalogue
from parlour.desktop import keys
from parlour.desktop.context import AppContext
from parlour.desktop.dialogs.question import Question
from parlour.desktop.widgets.basic import Button, Pages, Screen, Text, column, panel, row
from parlour.desktop.widgets.menus import Menus
from parlour.session.clocks import TimeControl
from parlour.session.practice import Practice
from parlour.session.session import Session
from parlour.session.study import Study
from parlour.session.transitions import follow
from parlour.storage import settings

if TYPE_CHECKING:
    from parlour.desktop.connector import Connector
    from parlour.desktop.import_export import ImportExport

_USUAL_SIZE, _LEAST_SIZE = QSize(1000, 740), QSize(360, 480)
#: The worker starts after the board has been drawn, so that they do not compete for the processor.
_WORKER_DELAY = 150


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


class Window(QMainWindow):
    closed = Signal()

    def __init__(self, context: AppContext, first: Session | None = None, *, shows: bool = False) -> None:
        """With `shows`, the window is put on the screen at once, and its content follows."""
        super().__init__()
        self.context, self._factory = context, context.factory
        self.setWindowTitle("Parlour")
        self.setMinimumSize(_LEAST_SIZE)
        self._restore_size()
        if shows:
            self.show()
        self.session: Session | None = None
        self._may_close = False
        self._anywhere: dict[Intent, Callable[[], object]] = {
            Intent.NEW: self._new_game,
            Intent.OPEN: lambda: self.import_export.choose_file(),
            Intent.PASTE: lambda: self.import_export.paste(self.page.game),
            Intent.IMPORT: lambda: self.import_export.choose_to_import(),
            Intent.LIBRARY: self._show_library,
            Intent.LEARN: lambda: self._show_lessons(self.page.game),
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
        self._parts = column(self.notices, self._screens, spacing=0, grow=self._screens)
        self.setCentralWidget(panel(self._parts))
        self.notices.refresh()
        self.setAcceptDrops(True)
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
        elif intent is Intent.EDIT_POSITION and self.session and self.page.can(intent):
            self._edit_position(self.session)
        elif self.session and not self._follow(intent) and self.page.can(intent):
            self.import_export.export(intent, self.session)

    def _follow(self, intent: Intent) -> bool:
        """Show the session that the intent leads to, if it leads to one."""
        with self.context.noticing_errors():
            if not (self.session and (following := follow(self._factory, self.session, intent))):
                return False
            self.sit(following)
        return True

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
        from parlour.desktop.screens.home import Home

        is_first = not self._screens.count()
        left = None if is_first else self.page.game
        self._leave_session()
        home = Home(self.context, self.ask, left)
        for tile in () if is_first else home.tiles:  # a window that is opening does not wait for them
            tile.fill()
        home.game_chosen.connect(self._choose)
        home.session_chosen.connect(self.sit)
        home.outdated.connect(self.show_home)
        self._show(home)

    def _choose(self, game: Game) -> None:
        """Go on with its last game, or else ask whom to play, where there is a choice."""
        if len(game.seats) == 2 and not game.set_up and not self._factory.under_way(game):
            self._ask_how_to_start(game)
        else:
            self.enter(self._factory.resume(game))

    def _go_back(self) -> None:
        from parlour.desktop.screens.home import Home

        session = self.session
        if self._follow(Intent.BACK):
            return
        if isinstance(session, Practice):
            self._show_lessons(session.game)
        elif session and session.game.set_up and not session.is_networked:
            self._leave_session()
            self._show_scene_menu(self._factory.resume(session.game), resumes=False)
        elif self.page.way_back:
            self.page.way_back()
        elif not isinstance(self.page, Home):
            self.show_home()

    def enter(self, session: Session) -> None:
        """Open a game at its title menu if it has one, and else at its board."""
        is_local = session.humans and not (session.is_networked or isinstance(session, Practice))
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
            screen.explored.connect(self._open_explored)
            self._show(screen)
            self.session = session
            if session.is_networked:
                self.connector.follow(session, screen)
            session.begin()
            if replay:
                session.replay()
            if any(session.seats) and not isinstance(session, Practice):
                QTimer.singleShot(_WORKER_DELAY, screen, lambda: self._factory.worker.prepare(session.game))

    def _play_again(self, session: Session) -> None:
        """A scene has asked for a new game, and goes on in the state that it is in."""
        if not session.act(Intent.REMATCH):
            again = self._factory.rematch(session, swap_sides=False)
            again.scene_state = session.scene_state
            self.sit(again)

    def _open_explored(self, id: int) -> None:
        assert isinstance(self.session, Study)
        with self.context.noticing_errors():
            self.sit(self._factory.study_explored(self.session, id))

    def _show_library(self) -> None:
        from parlour.desktop.screens.library import LibraryScreen

        board = self.session.match.copy() if self.session else None
        self._leave_session()
        library = LibraryScreen(self.context, self.ask, board)
        library.chosen.connect(self.sit)
        self._show(library)

    def _show_lessons(self, game: Game | None) -> None:
        from parlour.desktop.screens.learn import LearnScreen

        self._leave_session()
        screen = LearnScreen(self.context, self.ask, game)
        screen.chosen.connect(self.sit)
        self._show(screen)

    def _edit_position(self, session: Session) -> None:
        from parlour.desktop.screens.editor import EditorScreen
        from parlour.session.editor import PositionEditor

        def show() -> None:
            screen = EditorScreen(self.context, editor, self.ask)
            screen.chosen.connect(self.sit)
            screen.outgrown.connect(show)
            screen.way_back = go_back
            self._show(screen)

        def go_back() -> None:
            with self.context.noticing_errors():
                self.sit(self._factory.reopen(session))

        assert isinstance(session.game, GridGame)
        editor = PositionEditor(session.game, session.match.view(session.viewer).state)
        show()

    # Dialogs.

    def _new_game(self) -> None:
        game: Game | None = self.page.game or next(iter(catalogue().values()), None)
        if game and self.page.game and len(game.seats) == 2 and not game.set_up:
            self._ask_how_to_start(game)
        elif game:
            self._show_full_form(game)

    def _ask_how_to_start(self, game: Game) -> None:
        from parlour.desktop.dialogs.start import Start

        dialog = Start(self, self.context, game.with_options(), self.session, self._invite_to)
        dialog.started.connect(self.sit)
        dialog.more_wanted.connect(lambda: self._show_full_form(game))
        dialog.lessons_wanted.connect(lambda: self._show_lessons(game))
        dialog.open()

    def _show_full_form(self, game: Game) -> None:
        from parlour.desktop.dialogs.new_game import NewGame

        NewGame(self, self.context, game.with_options(), self.session, self.sit, self._invite_to).open()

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

        files = ImportExport(self, self.context, self.sit)
        files.is_studying = lambda: isinstance(self.session, Study)
        files.bar.finished.connect(self._show_imported_games)
        self.closed.connect(files.bar.stop)
        self._parts.insertWidget(1, files.bar)
        return files

    def _show_imported_games(self) -> None:
        from parlour.desktop.screens.library import LibraryScreen

        if isinstance(self.session, Study) and self.session.explorer:
            self.session.explorer.look_again()
        elif isinstance(self.page, LibraryScreen):
            self.page.database.search()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        dropped = event.mimeData()
        if paths := [url.toLocalFile() for url in dropped.urls() if url.isLocalFile()]:
            self.import_export.drop(paths)
        else:
            self.import_export.paste(self.page.game, dropped.text())

    # Its size.

    def _restore_size(self) -> None:
        stored = re.fullmatch(
            r"([0-9]{3,5})x([0-9]{3,5})( max)?", self.context.preferences.get(settings.WINDOW_SIZE)
        )
        size = QSize(int(stored[1]), int(stored[2])) if stored else _USUAL_SIZE
        self.resize(size.boundedTo(self.screen().availableSize()))
        if stored and stored[3]:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self._first_size = self._size_text()

    def _size_text(self) -> str:
        size = self.normalGeometry().size() if self.isMaximized() and self.isVisible() else self.size()
        return f"{size.width()}x{size.height()}{' max' * self.isMaximized()}"

    # Quitting.

    def closeEvent(self, event: QCloseEvent) -> None:
        unfinished = self.session and len(self.session.state.turns) > 1 and not self.session.is_over
        unfinished = unfinished and not isinstance(self.session, Study | Practice)
        if unfinished and not self._may_close and self.context.preferences.get(settings.CONFIRM_QUIT):
            event.ignore()
            self._ask_before_quitting()
        else:
            self._leave_session()
            if self._size_text() != self._first_size:
                self.context.preferences.set(settings.WINDOW_SIZE, self._size_text())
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
