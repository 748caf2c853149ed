"""The window: which screen is up, and the intents that lead from one to another.

Screens and dialogs are imported when they are first needed, so that the window appears sooner.
"""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSize, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QCheckBox, QDialog, QMainWindow, QStackedWidget

from parlour.core.game import Game
from parlour.core.intents import Intent
from parlour.core.language import _
from parlour.core.registry import catalogue
from parlour.desktop import keys
from parlour.desktop.home import Home
from parlour.desktop.menus import Menus
from parlour.desktop.notices import Notices
from parlour.desktop.question import Question
from parlour.desktop.shell import Shell
from parlour.desktop.widgets import Screen, column, panel
from parlour.storage import settings
from parlour.table.news import News
from parlour.table.table import Table

if TYPE_CHECKING:
    from parlour.desktop.exchange import Exchange
    from parlour.desktop.network.porter import Porter
    from parlour.desktop.table_screen import TableScreen

_USUAL_SIZE, _LEAST_SIZE = QSize(1000, 740), QSize(640, 480)
#: The worker starts after the board has been drawn, so that they do not compete for the processor.
_WORKER_DELAY = 150


class Window(QMainWindow):
    closed = Signal()

    def __init__(self, shell: Shell, first: Table | None = None) -> None:
        super().__init__()
        self.shell, self._house = shell, shell.house
        self.table: Table | None = None
        self._may_close = False
        self._anywhere: dict[Intent, Callable[[], object]] = {
            Intent.NEW: self._new_game,
            Intent.OPEN: lambda: self.exchange.choose_file(),
            Intent.PASTE: lambda: self.exchange.paste(self.page.game),
            Intent.LIBRARY: self._show_library,
            Intent.INVITE: self._invite,
            Intent.JOIN: self._show_friends,
            Intent.PREFERENCES: self._show_preferences,
            Intent.HELP: self._show_help,
            Intent.QUIT: self.close,
            Intent.BACK: self._go_back,
        }
        self.menus, self.notices = Menus(self.ask, self._can), Notices(shell)
        self.setMenuBar(self.menus)
        self._screens = QStackedWidget()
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
        page = self._screens.currentWidget()
        assert isinstance(page, Screen)
        return page

    # Intents.

    def ask(self, intent: Intent) -> None:
        if self.page.act(intent):
            return
        if action := self._anywhere.get(intent):
            action()
        elif self.table and self.page.can(intent):
            self._ask_of_table(intent, self.table)

    def _ask_of_table(self, intent: Intent, table: Table) -> None:
        match intent:
            case Intent.REMATCH:
                self.sit(self._house.rematch(table))
            case Intent.SAVE:
                self.exchange.save(table)
            case Intent.COPY_GAME:
                self.exchange.copy_game(table)
            case Intent.COPY_POSITION:
                self.exchange.copy_position(table)
            case Intent.SAVE_PICTURE:
                self.exchange.save_picture(table, self.page.turned)

    def _can(self, intent: Intent) -> bool:
        return intent in self._anywhere or self.page.can(intent)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if keys.intent(event) is Intent.BACK:
            self._go_back()

    # Screens.

    def _show(self, page: Screen) -> None:
        self._leave_table()
        old = self._screens.currentWidget()
        self._screens.setCurrentIndex(self._screens.addWidget(page))
        page.take_focus()
        self.setWindowTitle(f"{page.game.name} – Parlour" if page.game else "Parlour")
        if old:
            self._screens.removeWidget(old)
            old.deleteLater()

    def _leave_table(self) -> None:
        if self.table:
            self.table = None
            self.page.leave()
            for dialog in self.page.findChildren(QDialog):  # its questions would be put to a closed table
                dialog.reject()

    def show_home(self) -> None:
        left = self.page.game if self._screens.count() else None
        self._leave_table()
        self._show(Home(self.shell, lambda game: self.enter(self._house.resume(game)), self.ask, left))

    def _go_back(self) -> None:
        if self.table and self.table.game.set_up and not self.table.sitting.afar:
            game = self.table.game
            self._leave_table()
            self._show_foyer(self._house.resume(game), resumes=False)
        elif not isinstance(self.page, Home):
            self.show_home()

    def enter(self, table: Table) -> None:
        """Come to a game by its front door: its title menu if it has one, else the table itself."""
        is_local = table.sitting.humans and not table.sitting.afar
        if table.game.set_up and is_local and not (table.match.outcome or table.match.can_redo):
            self._show_foyer(table, resumes=True)
        else:
            self.sit(table)

    def _show_foyer(self, table: Table, *, resumes: bool) -> None:
        from parlour.desktop.foyer.foyer import Foyer

        foyer = Foyer(self.shell, table, self.ask, resumes=resumes)
        foyer.entered.connect(self.sit)
        foyer.left.connect(self.show_home)
        self._show(foyer)
        foyer.begin()

    def sit(self, table: Table, replay: bool = False, scene_state: object = None) -> None:
        with self.shell.noticing_errors():
            screen = self._screen_for(table, scene_state)
            screen.again.connect(lambda state: self.sit(self._house.rematch(table, False), scene_state=state))
            screen.branched.connect(lambda move: self._try_again(table, move))
            self._show(screen)
            self.table = table
            table.begin()
            if replay:
                table.replay()
            if any(table.sitting.seats):
                QTimer.singleShot(_WORKER_DELAY, screen, lambda: self._house.worker.prepare(table.game))

    def _screen_for(self, table: Table, scene_state: object) -> "TableScreen":
        if table.sitting.afar:
            from parlour.desktop.network.screen import screen_for

            return screen_for(self.shell, table, self.ask, self.porter, self.sit)
        from parlour.desktop.table_screen import TableScreen

        return TableScreen(self.shell, table, self.ask, scene_state)

    def _try_again(self, table: Table, move: str) -> None:
        self.sit(copy := self._house.try_again(table))
        if move:
            copy.play(move)
        copy.tell(News("told", _("This is a copy. The game itself is in the library.")))

    def _show_library(self) -> None:
        from parlour.desktop.library_screen import LibraryScreen

        self._leave_table()
        library = LibraryScreen(self.shell, self.ask)
        library.chosen.connect(self.sit)
        self._show(library)

    # Dialogs.

    def _new_game(self) -> None:
        from parlour.desktop.new_game import NewGame

        game: Game[Any] | None = self.page.game or next(iter(catalogue().values()), None)
        if game:
            NewGame(
                self, self.shell, game, self.table, self.sit, lambda *wish: self.porter.invite(*wish)
            ).open()

    def _show_preferences(self) -> None:
        from parlour.desktop.preferences import Preferences

        Preferences(self, self.shell, self.page.game).open()

    def _show_help(self) -> None:
        from parlour.desktop.help_browser import HelpBrowser

        shown = (browser for browser in self.findChildren(HelpBrowser) if browser.isVisible())
        (next(shown, None) or HelpBrowser(self, self.shell)).open_at(self.page.game)

    # Friends elsewhere.

    @cached_property
    def porter(self) -> "Porter":
        from parlour.desktop.network.porter import Porter

        porter = Porter(self, self.shell)
        porter.arrived.connect(self.sit)
        self.closed.connect(porter.close)
        return porter

    def _invite(self) -> None:
        """From a table for two, this goes straight to a new game like the one on show."""
        if (table := self.table) and len(table.game.seats) == 2:
            self.porter.invite(table.game, table.sitting.clocks.control if table.sitting.clocks else None)
        else:
            self._show_friends()

    def _show_friends(self) -> None:
        from parlour.desktop.network.friends import Friends

        Friends(self, self.shell, self.porter, self.page.game).open()

    # Files and the clipboard.

    @cached_property
    def exchange(self) -> "Exchange":
        from parlour.desktop.exchange import Exchange

        return Exchange(self, self.shell, self.sit)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        dropped = event.mimeData()
        if paths := [url.toLocalFile() for url in dropped.urls() if url.isLocalFile()]:
            self.exchange.open_file(paths[0])
        else:
            self.exchange.paste(self.page.game, dropped.text())

    # Quitting.

    def closeEvent(self, event: QCloseEvent) -> None:
        unfinished = self.table and self.table.timeline.cursor and not self.table.timeline.turns[-1].outcome
        if unfinished and not self._may_close and self.shell.preferences.get(settings.CONFIRM_QUIT):
            event.ignore()
            self._ask_before_quitting()
        else:
            self._leave_table()
            self.closed.emit()

    def _ask_before_quitting(self) -> None:
        def quit_now() -> None:
            if box.isChecked():
                self.shell.preferences.set(settings.CONFIRM_QUIT, False)
            self._may_close = True
            self.close()

        box = QCheckBox(_("Don't ask again"))
        kept = (
            _("It is kept, and you can continue it next time.")
            if self._house.saving
            else _("It is not saved.")
        )
        Question(_("Quit in the middle of this game?"), quit_now, detail=kept, box=box).pop_up(self)
