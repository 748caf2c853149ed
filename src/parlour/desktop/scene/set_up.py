"""Set-up in steps: the player's name, each option that the game asks for, and a last look."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFormLayout, QStackedWidget, QWidget

from parlour.core.errors import OptionError
from parlour.core.game import Game
from parlour.core.intents import Intent
from parlour.core.language import _
from parlour.desktop import keys
from parlour.desktop.context import AppContext
from parlour.desktop.widgets.basic import STRETCH, Button, Line, Screen, Text, column, panel, restyle, row
from parlour.desktop.widgets.fields import SeatField, field_for
from parlour.session.seats import Seats
from parlour.storage import settings


class SetUp(Screen):
    #: With the game, its options chosen, and the seats.
    confirmed = Signal(object, object)
    abandoned = Signal()

    def __init__(self, context: AppContext, game: Game, seats: Seats) -> None:
        super().__init__()
        self._preferences, self._game, self._seats = context.preferences, game, seats
        self._options = [settings.NAME, *(game.declared_options()[name] for name in game.set_up)]
        values = [context.factory.player_name, *(game.options[name] for name in game.set_up)]
        self.fields = [field_for(option, value) for option, value in zip(self._options, values, strict=True)]
        # The steps are for the first human; the others' seats are chosen in the last look.
        own = seats.index(None) if None in seats else 0
        self._others = {seat: SeatField(level) for seat, level in enumerate(seats) if seat != own}
        self._answers = [Line(kind="strong") for _option in self._options]
        self._count, self.heading, self.error = Line(kind="muted"), Line(kind="heading"), Text(kind="danger")
        self._pages = QStackedWidget()
        for field in self.fields:
            restyle(field.widget, "large")
            self._pages.addWidget(panel(column(STRETCH, field.widget, STRETCH)))
        self._pages.addWidget(self._last_look())
        self.back, self.onwards = Button(_("Back"), self._go_back), Button("", self._go_on, "primary")
        buttons = row(self.back, STRETCH, self.onwards)
        parts = self._count, self.heading, self._pages, self.error, buttons
        card = panel(column(*parts, margins=(28, 24)), "card")
        card.setFixedWidth(self.fontMetrics().height() * 28)
        self.setLayout(column(STRETCH, row(STRETCH, card, STRETCH), STRETCH))
        self._show_step(0)

    @property
    def step(self) -> int:
        return self._pages.currentIndex()

    def act(self, intent: Intent) -> bool:
        if intent is Intent.BACK:
            self._go_back()
        return intent is Intent.BACK or super().act(intent)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if keys.is_enter(event) and not event.isAutoRepeat():
            self._go_on()
        else:
            super().keyPressEvent(event)

    def _last_look(self) -> QWidget:
        form = QFormLayout()
        form.setContentsMargins(0, 8, 0, 0)
        form.setHorizontalSpacing(20)
        for option, answer in zip(self._options, self._answers, strict=True):
            form.addRow(Text(option.label, "muted", wraps=False), answer)
        for field in self._others.values():
            form.addRow(Text(_("Opponent"), "muted", wraps=False), field)
        return panel(form)

    def _show_step(self, step: int) -> None:
        last = step == len(self.fields)
        self._pages.setCurrentIndex(step)
        self._count.setText(_("Step {step} of {steps}").format(step=step + 1, steps=len(self.fields) + 1))
        self.heading.setText(_("Ready to play?") if last else self._options[step].label)
        self.onwards.setText(_("Start") if last else _("Next"))
        self.error.clear()
        for answer, field in zip(self._answers, self.fields, strict=True):
            answer.setText(str(field.value) or _("Player"))
        self.first_focus = self.onwards if last else self.fields[step].widget
        self.take_focus()
        if not last:
            self.fields[step].select_all()

    def _go_back(self) -> None:
        if self.step:
            self._show_step(self.step - 1)
        else:
            self.abandoned.emit()

    def _go_on(self) -> None:
        try:
            if self.step < len(self.fields):
                self._options[self.step].read(self.fields[self.step].value)
                self._show_step(self.step + 1)
                return
            name, *values = (field.value for field in self.fields)
            options = {**self._game.options, **dict(zip(self._game.set_up, values, strict=True))}
            game = self._game.with_options(None, **options)
        except OptionError as error:
            self.error.setText(str(error))
            return
        self._preferences.set(settings.NAME, "" if name == _("Player") else str(name))
        levels = {seat: field.level for seat, field in self._others.items()}
        self.confirmed.emit(game, tuple(levels.get(seat) for seat in range(len(self._seats))))
