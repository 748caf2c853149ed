"""Drives the real window with real Qt events, as a player would."""

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog

import parlour
from parlour.desktop.context import AppContext
from parlour.desktop.window import Window
from parlour.session.session import Session
from parlour.storage import settings

PATIENCE = 30_000


class Player:
    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.context = AppContext()
        self.context.pace = 0
        self.heard, self.said = [], []
        self.context.speaker.play = lambda cue, volume: self.heard.append(cue)
        self.context.announced.connect(self.said.append)
        self.window = Window(self.context)
        self.window.show()
        self.activate(self.window)

    def leave(self):
        if self.window.session:
            self.window.show_home()
        self.window.close()
        self.context.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    # What the player sees.

    @property
    def page(self):
        return self.window.page

    @property
    def stage(self):
        return self.page.stage

    @property
    def session(self):
        return self.window.session

    @property
    def match(self):
        return self.session.match

    @property
    def status(self):
        return self.page.status.message.text()

    @property
    def notice(self):
        return self.window.notices.text.text() if self.window.notices.isVisible() else ""

    def dialogs(self):
        return [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]

    def dialog(self):
        self.wait(self.dialogs)
        self.activate(dialog := self.dialogs()[-1])
        return dialog

    # Getting somewhere.

    def prefer(self, option, value, *game):
        self.context.preferences.set(option, value, *game)

    def keep_still(self):
        self.prefer(settings.ANIMATION, "off")

    def sit(self, game, seats=None, position=None, seed=1, clock=None, **options):
        match = parlour.new(game, seed=seed, position=position, **options)
        match.tags["Seats"] = seats or ",".join(["human"] * len(match.game.seats))
        if clock:
            match.tags["Clock"] = clock
        self.window.sit(Session(match, self.context.factory))
        QApplication.processEvents()

    def invite(self, game, **how):
        """Host a game from a table of that kind, and return the link."""
        self.sit(game, **how)
        self.push("Invite")
        return self.dialog().link.text()

    def choose_tile(self, game):
        self.push(next(tile for tile in self.page.tiles if tile.game.id == game))

    def activate(self, window):
        window.activateWindow()
        self.wait(window.isActiveWindow)

    def wait(self, done):
        self.qtbot.waitUntil(lambda: bool(done()), timeout=PATIENCE)

    def wait_for_turn(self):
        self.wait(lambda: not self.session.busy)

    # Keys.

    def press(self, *keys):
        for key in keys:
            if not self.dialogs():
                self.activate(self.window)
            combination = QKeySequence(key)[0]
            target = QApplication.focusWidget() or QApplication.activeWindow()
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            QApplication.processEvents()

    def hold(self, key):
        """What a key sends after its first press, for as long as it stays down."""
        for _repeat in range(3):
            event = QKeyEvent(QEvent.Type.KeyPress, QKeySequence(key)[0].key(), Qt.NoModifier, "", True)
            QApplication.sendEvent(QApplication.focusWidget(), event)

    def type(self, text):
        for letter in text:
            key = QKeySequence(letter)[0].key() if letter.isascii() and letter != " " else Qt.Key_Space
            QApplication.sendEvent(
                QApplication.focusWidget(), QKeyEvent(QEvent.Type.KeyPress, key, Qt.NoModifier, letter)
            )

    def type_moves(self, *moves):
        for move in moves:
            self.press("/")
            self.type(move)
            self.press("Return")

    # The pointer.

    def push(self, button, within=None):
        if isinstance(button, str):
            buttons = (within or self.window).findChildren(QAbstractButton)
            [button] = (b for b in buttons if b.isVisible() and button in (b.text(), b.accessibleName()))
        QTest.mouseClick(button, Qt.LeftButton, pos=QPoint(12, button.height() // 2))
        QApplication.processEvents()

    def point(self, cell):
        """The middle of a cell, by its name or number, or of a scene's hotspot."""
        if hasattr(self.stage, "still"):
            return self.stage.part_rect(
                [spot.name for spot in self.stage.still.hotspots].index(cell)
            ).center()
        return self.stage.part_rect(self.cell(cell)).center()

    def cell(self, cell):
        return self.session.game.grid.find(cell) if isinstance(cell, str) else cell

    def click(self, *cells):
        for cell in cells:
            QTest.mouseClick(self.stage, Qt.LeftButton, pos=self.point(cell))

    def hover(self, cell, buttons=Qt.NoButton):
        point = QPointF(self.point(cell))
        event = QMouseEvent(QEvent.Type.MouseMove, point, point, Qt.NoButton, buttons, Qt.NoModifier)
        QApplication.sendEvent(self.stage, event)

    def drag(self, start, end):
        QTest.mousePress(self.stage, Qt.LeftButton, pos=self.point(start))
        self.hover(end, Qt.LeftButton)
        QTest.mouseRelease(self.stage, Qt.LeftButton, pos=self.point(end))

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        how = Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier
        QApplication.sendEvent(self.window, entering := QDragEnterEvent(QPointF(300, 300), *how))
        assert entering.isAccepted()
        QApplication.sendEvent(self.window, QDropEvent(QPointF(300, 300), *how))

    def choose_row(self, listing, row, column=0):
        middle = listing.visualRect(listing.model().index(row, column)).center()
        QTest.mouseClick(listing.viewport(), Qt.LeftButton, pos=middle)
        QApplication.processEvents()

    def resize(self, width, height):
        self.window.resize(width, height)
        self.wait(lambda: self.page.width() == width)
        QApplication.processEvents()
