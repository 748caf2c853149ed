"""The library screen: every game that was played here, the results, and the daily deals."""

from contextlib import suppress
from datetime import date
from functools import partial
from typing import Any

import msgspec
from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QTabWidget, QWidget

from parlour.core.errors import OptionError
from parlour.core.game import Game
from parlour.core.intents import Ask, Intent
from parlour.core.language import _
from parlour.core.registry import catalogue
from parlour.desktop.context import AppContext
from parlour.desktop.dialogs import file_dialogs
from parlour.desktop.dialogs.question import Question
from parlour.desktop.widgets.basic import STRETCH, Button, Line, Screen, column, panel, row
from parlour.desktop.widgets.fields import combo
from parlour.desktop.widgets.listing import Listing, short_time
from parlour.search.levels import LEVELS
from parlour.session import sentences
from parlour.session.factory import has_daily_deal
from parlour.session.results import high_scores, options_key, tally
from parlour.session.seats import HUMAN, level_name
from parlour.storage.library import Entry, Result

_VERDICTS = ("won", "drawn", "lost")


class ResultsPage(QWidget):
    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context = context
        self._results: list[Result] = []
        self.game = combo(_("Game"), {id: game.name for id, game in catalogue().items()})
        self.preset = combo(_("Preset"), {})
        self.preset.setSizeAdjustPolicy(self.preset.SizeAdjustPolicy.AdjustToContents)
        headings = _("Opponent"), _("Won"), _("Drawn"), _("Lost"), _("With undo or hints")
        self.levels = Listing(_("Results"), headings)
        for place in 1, 2, 3:
            self.levels.fix_width(place, "0" * 9)
        self.scores = {helped: self._score_list() for helped in (False, True)}
        titles = {False: _("On your own"), True: _("With undo or hints")}
        lists = (column(Line(titles[helped], "strong"), listing) for helped, listing in self.scores.items())
        self._pages = QStackedWidget()
        self._pages.addWidget(self.levels)
        self._pages.addWidget(panel(row(*lists, spacing=14)))
        self.setLayout(column(row(self.game, self.preset, STRETCH), self._pages, spacing=12))
        self.game.currentIndexChanged.connect(self._show_game)
        self.preset.activated.connect(self._show_scores)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_game()

    @staticmethod
    def _score_list() -> Listing:
        headings = "#", _("Score"), _("Name"), _("Date")
        listing = Listing(_("High scores"), headings, _("No finished games yet"))
        for place, sample in (0, "10"), (1, "0" * 7), (3, "0000-00-00"):
            listing.fix_width(place, sample)
        return listing

    def _show_game(self) -> None:
        if not (game := catalogue().get(self.game.currentData())):
            return
        self._results = []
        with self._context.noticing_errors():
            self._results = self._context.factory.library.results(game.id)
        alone = len(game.seats) == 1
        self.preset.setVisible(alone)
        self._pages.setCurrentIndex(alone)
        if alone:
            self._list_presets(game)
            self._show_scores()
        else:
            self._show_levels()

    def _show_levels(self) -> None:
        counts, rows = tally(self._results), []
        for level in LEVELS:
            won, drawn, lost = (counts[level, True, verdict] for verdict in _VERDICTS)
            helped = _("{won} won, {drawn} drawn, {lost} lost").format(won=won, drawn=drawn, lost=lost)
            alone = (str(counts[level, False, verdict] or "–") for verdict in _VERDICTS)
            rows.append((level_name(level), *alone, helped if won + drawn + lost else "–"))
        self.levels.fill(rows)

    def _list_presets(self, game: Game) -> None:
        setups = [game, *map(game.with_options, game.presets)]
        for options in dict.fromkeys(result.options for result in self._results):
            with suppress(OptionError, msgspec.DecodeError):
                setups.append(game.with_options(None, **msgspec.json.decode(options, type=dict[str, Any])))
        self.preset.clear()
        for setup in dict.fromkeys(setups):
            self.preset.addItem(sentences.setup_name(setup), options_key(setup))

    def _show_scores(self) -> None:
        tables = high_scores(self._results)
        for helped, listing in self.scores.items():
            best = tables.get((self.preset.currentData(), helped), [])
            rows = ((each.score, each.name, date.fromtimestamp(each.ended)) for each in best)
            listing.fill([tuple(map(str, (rank, *row))) for rank, row in enumerate(rows, 1)])


