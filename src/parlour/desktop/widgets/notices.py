"""The strip at the top of the window for warnings and errors, which must not cover the board."""

from PySide6.QtWidgets import QFrame

from parlour.core.language import _
from parlour.desktop.context import AppContext
from parlour.desktop.widgets.basic import Button, Text, row


class Notices(QFrame):
    """Shows the newest. Dismissing it uncovers the one before."""

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._notices = context.notices
        self.text = Text()
        self.setProperty("kind", "notice")
        self.setLayout(
            row(
                self.text,
                Button.wordless(_("Dismiss"), self.dismiss, "close"),
                margins=(20, 4),
                grow=self.text,
            )
        )
        context.noticed.connect(self.refresh)

    def dismiss(self) -> None:
        del self._notices[-1:]
        self.refresh()

    def refresh(self) -> None:
        self.text.setText("".join(self._notices[-1:]))
        self.setVisible(bool(self._notices))
