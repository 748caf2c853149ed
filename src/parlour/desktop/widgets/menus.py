"""The menus, which are the same in every game. Each item is an intent."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenuBar

from parlour.core.intents import READINGS, Ask, Intent
from parlour.core.language import _

#: Each menu is groups of items.
_MENUS = {
    _("&Game"): (
        (Intent.NEW, Intent.OPEN, Intent.SAVE, Intent.LIBRARY, Intent.IMPORT),
        (Intent.INVITE, Intent.JOIN),
        (Intent.UNDO, Intent.REDO, Intent.HINT),
        (Intent.PREFERENCES,),
        (Intent.QUIT,),
    ),
    _("&Edit"): ((Intent.COPY_GAME, Intent.COPY_POSITION, Intent.PASTE), (Intent.SAVE_PICTURE,)),
    _("&Study"): (
        (Intent.LEARN,),
        (Intent.STUDY, Intent.EDIT_POSITION, Intent.PLAY_FROM_HERE),
        (Intent.ENGINE, Intent.RATE, Intent.REVIEW),
        (Intent.PROMOTE, Intent.PRUNE),
        (Intent.PREVIOUS_GAME, Intent.NEXT_GAME),
    ),
    _("&Table"): (
        (Intent.PAUSE, Intent.TURN_BOARD),
        (Intent.OFFER_DRAW, Intent.RESIGN, Intent.REMATCH),
    ),
    _("&Help"): ((Intent.HELP,), READINGS),
}
_ROLES = {Intent.PREFERENCES: QAction.MenuRole.PreferencesRole, Intent.QUIT: QAction.MenuRole.QuitRole}


class Menus(QMenuBar):
    """Items are disabled only while a menu is open, so that a shortcut always acts or says why not."""

    def __init__(self, ask: Ask, can: Callable[[Intent], bool]) -> None:
        super().__init__()
        self.items: dict[Intent, QAction] = {}
        for title, groups in _MENUS.items():
            menu = self.addMenu(title)
            menu.aboutToShow.connect(lambda: self._enable(can))
            menu.aboutToHide.connect(lambda: self._enable(lambda _intent: True))
            for group in groups:
                menu.addSeparator()
                for intent in group:
                    item = self.items[intent] = menu.addAction(intent.label)
                    item.setShortcuts([QKeySequence(key) for key in intent.keys])
                    item.setAutoRepeat(False)
                    item.setMenuRole(_ROLES.get(intent, QAction.MenuRole.NoRole))
                    item.triggered.connect(lambda _checked=False, intent=intent: ask(intent))

    def _enable(self, can: Callable[[Intent], bool]) -> None:
        for intent, item in self.items.items():
            item.setEnabled(can(intent))
