"""The light and the dark scheme. They are our own, since Qt has no dark palette on some platforms."""

from pathlib import Path
from string import Template
from typing import NamedTuple

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

ART = Path(__file__).parent / "art"


class Scheme(NamedTuple):
    dark: bool
    window: str
    card: str
    text: str
    muted: str
    faint: str
    line: str
    hover: str
    accent: str
    #: The accent as a background for ordinary text.
    tint: str
    on_accent: str
    danger: str
    notice: str


LIGHT = Scheme(
    dark=False,
    window="#f4f1ec",
    card="#fffdfa",
    text="#2a2723",
    muted="#6c655b",
    faint="#b0a99e",
    line="#ddd6cb",
    hover="#e9e4db",
    accent="#1d6c8a",
    tint="#dcebf0",
    on_accent="#ffffff",
    danger="#b3321f",
    notice="#fbeac4",
)
DARK = Scheme(
    dark=True,
    window="#1f2124",
    card="#2a2d31",
    text="#ebe8e3",
    muted="#a5a39f",
    faint="#63666b",
    line="#3c4046",
    hover="#35393e",
    accent="#6cbcdb",
    tint="#27424e",
    on_accent="#10242c",
    danger="#ff9482",
    notice="#4d3f1e",
)


def apply(scheme: Scheme) -> None:
    role = QPalette.ColorRole
    palette = QPalette(QColor(scheme.card), QColor(scheme.window))
    for roles, colour in {
        (role.Base, role.ToolTipBase): scheme.card,
        (role.AlternateBase,): scheme.window,
        (role.WindowText, role.Text, role.ButtonText, role.ToolTipText): scheme.text,
        (role.PlaceholderText,): scheme.muted,
        (role.Highlight, role.Accent, role.Link): scheme.accent,
        (role.HighlightedText,): scheme.on_accent,
    }.items():
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in role.WindowText, role.Text, role.ButtonText:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(scheme.faint))
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    if not application.styleSheet():
        font = application.font()
        font.setPointSizeF(max(font.pointSizeF(), 10))
        application.setFont(font)
    application.setPalette(palette)
    points = application.font().pointSizeF()
    sizes = {
        name: f"{points * share:.1f}pt" for name, share in (("medium", 1.15), ("large", 1.35), ("huge", 2.2))
    }
    style = Template((ART / "style.qss").read_text(encoding="utf-8"))
    application.setStyleSheet(style.substitute(scheme._asdict(), art=ART.as_posix(), **sizes))
