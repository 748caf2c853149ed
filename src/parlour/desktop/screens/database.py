"""The library's page of imported games, with a search by player, event, year, result and position."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox, QWidget

from parlour.core.intents import Ask, Intent
from parlour.core.language import _, ngettext
from parlour.core.match import Match
from parlour.core.registry import catalogue
from parlour.desktop.context import AppContext
from parlour.desktop.widgets.basic import Button, Line, column, row
from parlour.desktop.widgets.fields import combo
from parlour.desktop.widgets.flow import Flow
from parlour.desktop.widgets.listing import Listing
from parlour.storage.archive import Listed, Query
from parlour.storage.positions import can_explore

_PAGE = 200
_TYPING_MILLISECONDS = 150
_NARROW = 560
#: A year field at this value asks for no year.
_ANY_YEAR = 1799


class DatabasePage(QWidget):
    #: With the session to show.
    chosen = Signal(object)

    def __init__(self, context: AppContext, ask: Ask, board: Match | None) -> None:
        """`board` is what was on show, whose position can be searched for."""
        super().__init__()
        self._context, self._board = context, board if board and can_explore(board.game) else None
        self._total = 0
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MILLISECONDS)
        self._typing.timeout.connect(self.search)
        names = {id: game.name for id, game in catalogue().items() if len(game.seats) == 2}
        self.game = combo(_("Game"), {None: _("All games")} | names)
        self.player, self.opponent, self.event_name = map(
            self._text, (_("Player"), _("Opponent"), _("Event"))
        )
        self.since, self.until = self._year(_("From year")), self._year(_("To year"))
        results = {None: _("Any result"), "1-0": _("First player won"), "0-1": _("Second player won")}
        self.result = combo(_("Result"), results | {"draw": _("Drawn"), "*": _("Unknown")})
        self.at_position = QCheckBox(_("With the position on the board"))
        for changed in (
            self.game.currentIndexChanged,
            self.result.currentIndexChanged,
            self.at_position.toggled,
        ):
            changed.connect(lambda: self.search())
        self.games = Listing(_("Imported games"), (_("Players"), _("Event"), _("Date"), _("Result")))
        self.games.fix_width(2, "2000-00-00")
        self.games.fix_width(3, "1/2-1/2")
        self.games.chosen.connect(self._open)
        self.games.verticalScrollBar().valueChanged.connect(self._read_on)
        self.count = Line(kind="muted")
        texts = self.player, self.opponent, self.event_name
        fields = Flow(self.game, *texts, self.since, self.until, self.result, self.at_position)
        buttons = (
            Button(_("Import…"), partial(ask, Intent.IMPORT)),
            Button(Intent.STUDY.words, self._open, "primary"),
        )
        self.setLayout(
            column(fields, self.games, row(self.count, *buttons, grow=self.count), grow=self.games)
        )
        self.at_position.setVisible(bool(self._board))

    def _text(self, name: str) -> QLineEdit:
        field = QLineEdit(placeholderText=name, maxLength=200)
        field.setAccessibleName(name)
        field.textChanged.connect(lambda: self._typing.start())
        return field

    def _year(self, name: str) -> QSpinBox:
        field = QSpinBox(minimum=_ANY_YEAR, maximum=2999)
        field.setSpecialValueText(name)
        field.setAccessibleName(name)
        field.valueChanged.connect(lambda: self._typing.start())
        return field

    def showEvent(self, event: QShowEvent) -> None:
        self.search()

    def resizeEvent(self, event: QResizeEvent) -> None:
        for place in 1, 2:
            self.games.setColumnHidden(place, self.width() < _NARROW)

    def search(self) -> None:
        self.games.fill([], _describe)
        self._read_page()
        self.games.go_to(0)
        self.count.setText(
            ngettext("{count:,} game", "{count:,} games", self._total).format(count=self._total)
        )
        is_empty = self._query() == Query()
        self.games.when_empty = (
            _("Drop files of games here to import them") if is_empty else _("No game matches")
        )

    def _query(self) -> Query:
        since, until = (
            None if field.value() == _ANY_YEAR else field.value() for field in (self.since, self.until)
        )
        texts = self.player.text(), self.opponent.text(), self.event_name.text()
        return Query(self.game.currentData(), *texts, since, until, self.result.currentData(), self._position)

    @property
    def _position(self) -> Match | None:
        return self._board if self.at_position.isChecked() else None

    def _read_page(self) -> None:
        with self._context.noticing_errors():
            page = self._context.factory.archive.search(self._query(), len(self.games.items), _PAGE)
            self._total = page.total
            self.games.extend(page.games)

    def _read_on(self, scrolled: int) -> None:
        if (
            scrolled
            and scrolled == self.games.verticalScrollBar().maximum()
            and len(self.games.items) < self._total
        ):
            self._read_page()

    def _open(self) -> None:
        if listed := self.games.current:
            with self._context.noticing_errors():
                self.chosen.emit(self._context.factory.study_archived(listed.id, self._position))


def _describe(game: Listed) -> tuple[str, ...]:
    date = game.date.replace(".", "-").rstrip("?-")
    return " – ".join(name or "?" for name in game.players), game.event, date, game.result
