"""The one searchable help browser."""

from collections.abc import Iterator
from html import escape
from typing import Any, NamedTuple

from PySide6.QtCore import QUrl
from PySide6.QtGui import QColor, QTextCursor, QTextDocument
from PySide6.QtWidgets import QLineEdit, QTextBrowser, QTextEdit, QWidget

from parlour.core.errors import ParlourError
from parlour.core.game import Game
from parlour.core.grid_game import GridGame
from parlour.core.help import Diagram, Help
from parlour.core.language import _
from parlour.core.registry import catalogue
from parlour.desktop.context import AppContext
from parlour.desktop.dialogs import manual
from parlour.desktop.widgets import thumbnails
from parlour.desktop.widgets.basic import Dialog, column, panel, row
from parlour.desktop.widgets.listing import Listing

_DIAGRAM_WIDTH = 440
_STYLE = "p, li { line-height: 125%%; } li { margin-bottom: 4px; } .caption { color: %s; }"


class _Page(NamedTuple):
    title: str
    help: Help
    game: Game[Any] | None = None

    def mentions(self, words: list[str]) -> bool:
        parts = (self.title, *self.help.rules, *self.help.controls, *self.help.tips)
        text = " ".join(part if isinstance(part, str) else part.caption for part in parts).casefold()
        return all(word in text for word in words)


def _pages() -> Iterator[_Page]:
    yield _Page("Parlour", manual.PARLOUR)
    for game in catalogue().values():
        own, shared = game.help, manual.BOARD_CONTROLS if isinstance(game, GridGame) else ()
        yield _Page(game.name, Help(own.rules or (game.summary,), (*own.controls, *shared), own.tips), game)


class HelpBrowser(Dialog):
    def __init__(self, parent: QWidget, context: AppContext) -> None:
        super().__init__(parent, _("Help"))
        self._context, self._pages = context, list(_pages())
        self.search = QLineEdit()
        self.search.setPlaceholderText(_("Search"))
        self.search.setAccessibleName(_("Search"))
        self.search.textChanged.connect(self._filter)
        self.contents = Listing(_("Pages"), when_empty=_("Nothing found"))
        self.contents.setProperty("kind", "pages")
        self.contents.moved.connect(self._show_page)
        self.text = QTextBrowser()
        self.text.setAccessibleName(_("Help"))
        self.text.document().setDocumentMargin(18)
        side = panel(column(self.search, self.contents))
        side.setFixedWidth(self.fontMetrics().height() * 12)
        self.setLayout(row(side, self.text, spacing=12, margins=(14, 14), grow=self.text))
        self.resize(780, 560)
        context.changed.connect(self._show_page)

    def open_at(self, game: Game[Any] | None) -> None:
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

    def _show_page(self) -> None:
        if not (page := self.contents.current):
            return
        html = [f"<h1>{escape(page.title)}</h1>"]
        html += (self._paragraph(page, number, part) for number, part in enumerate(page.help.rules))
        for heading, items in (_("Controls"), page.help.controls), (_("Tips"), page.help.tips):
            if items:
                html += (
                    f"<h3>{escape(heading)}</h3><ul>",
                    *(f"<li>{escape(item)}</li>" for item in items),
                    "</ul>",
                )
        self.text.document().setDefaultStyleSheet(_STYLE % self._context.scheme.muted)
        self.text.setHtml("".join(html))
        self._mark_words()

    def _paragraph(self, page: _Page, number: int, part: str | Diagram) -> str:
        if isinstance(part, str) or not page.game:
            return f"<p>{escape(str(part))}</p>"
        caption = f'<p align="center" class="caption">{escape(part.caption)}</p>'
        try:
            pixmap = thumbnails.diagram(
                self._context, page.game, part, _DIAGRAM_WIDTH, self.devicePixelRatioF()
            )
        except ParlourError as error:
            self._context.factory.warn(str(error))
            return caption
        self.text.document().addResource(
            QTextDocument.ResourceType.ImageResource, QUrl(f"diagram:{number}"), pixmap
        )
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
