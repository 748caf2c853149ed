"""The one key map. Every screen and board acts on intents, never on keys."""

from collections.abc import Callable
from enum import Enum
from typing import Self, TypeAlias

from parlour.core.grid import Direction
from parlour.core.language import _


class Intent(Enum):
    """Each has its name for players, and its keys as Qt's portable text spells them. Menus show the first."""

    label: str
    keys: tuple[str, ...]
    __hash__ = object.__hash__  # `Enum` hashes in Python, and each view model does so forty times

    def __new__(cls, label: str = "", *keys: str) -> Self:
        intent = object.__new__(cls)
        intent._value_, intent.label, intent.keys = len(cls.__members__), label, keys
        return intent

    @property
    def words(self) -> str:
        """The label, outside a menu."""
        return self.label.replace("&", "").removesuffix("…")

    UP = "", "Up", "W"
    DOWN = "", "Down", "S"
    LEFT = "", "Left", "A"
    RIGHT = "", "Right", "D"
    SELECT = _("Choose"), "Space", "Return", "Enter"
    BACK = _("Put a piece down, or go back"), "Esc"
    TYPE_MOVE = _("Type a move"), "/"
    FIRST = _("To the start"), "Home"
    PREVIOUS = _("One move back"), "PgUp"
    NEXT = _("One move on"), "PgDown"
    LAST = _("To the last move"), "End"
    # The menus. An & marks the letter that chooses an item.
    NEW = _("&New…"), "Ctrl+N"
    OPEN = _("&Open…"), "Ctrl+O"
    SAVE = _("&Save…"), "Ctrl+S"
    LIBRARY = _("&Library"), "Ctrl+L"
    INVITE = _("&Invite a Friend…"), "Ctrl+Shift+N"
    JOIN = _("&Join or Continue a Network Game…"), "Ctrl+J"
    UNDO = _("&Undo"), "Ctrl+Z"
    REDO = _("&Redo"), "Ctrl+Shift+Z", "Ctrl+Y"
    HINT = _("&Hint"), "Ctrl+I"
    PREFERENCES = _("&Preferences…"), "Ctrl+,"
    QUIT = _("&Quit"), "Ctrl+Q"
    COPY_GAME = _("&Copy the Game"), "Ctrl+C"
    COPY_POSITION = _("Copy the P&osition"), "Ctrl+Shift+C"
    PASTE = _("&Paste a Game or Position"), "Ctrl+V"
    SAVE_PICTURE = _("&Save the Board as a Picture…")
    RATE = _("Rate &Every Move"), "Ctrl+E"
    REVIEW = _("Re&view the Game"), "Ctrl+G"
    STUDY = _("&Analyse"), "Ctrl+B"
    EDIT_POSITION = _("Set &Up a Position…"), "Ctrl+U"
    PLAY_FROM_HERE = _("&Play From Here")
    ENGINE = _("Run or Stop the E&ngine"), "Ctrl+Space"
    PREVIOUS_GAME = _("Previous &Game in the File"), "Ctrl+PgUp"
    NEXT_GAME = _("Ne&xt Game in the File"), "Ctrl+PgDown"
    IMPORT = _("I&mport Into the Database…")
    LEARN = _("&Lessons and Puzzles"), "Ctrl+K"
    PROMOTE = _("Make This Variation the &Main Line")
    PRUNE = _("Delete From This M&ove On")
    PAUSE = _("&Pause or Resume"), "Ctrl+P", "Pause"
    TURN_BOARD = _("&Turn the Board"), "Ctrl+T"
    OFFER_DRAW = _("Offer a &Draw")
    RESIGN = _("Re&sign")
    REMATCH = _("&Rematch"), "Ctrl+R"
    HELP = _("&How to Play"), "F1"
    READ_SCORE = _("Read the &Score"), "F2"
    READ_ROW = _("Read the Cursor's &Row"), "F3"
    READ_MOVES = _("Read the Legal &Moves"), "F4"
    # Buttons that come and go.
    AGREE = _("Agree")
    DECLINE = _("Decline")
    PLAY_ON = _("Play on from here")
    RETURN = _("Back to the game")
    TRY_AGAIN = _("Try again from here")
    STOP_REVIEW = _("Stop")
    CONTINUE_REVIEW = _("Go on")
    TURNING_POINT = _("Turning point")
    MORE_LINES = _("More lines")
    FEWER_LINES = _("Fewer lines")
    SHOW_SOLUTION = _("Show the solution")
    PRACTISE_MISTAKES = _("Learn from your mistakes")
    FIRST_LESSON = _("Learn the rules")
    FIRST_GAME = _("Play a game")
    NEXT_EXERCISE = _("Next")
    NEXT_LEVEL = _("Next level")
    DISMISS = _("Close")


#: What a screen calls to have an intent carried out.
Ask: TypeAlias = Callable[[Intent], object]

DIRECTIONS: dict[Intent, Direction] = {
    Intent.UP: (0, -1),
    Intent.DOWN: (0, 1),
    Intent.LEFT: (-1, 0),
    Intent.RIGHT: (1, 0),
}

#: The intents that step through the moves.
STEPS = Intent.FIRST, Intent.PREVIOUS, Intent.NEXT, Intent.LAST
#: The intents that put what is on show into words.
READINGS = Intent.READ_SCORE, Intent.READ_ROW, Intent.READ_MOVES

_INTENTS = {key: intent for intent in Intent for key in intent.keys}
_MAY_REPEAT = {*DIRECTIONS, Intent.PREVIOUS, Intent.NEXT}


def intent_of(key: str, held: bool = False) -> Intent | None:
    """What a key means. A held key only ever looks around, so it cannot repeat a move."""
    intent = _INTENTS.get(key)
    return None if held and intent not in _MAY_REPEAT else intent
