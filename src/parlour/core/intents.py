"""The one key map. Every screen and board acts on intents, never on keys."""

from collections.abc import Callable
from enum import Enum, auto
from typing import TypeAlias

from parlour.core.grid import Direction
from parlour.core.language import _


class Intent(Enum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    SELECT = auto()
    BACK = auto()
    TYPE_MOVE = auto()
    FIRST = auto()
    PREVIOUS = auto()
    NEXT = auto()
    LAST = auto()
    # The menus.
    NEW = auto()
    OPEN = auto()
    SAVE = auto()
    LIBRARY = auto()
    INVITE = auto()
    JOIN = auto()
    UNDO = auto()
    REDO = auto()
    HINT = auto()
    RATE = auto()
    REVIEW = auto()
    COPY_GAME = auto()
    COPY_POSITION = auto()
    PASTE = auto()
    SAVE_PICTURE = auto()
    PAUSE = auto()
    RESIGN = auto()
    OFFER_DRAW = auto()
    REMATCH = auto()
    TURN_BOARD = auto()
    PREFERENCES = auto()
    HELP = auto()
    QUIT = auto()
    PROMOTE = auto()
    PRUNE = auto()
    # Buttons that come and go.
    AGREE = auto()
    DECLINE = auto()
    PLAY_ON = auto()
    RETURN = auto()
    TRY_AGAIN = auto()
    STOP_REVIEW = auto()
    CONTINUE_REVIEW = auto()
    TURNING_POINT = auto()


#: What a screen calls to have an intent carried out.
Ask: TypeAlias = Callable[[Intent], object]

#: Keys are spelt as Qt's portable text spells them. Menus show the first.
KEYS: dict[Intent, tuple[str, ...]] = {
    Intent.UP: ("Up", "W"),
    Intent.DOWN: ("Down", "S"),
    Intent.LEFT: ("Left", "A"),
    Intent.RIGHT: ("Right", "D"),
    Intent.SELECT: ("Space", "Return", "Enter"),
    Intent.BACK: ("Esc",),
    Intent.TYPE_MOVE: ("/",),
    Intent.FIRST: ("Home",),
    Intent.PREVIOUS: ("PgUp",),
    Intent.NEXT: ("PgDown",),
    Intent.LAST: ("End",),
    Intent.NEW: ("Ctrl+N",),
    Intent.OPEN: ("Ctrl+O",),
    Intent.SAVE: ("Ctrl+S",),
    Intent.LIBRARY: ("Ctrl+L",),
    Intent.INVITE: ("Ctrl+Shift+N",),
    Intent.JOIN: ("Ctrl+J",),
    Intent.UNDO: ("Ctrl+Z",),
    Intent.REDO: ("Ctrl+Shift+Z", "Ctrl+Y"),
    Intent.HINT: ("Ctrl+I",),
    Intent.RATE: ("Ctrl+E",),
    Intent.REVIEW: ("Ctrl+G",),
    Intent.COPY_GAME: ("Ctrl+C",),
    Intent.COPY_POSITION: ("Ctrl+Shift+C",),
    Intent.PASTE: ("Ctrl+V",),
    Intent.PAUSE: ("Ctrl+P", "Pause"),
    Intent.REMATCH: ("Ctrl+R",),
    Intent.TURN_BOARD: ("Ctrl+T",),
    Intent.PREFERENCES: ("Ctrl+,",),
    Intent.HELP: ("F1",),
    Intent.QUIT: ("Ctrl+Q",),
}

DIRECTIONS: dict[Intent, Direction] = {
    Intent.UP: (0, -1),
    Intent.DOWN: (0, 1),
    Intent.LEFT: (-1, 0),
    Intent.RIGHT: (1, 0),
}

#: The intents that step through the moves, and what they are called.
STEPS = {
    Intent.FIRST: _("To the start"),
    Intent.PREVIOUS: _("One move back"),
    Intent.NEXT: _("One move on"),
    Intent.LAST: _("To the last move"),
}

_INTENTS = {key: intent for intent, keys in KEYS.items() for key in keys}
_MAY_REPEAT = {*DIRECTIONS, Intent.PREVIOUS, Intent.NEXT}


def intent_of(key: str, held: bool = False) -> Intent | None:
    """What a key means. A held key only ever looks around, so it cannot repeat a move."""
    intent = _INTENTS.get(key)
    return None if held and intent not in _MAY_REPEAT else intent