def _describe(entry: Entry) -> tuple[str, ...]:
    game, seats = catalogue().get(entry.game), entry.seats.split(",")
    levels = [seat for seat in seats if seat != HUMAN]
    if len(seats) == 1:
        players = _("Daily deal") if entry.daily else _("Computer") if levels else _("Alone")
    elif len(levels) == 1:
        players = _("Against level {level}").format(level=levels[0])
    else:
        players = _("Computers") if levels else _("Two players")
    when = short_time(entry.updated)
    return game.name if game else entry.game, players, str(entry.moves), _standing(entry, seats), when


def _standing(entry: Entry, seats: list[str]) -> str:
    if not entry.finished:
        return _("Unfinished")
    if len(seats) == 1 and entry.score is not None:
        return _("Score {score}").format(score=entry.score)
    if entry.winner is None:
        return _("Drawn")
    if seats.count(HUMAN) == 1:
        return _("Won") if seats.index(HUMAN) == entry.winner else _("Lost")
    return _("First player won") if entry.winner == 0 else _("Second player won")


class LibraryScreen(Screen):
    #: With a session, and whether to replay it from the start.
    chosen = Signal(object, bool)

    def __init__(self, context: AppContext, ask: Ask) -> None:
        super().__init__()
        self._context, self._factory = context, context.factory
        headings = _("Game"), _("Players"), _("Moves"), _("Result"), _("Last played")
        self.games = Listing(_("Games"), headings, _("The games that you play will be kept here"))
        self.games.fix_width(2, headings[2])
        self.games.chosen.connect(partial(self._open, False))
        names = {id: game.name for id, game in catalogue().items()}
        self.filter = combo(_("Show"), {"": _("All games")} | names)
        self.filter.currentIndexChanged.connect(lambda: self._fill())
        self.buttons = {
            "delete": Button(_("Delete"), self._ask_to_delete),
            "export": Button(_("Export…"), self._export),
            "replay": Button(_("Replay"), partial(self._open, True)),
            "continue": Button(_("Continue"), partial(self._open, False), "primary"),
        }
        self.results = ResultsPage(context)
        self.tabs = QTabWidget()
        actions = row(self.filter, STRETCH, *self.buttons.values())
        self.tabs.addTab(panel(column(self.games, actions, spacing=12)), _("Games"))
        self.tabs.addTab(self.results, _("Results and high scores"))
        self.dailies = [
            Button(_("Today's {game}").format(game=game.name), partial(self._open_daily, id))
            for id, game in catalogue().items()
            if has_daily_deal(game)
        ]
        back = Button.wordless(_("Back"), partial(ask, Intent.BACK), "back")
        top = row(back, Line(_("Library"), "heading"), STRETCH, *self.dailies, 10, spacing=6)
        self.setLayout(column(top, row(self.tabs, margins=(10, 0)), 10, spacing=6, margins=(14, 2)))
        self.first_focus = self.games
        self._fill()

    def _fill(self, place: int = 0) -> None:
        entries, wanted = [], self.filter.currentData()
        with self._context.noticing_errors():
            entries = [entry for entry in self._factory.library.entries() if wanted in ("", entry.game)]
        self.games.fill(entries, _describe)
        self.games.go_to(place)
        for button in self.buttons.values():
            button.setEnabled(bool(entries))

    def _open(self, replay: bool) -> None:
        if entry := self.games.current:
            with self._context.noticing_errors():
                self.chosen.emit(self._factory.from_library(entry.id), replay)

    def _open_daily(self, game: str) -> None:
        self.chosen.emit(self._factory.daily(catalogue()[game], date.today()), False)

    def _export(self) -> None:
        if entry := self.games.current:
            with self._context.noticing_errors():
                match, _slot = self._factory.library.fetch(entry.id)
                file_dialogs.save(self, self._context, lambda: match)

    def _ask_to_delete(self) -> None:
        if entry := self.games.current:
            detail = ", ".join(_describe(entry)[part] for part in (0, 1, 4))
            question = Question(_("Delete this game for good?"), partial(self._delete, entry), detail=detail)
            question.pop_up(self)

    def _delete(self, entry: Entry) -> None:
        with self._context.noticing_errors():
            self._factory.library.delete(entry.id)
        self._fill(self.games.currentIndex().row())
