"""A title menu: the game's picture, and choices with a pointer that wraps round."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent

from parlour.core.game import Game
from parlour.core.intents import DIRECTIONS, Intent
from parlour.desktop.context import AppContext
from parlour.desktop.widgets.basic import STRETCH, Button, Screen, Text, column, row
from parlour.desktop.widgets.thumbnails import Thumbnail


class _Choice(Button):
    def __init__(self, label: str, action: Callable[[], object]) -> None:
        super().__init__(label, action, "choice", "nothing")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumWidth(230)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.show_icon("pointer")

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.show_icon("nothing")


class TitleMenu(Screen):
    def __init__(
        self, context: AppContext, game: Game[Any], choices: Mapping[str, Callable[[], object]]
    ) -> None:
        super().__init__()
        self._context = context
        self.choices = [_Choice(label, action) for label, action in choices.items()]
        picture, name = Thumbnail(context, game), Text(game.name, "title", centred=True)
        menu = row(STRETCH, column(*self.choices, spacing=2), STRETCH)
        self.setLayout(column(name, picture, menu, spacing=16, margins=(24, 20), grow=picture))
        self.first_focus = self.choices[0]

    def act(self, intent: Intent) -> bool:
        if intent not in DIRECTIONS:
            return False
        here = next((place for place, choice in enumerate(self.choices) if choice is self.focusWidget()), 0)
        self.choices[(here + sum(DIRECTIONS[intent])) % len(self.choices)].setFocus()
        self._context.sound("tick")
        return True
