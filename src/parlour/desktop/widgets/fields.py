"""A widget for each kind of option, so that forms can be built from what a game declares."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QObject, QSignalBlocker, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPen
from PySide6.QtWidgets import (
    QCheckBox,
    QColorDialog,
    QComboBox,
    QFormLayout,
    QLabel,
    QLineEdit,
    QSlider,
    QSpinBox,
    QWidget,
)

from parlour.core.language import _
from parlour.core.options import Choice, Number, Option, Switch, Text, Value
from parlour.desktop import drawing
from parlour.desktop.widgets import basic
from parlour.search.levels import LEVELS
from parlour.session.seats import level_name


class Field(QObject):
    #: The player has changed the value. Setting `value` does not send this.
    edited = Signal()

    def __init__(self, option: Option[Any], widget: QWidget, holds: str, changed: Any) -> None:
        """`holds` names the widget's Qt property that has the value."""
        super().__init__(widget)
        self.option, self.widget, self._holds = option, widget, holds
        widget.setAccessibleName(option.label)
        widget.setAccessibleDescription(option.help)
        widget.setToolTip(option.help)
        changed.connect(self.edited)

    @property
    def value(self) -> Value:
        value: Value = self.widget.property(self._holds)
        return value

    @value.setter
    def value(self, value: Value) -> None:
        with QSignalBlocker(self.widget):
            if isinstance(self.widget, QComboBox):
                self.widget.setCurrentIndex(max(0, self.widget.findData(value)))
            else:
                self.widget.setProperty(self._holds, value)

    def select_all(self) -> None:
        if isinstance(self.widget, QLineEdit | QSpinBox):
            self.widget.selectAll()

    def add_to(self, form: QFormLayout) -> None:
        add_row(form, "" if isinstance(self.widget, QCheckBox) else self.option.label, self.widget)


def field_for(option: Option[Any], value: Value, *, slides: bool = False) -> Field:
    """With `slides`, a number is set by a slider."""
    if isinstance(option, Number):
        number = QSlider(Qt.Orientation.Horizontal) if slides else QSpinBox()
        number.setRange(option.low, option.high)
        number.setSingleStep(option.step * (5 if slides and option.step == 1 else 1))
        if isinstance(number, QSlider):
            number.setTracking(False)
        field = Field(option, number, "value", number.valueChanged)
    elif isinstance(option, Switch):
        box = QCheckBox(option.label.replace("&", "&&"))
        field = Field(option, box, "checked", box.toggled)
    elif isinstance(option, Choice):
        menu = combo(option.label, option.choices)
        field = Field(option, menu, "currentData", menu.currentIndexChanged)
    else:
        line = QLineEdit()
        # Qt counts a character outside the basic plane twice, so the limit is applied here.
        longest = option.longest if isinstance(option, Text) else line.maxLength()
        line.textEdited.connect(lambda text: line.setText(text[:longest]) if len(text) > longest else None)
        field = Field(option, line, "text", line.textEdited)
    field.value = value
    return field


class Combo(QComboBox):
    """On Linux, Qt gives screen readers the choice in place of the name, so an unseen label has the name."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._label = QLabel(self)
        self._label.hide()
        self._label.setBuddy(self)
        self.setAccessibleName(name)

    def setAccessibleName(self, name: str) -> None:
        super().setAccessibleName(name)
        self._label.setText(name.replace("&", "&&"))


def combo(name: str, choices: Mapping[Any, str], chosen: object = None) -> QComboBox:
    menu = Combo(name)
    menu.setMaxVisibleItems(16)
    for value, label in choices.items():
        menu.addItem(label, value)
    menu.setCurrentIndex(max(0, menu.findData(chosen)))
    return menu


def new_form() -> QFormLayout:
    form = QFormLayout()
    form.setContentsMargins(0, 0, 0, 0)
    form.setHorizontalSpacing(16)
    form.setVerticalSpacing(8)
    form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
    return form


def add_row(form: QFormLayout, label: str, field: QWidget) -> None:
    if label:
        field.setAccessibleName(field.accessibleName() or label)
        text = basic.Text(label, wraps=False)
        text.setMinimumHeight(min(field.sizeHint().height(), 34))
        form.addRow(text, field)
    else:
        form.addRow(field)


class SeatField(Combo):
    def __init__(self, level: int | None, name: str = "") -> None:
        super().__init__(name or _("Opponent"))
        self.addItem(_("Human"), None)
        for number in LEVELS:
            self.addItem(level_name(number), number)
        self.setCurrentIndex(self.findData(level) if level else 0)

    @property
    def level(self) -> int | None:
        level: int | None = self.currentData()
        return level


class Swatch(basic.Button):
    """Shows a colour, and opens a dialog to choose another."""

    chosen = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__("", self._choose, "swatch")
        self.colour = ""
        self.setAccessibleName(name)
        self.setToolTip(name)
        self.setIconSize(QSize(20, 20))

    def show_colour(self, colour: str) -> None:
        self.colour = colour
        pixmap = drawing.blank(QSizeF(20, 20), self.devicePixelRatioF())
        with drawing.painting(pixmap) as painter:
            painter.setBrush(QColor(colour))
            painter.setPen(QPen(drawing.faded("#808080", 0.7), 1))
            painter.drawEllipse(1, 1, 18, 18)
        self.setIcon(QIcon(pixmap))

    def _choose(self) -> None:
        dialog = QColorDialog(QColor(self.colour), self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(self.accessibleName())
        dialog.colorSelected.connect(lambda colour: self.chosen.emit(colour.name()))
        dialog.open()
