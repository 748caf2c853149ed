"""The small parts that all screens are made of. Their text is always plain, whoever wrote it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QDialog,
    QFrame,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStackedWidget,
    QToolButton,
    QWidget,
)

from parlour.core.game import Game
from parlour.core.intents import DIRECTIONS, Ask, Intent
from parlour.desktop import icons, keys
from parlour.desktop.widgets.flow import Flow
from parlour.session.view_model import Action

#: In a row or column: room that grows.
STRETCH = None
Part = QWidget | QLayout | int | None
Margins = tuple[int, int]
#: What a button needs for its icon and its padding.
_BESIDE_A_LABEL = 48


def row(*parts: Part, spacing: int = 8, margins: Margins = (0, 0), grow: Part = None) -> QBoxLayout:
    """A number among the parts is a gap, and `grow` is the part that takes the spare room."""
    layout = QBoxLayout(QBoxLayout.Direction.LeftToRight)
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins, *margins)
    for part in parts:
        if isinstance(part, QWidget):
            layout.addWidget(part, int(part is grow))
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grow))
        elif part is STRETCH:
            layout.addStretch(1)
        else:
            layout.addSpacing(part)
    return layout


def column(*parts: Part, spacing: int = 8, margins: Margins = (0, 0), grow: Part = None) -> QBoxLayout:
    layout = row(*parts, spacing=spacing, margins=margins, grow=grow)
    layout.setDirection(QBoxLayout.Direction.TopToBottom)  # which turns the gaps too
    return layout


def scrolling(widget: QWidget) -> QScrollArea:
    """It is as wide as the area, and scrolls if it needs more height."""
    area = Scroller(widget)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def panel(layout: QLayout, kind: str = "") -> QFrame:
    frame = QFrame()
    frame.setProperty("kind", kind)
    frame.setLayout(layout)
    return frame


def restyle(widget: QWidget, kind: str) -> None:
    """Give a widget another of the style sheet's kinds."""
    if widget.property("kind") != kind:
        widget.setProperty("kind", kind)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):  # or else Qt has yet to do so
            widget.style().polish(widget)
            widget.update()


class Text(QLabel):
    """Wraps, if need be."""

    def __init__(self, text: str = "", kind: str = "", *, wraps: bool = True, centred: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("kind", kind)
        self.setWordWrap(wraps)
        self.setText(text)
        if centred:
            self.setAlignment(Qt.AlignmentFlag.AlignCenter)


class Line(Text):
    """Elided where it does not fit, so that its length never moves anything else."""

    def __init__(self, text: str = "", kind: str = "", *, centred: bool = False) -> None:
        super().__init__(text, kind, wraps=False, centred=centred)

    def minimumSizeHint(self) -> QSize:
        return QSize(1, self.fontMetrics().height())

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(self.text()) + 2, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, shown)


class Button(QPushButton):
    """Takes the focus only from the keyboard, so that a click leaves the arrow keys with the board."""

    def __init__(self, text: str, action: Callable[[], object], kind: str = "", icon: str = "") -> None:
        super().__init__(text.replace("&", "&&"))
        self.setProperty("kind", kind)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(False)
        self.setIconSize(QSize(icons.SIZE, icons.SIZE))
        self.clicked.connect(lambda: action())
        self.show_icon(icon)

    @classmethod
    def of(cls, intent: Intent, ask: Ask, kind: str = "") -> "Button":
        return cls(intent.words, lambda: ask(intent), kind)

    @classmethod
    def wordless(cls, name: str, action: Callable[[], object], icon: str) -> "Button":
        button = cls("", action, "quiet", icon)
        button.setAccessibleName(name)
        button.setToolTip(name)
        return button

    def show_icon(self, name: str) -> None:
        self._icon = name
        if name:
            colours, text = self.palette(), QPalette.ColorRole.WindowText
            normal = colours.color(QPalette.ColorGroup.Active, text).name()
            disabled = colours.color(QPalette.ColorGroup.Disabled, text).name()
            self.setIcon(icons.icon(name, normal, disabled, self.devicePixelRatioF()))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.DevicePixelRatioChange):
            self.show_icon(getattr(self, "_icon", ""))
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if keys.intent(event) is Intent.SELECT:
            self.click()
        else:
            event.ignore()


class FaceButton(QToolButton):
    """A face with a name under it, which can be the chosen one of several."""

    def __init__(self, face: str, name: str, side: int) -> None:
        super().__init__()
        self.setCheckable(True)
        self.setProperty("kind", "face")
        self.setText(name.replace("&", "&&"))
        self.setAccessibleName(name)
        self.setIcon(icons.face(face, side, self.devicePixelRatioF()))
        self.setIconSize(QSize(side, side))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if keys.intent(event) is Intent.SELECT and not (self.isChecked() and keys.is_enter(event)):
            self.click()
        else:
            event.ignore()


class Toolbar(QWidget):
    """Quiet buttons in a row, which drop their words when told that there is no room for them."""

    def __init__(self, ask: Ask, intents: Iterable[Intent], icons: Mapping[Intent, str] = {}) -> None:
        super().__init__()
        self.buttons = {
            each: Button("", partial(ask, each), "quiet", icons.get(each, each.name.lower()))
            for each in intents
        }
        self._labels: Mapping[Intent, str] = {}
        self._room = 0
        self.setLayout(row(STRETCH, *self.buttons.values(), spacing=0))
        self.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)

    def show_buttons(self, labels: Mapping[Intent, str]) -> None:
        if labels != self._labels:
            self._labels = labels
            self.fit(self._room)

    def fit(self, room: int) -> None:
        self._room, advance = room, self.fontMetrics().horizontalAdvance
        has_words = sum(advance(label) + _BESIDE_A_LABEL for label in self._labels.values()) <= room
        for intent, button in self.buttons.items():
            label = self._labels.get(intent, "")
            button.setText(label * has_words)
            button.setAccessibleName(label)
            button.setToolTip("" if has_words else label)
            restyle(button, "quiet" if has_words else "tight")
            button.setVisible(bool(label))


