"""Words beside the board that stay until they are acted on: an ending, an exercise or an offer."""

from functools import partial

from PySide6.QtWidgets import QFrame

from parlour.core.intents import Ask, Intent
from parlour.desktop.context import AppContext
from parlour.desktop.widgets.basic import STRETCH, Actions, Button, Text, column, restyle, row
from parlour.session.view_model import Card

#: A longer headline is a sentence to read, and not a title.
_LONGEST_TITLE = 40


class CardView(QFrame):
    def __init__(self, context: AppContext, ask: Ask) -> None:
        super().__init__()
        self._context = context
        self.card: Card | None = None
        self.headline, self.text, self.ways = Text(), Text(), Actions(ask)
        self._close = Button.wordless(Intent.DISMISS.words, partial(ask, Intent.DISMISS), "close")
        restyle(self._close, "tight")
        top = row(self.headline, column(self._close, STRETCH), spacing=0, grow=self.headline)
        self.setLayout(column(top, self.text, self.ways, spacing=8, margins=(12, 10)))
        self.hide()

    def draw(self, card: Card | None) -> None:
        earlier, self.card = self.card, card
        if card == earlier:
            return
        self.setVisible(bool(card))
        if card:
            self.headline.setText(card.headline.text)
            restyle(self.headline, "heading" if len(card.headline.text) <= _LONGEST_TITLE else "lead")
            restyle(self, "active" if card.headline.tone == "accent" else "card")
            self.text.setText("\n".join(card.lines))
            self.text.setVisible(bool(card.lines))
            self.ways.offer(card.actions, stresses_first=not card.is_question)
            self._close.setVisible(card.can_dismiss)
            said = (earlier.headline.text, *earlier.lines) if earlier else ()
            new = (each for each in (card.headline.text, *card.lines) if each not in said)
            self._context.announce(
                " ".join(each if each.endswith((*".?!…",)) else f"{each}." for each in new)
            )
