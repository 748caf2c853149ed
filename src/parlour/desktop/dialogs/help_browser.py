"""The searchable help browser, and its page about Parlour itself."""

from collections.abc import Iterator
from html import escape
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QUrl, Signal
from PySide6.QtGui import QColor, QKeySequence, QTextCursor, QTextDocument
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QTextBrowser, QTextEdit, QWidget

from parlour.core.errors import ParlourError
from parlour.core.game import Game
from parlour.core.grid_game import GridGame
from parlour.core.help import Diagram, Help
from parlour.core.intents import Intent
from parlour.core.language import _
from parlour.core.registry import catalogue
from parlour.desktop.context import AppContext
from parlour.desktop.widgets.basic import Dialog, column, row
from parlour.desktop.widgets.listing import Listing
from parlour.desktop.widgets.page_menu import PageMenu
from parlour.desktop.widgets.thumbnails import diagram

BOARD_CONTROLS = (
    _("The arrow keys or W, A, S and D move a cursor, and Space or Enter acts as a click there."),
    _("Press / to type a move, and Enter to play it."),
)


def _key_line(intent: Intent) -> str:
    key = QKeySequence(intent.keys[0]).toString(QKeySequence.SequenceFormat.NativeText)
    return _("{key}: {meaning}").format(key=key, meaning=intent.words)


PARLOUR = Help(
    rules=(
        _("Choose a game on the home screen and play. New lets you pick an opponent, a size or a clock."),
        _(
            "Learn has lessons and puzzles. A game that is new to you takes two minutes to learn there."
            " On the home screen, + adds a player who has their own games, ratings and progress."
        ),
        _(
            "Every move is kept as you make it, so you can leave at any time. Starting a new game loses"
            " nothing: the old one waits in the library, where you can continue, replay, export or delete it."
        ),
        _(
            "The computer has eight levels. Level 1 suits a young child, and level 8 tries its hardest."
            " Match me finds the strength at which you win about half of your games."
        ),
        _(
            "To play a friend elsewhere, press Invite and send the link. It opens in Parlour or in any"
            " browser. Play a friend, on the home screen, joins a game or goes on with one."
        ),
        _(
            "Undo goes back to your last turn. Click a move in the list to look at an earlier position."
            " A move that you make there starts a variation, and the game itself stays as it is."
        ),
        _(
            "After a game, Review shows where it was won or lost, and lets you try again from there."
            " To review a game from a website, paste it, or drop its file on the window."
        ),
        _(
            "Analyse opens a board on which you move for both sides, beside the computer's best lines."
            " Draw on it with the right button. Its explorer shows what was played in the games you import."
        ),
    ),
    controls=(*BOARD_CONTROLS, *(_key_line(intent) for intent in Intent if intent.label and intent.keys)),
    tips=(
        _("A game in which you used Undo or Hint is marked in the library, and its score is ranked apart."),
        _("Give a friend the deal number of a one-player game, and you can both try the same deal."),
        _("Preferences has other boards and pieces, for all games or for one, in any colours that you like."),
    ),
)


_NARROWEST_DIAGRAM, _WIDEST_DIAGRAM = 160, 440
_MARGIN = 18
_STYLE = "p, li { line-height: 125%%; } li { margin-bottom: 4px; } .caption { color: %s; }"


class _Page(NamedTuple):
    title: str
    help: Help
    game: Game | None = None

    def mentions(self, words: list[str]) -> bool:
        parts = (self.title, *self.help.rules, *self.help.controls, *self.help.tips)
        text = " ".join(part if isinstance(part, str) else part.caption for part in parts).casefold()
        return all(word in text for word in words)


def _pages() -> Iterator[_Page]:
    yield _Page("Parlour", PARLOUR)
    for game in catalogue().values():
        own, shared = game.help, BOARD_CONTROLS if isinstance(game, GridGame) else ()
        yield _Page(game.name, Help(own.rules or (game.summary,), (*own.controls, *shared), own.tips), game)


class _PageView(QTextBrowser):
    #: Diagrams have to be drawn again, since `diagram_size` has changed.
    refitted = Signal()
    #: The width that a diagram may have, and the screen's pixels to each unit of it.
    diagram_size = _WIDEST_DIAGRAM, 1.0

    def __init__(self) -> None:
        super().__init__()
        self.document().setDocumentMargin(_MARGIN)

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() in (QEvent.Type.Resize, QEvent.Type.DevicePixelRatioChange):
            # Room is always left for the scroll bar, or it could come and go for ever.
            room = self.contentsRect().width() - self.verticalScrollBar().sizeHint().width() - 2 * _MARGIN
            size = max(_NARROWEST_DIAGRAM, min(room, _WIDEST_DIAGRAM)), self.devicePixelRatioF()
            if size != self.diagram_size:
                self.diagram_size = size
                self.refitted.emit()
        return handled


