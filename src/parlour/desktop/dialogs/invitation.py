"""The invitation: a link to send, and a code for a phone's camera."""

from collections.abc import Sequence
from urllib.parse import urlsplit

import segno
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from parlour.core.language import _
from parlour.desktop import drawing
from parlour.desktop.widgets.basic import STRETCH, Button, Dialog, Text, column, row
from parlour.desktop.widgets.fields import combo
from parlour.themes.colours import BLACK, WHITE

_SIDE = 264


class Code(QWidget):
    """Black on white in either scheme, since some cameras read nothing else."""

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[list[int]] = []
        self.setFixedSize(_SIDE, _SIDE)
        self.setAccessibleName(_("The link as a QR code"))

    def show_link(self, link: str) -> None:
        self._rows = [list(line) for line in segno.make_qr(link, error="m").matrix_iter()]
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        scale, count = self.devicePixelRatioF(), len(self._rows)
        module = max(1, int(_SIDE * scale / count)) / scale
        margin = drawing.snapped((_SIDE - module * count) / 2, scale)
        with drawing.painting(self) as painter:
            painter.setBrush(QColor(WHITE))
            painter.drawRoundedRect(QRectF(self.rect()), 12, 12)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            for y, line in enumerate(self._rows):
                for x in (x for x, dark in enumerate(line) if dark):
                    painter.fillRect(QRectF(margin + x * module, margin + y * module, module, module), BLACK)


class Invitation(Dialog):
    def __init__(self, parent: QWidget, links: Sequence[str], *, hosted: bool, seat_is_free: bool) -> None:
        super().__init__(parent, _("Invite a Friend"))
        self.code, self.link = Code(), QLineEdit()
        self.link.setReadOnly(True)
        self.link.setAccessibleName(_("Invitation link"))
        self.copy = Button(_("Copy the link"), self._copy, "primary")
        self.copy.setDefault(True)
        heading = _("Send this link to a friend") if seat_is_free else _("With this link, others can watch")
        how = Text(_("It opens in Parlour, or in any browser."), centred=True)
        parts = column(Text(heading, "heading", centred=True), how, 6, row(STRETCH, self.code, STRETCH), 6)
        parts.addWidget(self.link)
        if len(links) > 1:
            networks = combo(_("Network"), {link: urlsplit(link).hostname or "" for link in links})
            networks.currentIndexChanged.connect(lambda: self._show(networks.currentData()))
            parts.addLayout(row(Text(_("This computer's address")), networks, grow=networks))
        if hosted:
            parts.addWidget(Text(_reach(links[0]), "muted", centred=True))
        buttons = row(STRETCH, Button(_("Close"), self.reject), self.copy)
        self.setLayout(column(parts, buttons, spacing=14, margins=(24, 20)))
        self.resize(min(self.link.fontMetrics().horizontalAdvance(links[0]) + 80, 530), 0)
        self._show(links[0])
        self.copy.setFocus(Qt.FocusReason.OtherFocusReason)

    def _show(self, link: str) -> None:
        self.link.setText(link)
        self.code.show_link(link)
        self.copy.setText(_("Copy the link"))

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.link.text())
        self.copy.setText(_("Copied"))


def _reach(link: str) -> str:
    if (urlsplit(link).hostname or "").startswith("127."):
        return _("This computer is on no network, so the link works only here.")
    return _("It works on your own network, while Parlour is open.")
