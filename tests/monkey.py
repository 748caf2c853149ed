"""Presses whatever comes to hand in the real window, and checks after each action that nothing is amiss."""

import sys
from contextlib import contextmanager
from random import Random
from time import sleep

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QColorDialog,
    QComboBox,
    QDialog,
    QFileDialog,
    QTableView,
)

import parlour
from parlour.core.intents import Intent
from parlour.session.practice import Practice
from parlour.session.session import Session
from parlour.session.study import Study
from parlour.storage import settings

#: These would end the run, or reach outside the process.
_FORBIDDEN = {Intent.QUIT, Intent.INVITE, Intent.JOIN}
_FORBIDDEN_BUTTONS = ("Invite", "Play a friend", "A friend online", "Add a theme")
_KEYS = [key for intent in Intent if intent not in _FORBIDDEN for key in intent.keys]
_KEYS += [*"123jklrp", "Tab", "Tab", "Return", "Return", "Space"]
_SMALL = {"width": 6, "height": 5, "size": 6, "rounds": 3, "screens": 1}


def _within(widget, kind):
    """The visible ones. `findChildren` would tie wrappers to `widget`, and they would count as a leak."""
    found = []
    for child in widget.children():
        if child.isWidgetType() and child.isVisible():
            found += [child] * isinstance(child, kind) + _within(child, kind)
    return found