class HelpBrowser(Dialog):
    def __init__(self, parent: QWidget, context: AppContext) -> None:
        super().__init__(parent, _("Help"))
        self._context, self._pages = context, list(_pages())
        self.search = QLineEdit(placeholderText=_("Search"))
        self.search.setAccessibleName(_("Search"))
        self.search.textChanged.connect(self._filter)
        self.contents = Listing(_("Pages"), when_empty=_("Nothing found"))
        self.contents.setProperty("kind", "pages")
        self.contents.moved.connect(self._show_page)
        self.contents.setFixedWidth(self.fontMetrics().height() * 12)
        self.menu = PageMenu(self.contents)
        self.menu.setPlaceholderText(_("Nothing found"))
        self.text = _PageView()
        self.text.refitted.connect(self._redraw)
        self.text.setAccessibleName(_("Help"))
        self._finder = column(self.search, self.contents, self.menu)
        self._whole = row(self._finder, self.text, spacing=12, margins=(14, 14), grow=self.text)
        self.setLayout(self._whole)
        self.resize(780, 560)
        context.changed.connect(self._show_page)

    def adapt(self, width: int) -> None:
        """In a narrow dialog, the search and a menu of the pages go above the text."""
        is_narrow, ways = width < 3 * self.contents.width(), QBoxLayout.Direction
        self.menu.stand_in(is_narrow)
        self._finder.setDirection(ways.LeftToRight if is_narrow else ways.TopToBottom)
        self._whole.setDirection(ways.TopToBottom if is_narrow else ways.LeftToRight)

    def open_at(self, game: Game | None) -> None:
        self.search.clear()
        self._filter()
        ids = [page.game and page.game.id for page in self._pages]
        self.contents.go_to(ids.index(game.id) if game and game.id in ids else 0)
        self.show()
        self.raise_()
        self.activateWindow()
        self.text.setFocus()

    def _words(self) -> list[str]:
        return self.search.text().casefold().split()

    def _filter(self) -> None:
        current, found = self.contents.current, [page for page in self._pages if page.mentions(self._words())]
        self.contents.fill(found, lambda page: (page.title,))
        self.contents.go_to(found.index(current) if current in found else 0)
        if not found:
            self.text.clear()

    def _redraw(self) -> None:
        bar = self.text.verticalScrollBar()
        place = bar.value()
        self._show_page()
        bar.setValue(place)

    def _show_page(self) -> None:
        if not (page := self.contents.current):
            return
        html = [f"<h1>{escape(page.title)}</h1>"]
        html += (self._paragraph(page, number, part) for number, part in enumerate(page.help.rules))
        for heading, items in (_("Controls"), page.help.controls), (_("Tips"), page.help.tips):
            if items:
                listed = "".join(f"<li>{escape(item)}</li>" for item in items)
                html.append(f"<h3>{escape(heading)}</h3><ul>{listed}</ul>")
        self.text.document().setDefaultStyleSheet(_STYLE % self._context.scheme.muted)
        self.text.setHtml("".join(html))
        self._mark_words()

    def _paragraph(self, page: _Page, number: int, part: str | Diagram) -> str:
        if isinstance(part, str) or not page.game:
            return f"<p>{escape(str(part))}</p>"
        caption = f'<p align="center" class="caption">{escape(part.caption)}</p>'
        try:
            pixmap = diagram(self._context, page.game, part, *self.text.diagram_size)
        except ParlourError as error:
            self._context.factory.warn(str(error))
            return caption
        kind = QTextDocument.ResourceType.ImageResource
        self.text.document().addResource(kind, QUrl(f"diagram:{number}"), pixmap)
        size = pixmap.deviceIndependentSize().toSize()
        image = f'<img src="diagram:{number}" width="{size.width()}" height="{size.height()}">'
        return f'<div align="center">{image}</div>{caption}'

    def _mark_words(self) -> None:
        marks = []
        for word in self._words():
            found = QTextCursor(self.text.document())
            while not (found := self.text.document().find(word, found)).isNull():
                mark: Any = QTextEdit.ExtraSelection()
                mark.cursor = found
                mark.format.setBackground(QColor(self._context.scheme.notice))
                marks.append(mark)
        self.text.setExtraSelections(marks)
        if marks:
            first = QTextCursor(marks[0].cursor)
            first.clearSelection()
            self.text.setTextCursor(first)
