"""The menus, which are the same in every game. Each item is an intent."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenuBar

from parlour.core.intents import KEYS, Ask, Intent
from parlour.core.language import _

#: Each menu is groups of items.
_MENUS = {
    _("&Game"): (
        {
            Intent.NEW: _("&New…"),
            Intent.OPEN: _("&Open…"),
            Intent.SAVE: _("&Save…"),
            Intent.LIBRARY: _("&Library"),
        },
        {Intent.INVITE: _("&Invite a Friend…"), Intent.JOIN: _("&Join or Continue a Network Game…")},
        {Intent.UNDO: _("&Undo"), Intent.REDO: _("&Redo"), Intent.HINT: _("&Hint")},
        {Intent.PREFERENCES: _("&Preferences…")},
        {Intent.QUIT: _("&Quit")},
    ),
    _("&Edit"): (
        {
            Intent.COPY_GAME: _("&Copy the Game"),
            Intent.COPY_POSITION: _("Copy the P&osition"),
            Intent.PASTE: _("&Paste a Game or Position"),
        },
        {Intent.SAVE_PICTURE: _("&Save the Board as a Picture…")},
    ),
    _("&Table"): (
        {Intent.RATE: _("Rate &Every Move"), Intent.REVIEW: _("Re&view the Game")},
        {
            Intent.PROMOTE: _("Make This Variation the &Main Line"),
            Intent.PRUNE: _("Delete From This M&ove On"),
        },
        {Intent.PAUSE: _("&Pause or Resume"), Intent.TURN_BOARD: _("&Turn the Board")},
        {Intent.OFFER_DRAW: _("Offer a &Draw"), Intent.RESIGN: _("Re&sign"), Intent.REMATCH: _("&Rematch")},
    ),
    _("&Help"): ({Intent.HELP: _("&How to Play")},),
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
                for intent, label in group.items():
                    item = self.items[intent] = menu.addAction(label)
                    item.setShortcuts([QKeySequence(key) for key in KEYS.get(intent, ())])
                    item.setAutoRepeat(False)
                    item.setMenuRole(_ROLES.get(intent, QAction.MenuRole.NoRole))
                    item.triggered.connect(lambda _checked=False, intent=intent: ask(intent))

    def _enable(self, can: Callable[[Intent], bool]) -> None:
        for intent, item in self.items.items():
            item.setEnabled(can(intent))
