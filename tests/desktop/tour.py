"""Visits every screen and dialog, and prints all the text that they hold, as JSON."""

import json

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QTabBar, QTableView, QTextBrowser, QWidget

import parlour
from parlour.core.intents import Intent
from parlour.desktop.application import Application
from parlour.desktop.context import AppContext
from parlour.desktop.widgets.listing import Listing
from parlour.desktop.window import Window
from parlour.storage import settings

PROPERTIES = ("text", "title", "windowTitle", "toolTip", "placeholderText", "suffix", "specialValueText")


def texts_of(widget):
    yield from (widget.property(name) for name in (*PROPERTIES, "accessibleName", "accessibleDescription"))
    if isinstance(widget, QComboBox):
        yield from map(widget.itemText, range(widget.count()))
    if isinstance(widget, QTabBar):
        yield from map(widget.tabText, range(widget.count()))
    if isinstance(widget, QTextBrowser):
        yield widget.toPlainText()
    if isinstance(widget, QTableView):
        rows = widget.model()
        yield from rows.headings
        yield from (text for item in rows.items for text in rows.describe(item))
    if hasattr(widget, "part_name"):
        yield from map(widget.part_name, range(widget.part_count()))
    if hasattr(widget, "still"):
        yield from (label.text for label in widget.still.labels)


class Tour:
    def __init__(self):
        self.context, self.seen = AppContext(), set()
        self.context.preferences.set(settings.ANIMATION, "off")
        self.context.preferences.set(settings.SOUND, False)
        self.context.announced.connect(self.seen.add)
        self.window = Window(self.context)
        self.window.show()

    def look(self):
        QApplication.processEvents()
        for widget in self.window.findChildren(QWidget):
            if isinstance(widget.parent(), QTabBar):  # Qt's own buttons, which Qt translates
                continue
            self.seen.update(text for text in texts_of(widget) if isinstance(text, str))
        self.seen.update(action.text() for action in self.window.menus.findChildren(QAction))

    def ask(self, intent, every_page=False):
        self.window.ask(intent)
        self.look()
        for dialog in filter(QDialog.isVisible, self.window.findChildren(QDialog)):
            for pages in dialog.findChildren(Listing) if every_page else ():
                for page in range(len(pages.items)):
                    pages.go_to(page)
                    self.look()
            dialog.reject()

    def play(self, game):
        self.window.enter(self.context.factory.start(game))
        self.look()
        self.window.sit(session := self.context.factory.start(game, (None,) * len(game.seats), seed=1))
        for intent in Intent.UNDO, Intent.NEW, Intent.RESIGN, Intent.OFFER_DRAW:
            self.ask(intent)
        session.play("nonsense")
        self.look()
        for _move in range(2):
            if session.match.to_move:
                session.play(session.match.legal_moves(session.human_to_move)[0])
                self.look()
        session.act(Intent.RESIGN)
        self.look()


def main():
    application, tour = Application(), Tour()
    tour.look()
    for game in parlour.catalogue().values():
        tour.play(game)
    for intent in Intent.PREFERENCES, Intent.HELP, Intent.LIBRARY:
        tour.ask(intent, every_page=True)
    print(json.dumps(sorted(tour.seen)))
    tour.context.close()
    application.shutdown()


if __name__ == "__main__":
    main()
