"""In the library: results against each level, and high scores for each preset."""

from contextlib import suppress
from datetime import date
from typing import Any

import msgspec
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from parlour.core.errors import OptionError
from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.registry import catalogue
from parlour.desktop.context import AppContext
from parlour.desktop.widgets.basic import STRETCH, Line, column, panel, row
from parlour.desktop.widgets.fields import combo
from parlour.desktop.widgets.listing import Listing
from parlour.search.levels import LEVELS
from parlour.session import sentences
from parlour.session.results import high_scores, options_key, tally
from parlour.session.seats import level_name
from parlour.storage.library import Result

_VERDICTS = ("won", "drawn", "lost")


class ResultsPage(QWidget):
    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context = context
        self._results: list[Result] = []
        self.game = combo(_("Game"), {id: game.name for id, game in catalogue().items()})
        self.preset = combo(_("Preset"), {})
        self.preset.setSizeAdjustPolicy(self.preset.SizeAdjustPolicy.AdjustToContents)
        self.levels = Listing(
            _("Results"), (_("Opponent"), _("Won"), _("Drawn"), _("Lost"), _("With undo or hints"))
        )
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
        listing = Listing(
            _("High scores"), ("#", _("Score"), _("Name"), _("Date")), _("No finished games yet")
        )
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

    def _list_presets(self, game: Game[Any]) -> None:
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
            listing.fill(
                [
                    (str(rank), str(result.score), result.name, date.fromtimestamp(result.ended).isoformat())
                    for rank, result in enumerate(best, 1)
                ]
            )
