"""Set-up in steps: the player's name, each option that the game asks for, and a last look."""

from PySide6.QtCore import QEvent, QObject, QSizeF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPixmap
from PySide6.QtWidgets import QApplication, QFormLayout, QLineEdit, QSpinBox, QStackedWidget, QWidget

from parlour.core.errors import OptionError
from parlour.core.game import Game
from parlour.core.intents import Intent
from parlour.core.language import _
from parlour.core.match import Match
from parlour.core.scene import Frame, SceneGame, Showing
from parlour.desktop import drawing, keys
from parlour.desktop.context import AppContext
from parlour.desktop.scene.painter import ScenePainter
from parlour.desktop.widgets.basic import STRETCH, Button, Line, Screen, Text, column, panel, restyle, row
from parlour.desktop.widgets.fields import SeatField, field_for
from parlour.desktop.widgets.thumbnails import Thumbnail
from parlour.session.seats import Seats
from parlour.storage import settings

_ARROWS = {Intent.UP: Qt.Key.Key_Up, Intent.DOWN: Qt.Key.Key_Down}


class _Programme(Thumbnail):
    """The match as it is set up so far. A game that has no scene keeps its usual picture."""

    frame: Frame | None = None

    def show_match(self, game: Game, names: tuple[str, ...], humans: tuple[int, ...]) -> None:
        if isinstance(game, SceneGame):
            scene, preferences = game.scene, {option.name: option.default({}) for option in game.preferences}
            showing = Showing(Match(game, 0).view(None), scene.opening, names, humans, preferences)
            self.frame = scene.programme(showing)
        self.show_game(game)

    def _draw(self, size: QSizeF, scale: float) -> QPixmap:
        if not (self.frame and isinstance(self._game, SceneGame)):
            return super()._draw(size, scale)
        pixmap = drawing.blank(size, scale)
        with drawing.painting(pixmap) as painter:
            ScenePainter(self._game.scene, size, scale).paint(painter, self.frame, self._context.scheme.text)
        return pixmap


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
        self._keys, self._pages, self.picture = (
            Text(kind="muted"),
            QStackedWidget(),
            _Programme(context, game),
        )
        for field in self.fields:
            restyle(field.widget, "large")
            self._pages.addWidget(panel(column(STRETCH, field.widget, STRETCH)))
            field.edited.connect(self._show_match)
        for seat_field in self._others.values():
            seat_field.currentIndexChanged.connect(self._show_match)
        for widget in *(field.widget for field in self.fields), *self._others.values():
            if not isinstance(widget, QLineEdit):
                widget.installEventFilter(self)
        self._pages.addWidget(self._last_look())
        self.back, self.onwards = Button(_("Back"), self._go_back), Button("", self._go_on, "primary")
        top, buttons = row(self.heading, STRETCH, self._count), row(self.back, STRETCH, self.onwards)
        card = panel(column(top, self._pages, self._keys, self.error, buttons, margins=(20, 16)), "card")
        card.setMaximumWidth(self.fontMetrics().height() * 28)
        middle = row(card)
        self.setLayout(column(self.picture, middle, spacing=14, margins=(14, 14), grow=self.picture))
        self._show_step(0)
        self._show_match()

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

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        """A field that takes no words has the keys of the rest of the game, and not Qt's own."""
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        intent = keys.intent(event)
        if intent in _ARROWS and event.key() != _ARROWS[intent]:
            QApplication.sendEvent(
                field, QKeyEvent(event.type(), _ARROWS[intent], Qt.KeyboardModifier.NoModifier)
            )
            return True
        if isinstance(field, QSpinBox) and intent is Intent.SELECT:
            self._go_on()
            return True
        return keys.is_held_in_vain(event)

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
        self._show_error("")
        for answer, field in zip(self._answers, self.fields, strict=True):
            answer.setText(str(field.value) or _("Player"))
        self.first_focus = self.onwards if last else self.fields[step].widget
        is_number = isinstance(self.first_focus, QSpinBox)
        changing = _("W and S change it, and Space goes on.")
        self._keys.setText(changing if is_number else _("Enter goes on, and Esc goes back."))
        self.take_focus()
        if not last:
            self.fields[step].select_all()

    def _show_error(self, text: str) -> None:
        self.error.setText(text)
        self.error.setVisible(bool(text))

    def _show_match(self) -> None:
        try:
            game, seats = self._chosen()
        except OptionError:  # it is reported when the player goes on
            return
        names = [str(self.fields[0].value) or _("Player")] * len(seats)
        for seat in self._others:
            names[seat] = _("Computer") if seats[seat] else game.seats[seat]
        humans = tuple(seat for seat, level in enumerate(seats) if not level)
        self.picture.show_match(game, tuple(names), humans)

    def _chosen(self) -> tuple[Game, Seats]:
        """Raises `OptionError`."""
        values = dict(zip(self._game.set_up, (field.value for field in self.fields[1:]), strict=True))
        levels = {seat: field.level for seat, field in self._others.items()}
        seats = tuple(levels.get(seat) for seat in range(len(self._seats)))
        return self._game.with_options(None, **{**self._game.options, **values}), seats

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
            game, seats = self._chosen()
        except OptionError as error:
            self._show_error(str(error))
            return
        name = self.fields[0].value
        self._preferences.set(settings.NAME, "" if name == _("Player") else str(name))
        self.confirmed.emit(game, seats)