class Actions(QWidget):
    """A button for each action that it is offered. The first may stand out."""

    def __init__(self, ask: Ask) -> None:
        super().__init__()
        self._ask = ask
        self._offered: tuple[Sequence[Action], bool] = (), False
        self.buttons: list[Button] = []
        self.setLayout(Flow())

    def offer(self, actions: Sequence[Action], *, stresses_first: bool = True) -> None:
        if (actions, stresses_first) == self._offered:
            return
        self._offered, layout = (actions, stresses_first), self.layout()
        assert layout
        for button in self.buttons:
            button.hide()
            layout.removeWidget(button)
            button.deleteLater()
        self.buttons = [
            Button(each.label, partial(self._ask, each.intent), "primary" * (stresses_first and not place))
            for place, each in enumerate(actions)
        ]
        for button in self.buttons:
            layout.addWidget(button)
            button.show()  # now, or it could not be given the focus
        self.setVisible(bool(actions))


class Screen(QWidget):
    """A page of the window. It hears, as intents, the keys that its parts have no use for."""

    #: The game that New and Help are about.
    game: Game | None = None
    #: Not a focus proxy, since Tab would then skip everything before it.
    first_focus: QWidget | None = None
    #: Leads to where the player came from, if that is not the home screen.
    way_back: Callable[[], None] | None = None

    def take_focus(self) -> None:
        if isinstance(self.first_focus, Screen):
            self.first_focus.take_focus()
        else:
            (self.first_focus or self).setFocus()

    def leave(self) -> None:
        """Stop whatever the screen has set going."""

    def can(self, intent: Intent) -> bool:
        """Whether a menu item that depends on the screen is enabled."""
        return False

    def act(self, intent: Intent) -> bool:
        """False if the intent means nothing here. By default, directions move the focus."""
        return move_focus(self, intent)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        intent = keys.intent(event)
        event.setAccepted(intent is not None and self.act(intent))


class Scroller(QScrollArea):
    """Unseen while its content fits. Otherwise it scrolls, and keeps the focus in sight."""

    def __init__(self, content: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(content)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        # What was clicked is in sight, and must not move from under the pointer.
        if new and self.isAncestorOf(new) and not QApplication.mouseButtons():
            self.ensureWidgetVisible(new, 8, 16)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # the arrow keys move the focus


class Dialog(QDialog):
    """Deleted when it closes. Enter presses its default button, but not while it is held from earlier.

    It opens at the size that `resize` asked for, or else that its layout would like. It is larger than its
    parent's window only if it must be, and never larger than the screen: what does not fit then scrolls.
    """

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._window, self._content = parent.window(), QWidget()
        self._content.installEventFilter(self)
        self._scroller = Scroller(self._content)
        super().setLayout(column(self._scroller))

    def setLayout(self, layout: QLayout) -> None:
        self._content.setLayout(layout)

    def adapt(self, width: int) -> None:
        """Rearrange the parts to suit this width. Called before the dialog opens, and as it is resized."""

    def setVisible(self, visible: bool) -> None:
        if visible and not self.isVisible():
            self.ensurePolished()
            was_resized = self.testAttribute(Qt.WidgetAttribute.WA_Resized)
            wanted = self.size() if was_resized else self._content.sizeHint()
            wanted = wanted.boundedTo(self._window.size()).boundedTo(room_on_screen(self._window))
            self.adapt(wanted.width())
            self._fit(wanted)
        super().setVisible(visible)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.adapt(self.width())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible():  # the content may have grown
            self._fit(self.size())
        return False

    def _fit(self, wanted: QSize) -> None:
        if layout := self._content.layout():
            layout.activate()  # until then it reports the sizes that it had before `adapt`
        room = room_on_screen(self._window).expandedTo(wanted)  # the player may have made it larger
        width = min(max(wanted.width(), self._content.minimumSizeHint().width()), room.width())
        # Given too little height, Qt would trade width for it.
        height = max(wanted.height(), layout.totalMinimumHeightForWidth(width) if layout else 0)
        needed = QLayout.closestAcceptableSize(self._content, QSize(width, height))
        if needed.height() > room.height():
            bar = self._scroller.verticalScrollBar().sizeHint().width()
            needed.setWidth(max(width, self._content.minimumSizeHint().width() + bar))
        self.resize(needed.boundedTo(room))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        intent = keys.intent(event)
        if not (keys.is_held_in_vain(event) or (intent and move_focus(self, intent))):
            super().keyPressEvent(event)


def room_on_screen(window: QWidget) -> QSize:
    """The window's screen, less a title bar and borders like its own."""
    return window.screen().availableSize() - (window.frameSize() - window.size())


def move_focus(within: QWidget, intent: Intent) -> bool:
    if intent not in DIRECTIONS:
        return False
    return within.focusNextChild() if sum(DIRECTIONS[intent]) > 0 else within.focusPreviousChild()


class Pages(QStackedWidget):
    """Shows one screen at a time, and deletes the one before."""

    page: Screen

    def show_page(self, page: Screen) -> None:
        old, self.page = self.currentWidget(), page
        self.setCurrentIndex(self.addWidget(page))
        page.take_focus()
        if old:
            self.removeWidget(old)
            old.deleteLater()
