"""Line icons, in the scheme's colours."""

from functools import cache

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QIcon, QPixmap

from parlour.desktop import drawing
from parlour.desktop.schemes import ART
from parlour.themes import faces

SIZE = 18

_PATHS = {
    "back": "M15 5L8 12L15 19",
    "undo": "M9 5L4 10L9 15M4 10H14.5A5 5 0 0 1 14.5 20H11",
    "redo": "M15 5L20 10L15 15M20 10H9.5A5 5 0 0 0 9.5 20H13",
    "hint": "M9.5 21H14.5M9 17C9 14 5.5 13 5.5 9.3A6.5 6.5 0 0 1 18.5 9.3C18.5 13 15 14 15 17Z",
    "review": "M4 4V20H20M7.5 15L11 10L14 13L19.5 6",
    "new": "M12 5V19M5 12H19",
    "invite": "M6 8A3.5 3.5 0 1 0 6 7.99M3 20A6.5 6 0 0 1 16 20M19 7V13M16 10H22",
    "first": "M17 6L11 12L17 18M7 6V18",
    "previous": "M15 6L9 12L15 18",
    "next": "M9 6L15 12L9 18",
    "last": "M7 6L13 12L7 18M17 6V18",
    "library": "M4 4H8V20H4ZM8 7H12V20H8M14 7.5L17.5 6.5L21 19L17.5 20Z",
    "preferences": "M4 7H7M12 7H20M4 17H12M17 17H20M7 7A2.5 2.5 0 1 0 7 6.99M12 17A2.5 2.5 0 1 0 12 16.99",
    "help": "M3 12A9 9 0 1 0 3 11.99M9.3 9.5A2.7 2.7 0 1 1 13.3 11.8Q12 12.5 12 13.7M12 16.8V17",
    "study": "M4 10.5A6.5 6.5 0 1 0 4 10.49M15.3 15.3L20.5 20.5",
    "edit_position": "M4 20L5 15L16 4L20 8L9 19ZM13.5 6.5L17.5 10.5",
    "play_from_here": "M7 5L18 12L7 19Z",
    "previous_game": "M12 6L6 12L12 18M18 6L12 12L18 18",
    "next_game": "M6 6L12 12L6 18M12 6L18 12L12 18",
    "more_lines": "M12 7V17M7 12H17",
    "fewer_lines": "M7 12H17",
    "learn": "M2.5 9.5L12 5L21.5 9.5L12 14ZM6.5 12V16.5Q12 21 17.5 16.5V12",
    "done": "M5 13L10 18L19 7",
    "close": "M6 6L18 18M18 6L6 18",
    "pointer": "M7 5L18 12L7 19Z",
    "nothing": "M-9-9",
}


@cache
def icon(name: str, colour: str, disabled: str, scale: float) -> QIcon:
    result = QIcon()
    for mode, stroke in (QIcon.Mode.Normal, colour), (QIcon.Mode.Disabled, disabled):
        fill = stroke if name == "pointer" else "none"
        svg = (
            f'<svg viewBox="0 0 24 24"><path d="{_PATHS[name]}" fill="{fill}"'
            f' stroke="{stroke}" stroke-width="1.9" stroke-linecap="round" stroke-linejoin="round"/></svg>'
        )
        result.addPixmap(drawing.render([svg], QSizeF(SIZE, SIZE), scale), mode)
    return result


def face(name: str, side: int, scale: float) -> QPixmap:
    """A level's face or a player's avatar."""
    return drawing.render([faces.face(name)], QSizeF(side, side), scale)


def application_icon() -> QIcon:
    svg = (ART / "parlour.svg").read_text(encoding="utf-8")
    return QIcon(drawing.render([svg], QSizeF(128, 128), 1))