class Monkey:
    def __init__(self, window, seed):
        self.window, self.context, self.random = window, window.context, Random(seed)
        self.done, self.moves_seen = [], 0
        self._weights = {
            self.click_a_move: 30,
            self.click_anywhere: 8,
            self.drag: 4,
            self.press_key: 22,
            self.push_button: 12,
            self.choose_item: 3,
            self.use_menu: 5,
            self.let_time_pass: 10,
            self.resize: 1,
            self.change_the_look: 2,
        }

    def play(self, game, actions):
        """Begin at a table of `game`, and return to one now and then."""
        with self._exceptions() as raised:
            for number in range(actions):
                if number % 60 == 0:
                    self.sit(game)
                [action] = self.random.choices(list(self._weights), self._weights.values())
                self.done = [*self.done[-11:], (action.__name__, action())]
                QApplication.processEvents()
                QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
                if raised:
                    raise AssertionError(f"after {self.done}") from raised[0]
                self.check()

    @contextmanager
    def _exceptions(self):
        raised, usual = [], sys.excepthook
        sys.excepthook = lambda _kind, error, _trace: raised.append(error)
        try:
            yield raised
        finally:
            sys.excepthook = usual

    def check(self):
        if not (session := self.window.session):
            return
        stage, match = self.window.page.stage, session.match
        self.moves_seen = max(self.moves_seen, len(match.moves))
        if hasattr(stage, "still"):
            assert stage.still == session.game.scene.still(session.presenter.showing()), self.done
        elif not (stage.animating or session.selection.picked or getattr(session, "_previewed", None)):
            assert stage.shown().cells == session.game.cells(match.state), self.done
        if not (session.looking or session.match._pending or isinstance(session, Study | Practice)):
            [kept] = (each for each in self.context.factory.library.entries() if each.id == session.slot.id)
            assert (kept.moves, kept.finished) == (len(match.moves), bool(match.outcome)), self.done

    # What is within reach.

    @property
    def dialog(self):
        return next(reversed(_within(self.window, QDialog)), None)

    def _any(self, kind):
        """One of the widgets that a player could touch now, or None."""
        if isinstance(dialog := self.dialog, QFileDialog | QColorDialog):
            dialog.reject()
            return None
        return self.random.choice(
            [each for each in _within(dialog or self.window, kind) if each.isEnabled()] or [None]
        )

    def _stage(self):
        if dialog := self.dialog:
            if self.random.random() < 0.3:
                dialog.reject()
            return None
        return self.window.page.stage if self.window.session else None

    def _somewhere(self, widget):
        return QPoint(self.random.randrange(widget.width() + 1), self.random.randrange(widget.height() + 1))

    # Actions. Each returns what a failure's report should say of it.

    def sit(self, game):
        while dialog := self.dialog:
            dialog.reject()
        rules = parlour.catalogue()[game]
        small = {name: value for name, value in _SMALL.items() if name in rules.options}
        match = parlour.new(game, seed=self.random.randrange(999), **self.random.choice([{}, small]))
        seats = [self.random.choice(["human", "human", "1", "3"]) for _seat in rules.seats[1:]]
        match.tags["Seats"] = ",".join(self.random.sample(["human", *seats], len(rules.seats)))
        self.window.sit(Session(match, self.context.factory))

    def click_a_move(self):
        if not (stage := self._stage()):
            return None
        session, parts = self.window.session, range(stage.part_count())
        if session.selection and session.human_to_move is not None:
            parts = session.selection.next_clicks(self.random.choice(session.match.legal_moves())) or parts
        if parts:
            QTest.mouseClick(stage, Qt.LeftButton, pos=stage.part_rect(self.random.choice(parts)).center())
        return session.game.id

    def click_anywhere(self):
        if widget := self._stage() or self._any(QTableView):
            target = self.window.childAt(self._somewhere(self.window)) if not self.dialog else None
            target = widget if target is None or self._is_forbidden(target) else target
            click = self.random.choice([QTest.mouseClick, QTest.mouseClick, QTest.mouseDClick])
            click(
                target,
                self.random.choice([Qt.LeftButton] * 4 + [Qt.RightButton]),
                pos=self._somewhere(target),
            )
            self._close_popup()

    def drag(self):
        if stage := self._stage():
            QTest.mousePress(stage, Qt.LeftButton, pos=self._somewhere(stage))
            QTest.mouseMove(stage, end := self._somewhere(stage))
            if self.random.random() < 0.2:
                self.window.ask(Intent.UNDO)
            QTest.mouseRelease(stage, Qt.LeftButton, pos=end)

    def press_key(self):
        self._any(QAbstractButton)  # which closes a file dialog
        key, top = self.random.choice(_KEYS), self.dialog or self.window
        top.activateWindow()
        QApplication.processEvents()
        if not self._is_forbidden(target := top.focusWidget() or top):
            combination = QKeySequence(key)[0]
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            self._close_popup()
        return key

    def push_button(self):
        if (button := self._any(QAbstractButton)) and not self._is_forbidden(button):
            name = button.text() or button.accessibleName()
            QTest.mouseClick(button, Qt.LeftButton, pos=QPoint(10, button.height() // 2))
            return name
        return None

    def choose_item(self):
        if box := self._any(QComboBox):
            QTest.keyClick(box, self.random.choice([Qt.Key_Down, Qt.Key_Down, Qt.Key_Up]))
        if session := self._any(QTableView):
            QTest.mouseClick(session.viewport(), Qt.LeftButton, pos=self._somewhere(session.viewport()))

    def use_menu(self):
        items = self.window.menus.items
        intent = self.random.choice([intent for intent in items if intent not in _FORBIDDEN])
        if not (self.dialog and self.dialog.isModal()):
            items[intent].trigger()
        return intent.name

    def let_time_pass(self):
        sleep(self.random.choice([0.002, 0.01, 0.04]))

    def resize(self):
        self.window.resize(self.random.randrange(500, 1100), self.random.randrange(400, 800))

    def change_the_look(self):
        themes = self.context.themes
        option, values = self.random.choice(
            [
                (settings.BOARD_THEME, [theme.id for theme in themes.themes("board")]),
                (settings.PIECE_THEME, [theme.id for theme in themes.themes("pieces")]),
                (settings.SCHEME, ["light", "dark"]),
                (settings.ANIMATION, ["lively", "calm", "off"]),
                (settings.SPEED, [100, 300]),
            ]
        )
        self.context.preferences.set(option, self.random.choice(values))
        return option.name

    def _is_forbidden(self, widget):
        is_button = isinstance(widget, QAbstractButton)
        return is_button and (widget.text() or widget.accessibleName()).startswith(_FORBIDDEN_BUTTONS)

    def _close_popup(self):
        while popup := QApplication.activePopupWidget():
            popup.close()
