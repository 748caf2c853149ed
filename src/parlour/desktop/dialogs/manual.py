"""The help page about Parlour itself, and the controls that all boards share."""

from PySide6.QtGui import QKeySequence

from parlour.core.help import Help
from parlour.core.intents import KEYS, Intent
from parlour.core.language import _

BOARD_CONTROLS = (
    _("The arrow keys or W, A, S and D move a cursor, and Space or Enter acts as a click there."),
    _("Press / to type a move, and Enter to play it."),
)

_MEANINGS = {
    Intent.SELECT: _("Choose"),
    Intent.BACK: _("Put a piece down, or go back"),
    Intent.TYPE_MOVE: _("Type a move"),
    Intent.UNDO: _("Undo"),
    Intent.REDO: _("Redo"),
    Intent.HINT: _("Hint"),
    Intent.RATE: _("Rate every move"),
    Intent.REVIEW: _("Review the game"),
    Intent.PREVIOUS: _("One move back"),
    Intent.NEXT: _("One move on"),
    Intent.FIRST: _("To the start"),
    Intent.LAST: _("To the last move"),
    Intent.NEW: _("New Game"),
    Intent.REMATCH: _("Rematch"),
    Intent.PAUSE: _("Pause"),
    Intent.TURN_BOARD: _("Turn the board"),
}


def _key_line(intent: Intent) -> str:
    key = QKeySequence(KEYS[intent][0]).toString(QKeySequence.SequenceFormat.NativeText)
    return _("{key}: {meaning}").format(key=key, meaning=_MEANINGS[intent])


PARLOUR = Help(
    rules=(
        _("Choose a game on the home screen and play. New lets you pick an opponent, a size or a clock."),
        _(
            "Every move is kept as you make it, so you can leave at any time. Starting a new game loses"
            " nothing: the old one waits in the library, where you can continue, replay, export or delete it."
        ),
        _(
            "The computer has eight levels. Level 1 suits a young child, and level 8 tries its hardest."
            " Choose Human for both sides to play a friend at this computer."
        ),
        _(
            "To play a friend elsewhere, press Invite and send the link. It opens in Parlour or in any"
            " browser. Play a friend, on the home screen, joins a game or goes on with one."
        ),
        _(
            "Undo goes back to your last turn. Click a move in the list to look at an earlier position."
            " A move that you make there starts a variation, and the game itself stays as it is."
        ),
        _(
            "After a game, Review shows where it was won or lost, and lets you try again from there."
            " To review a game from a website, paste it, or drop its file on the window."
        ),
    ),
    controls=(*BOARD_CONTROLS, *map(_key_line, _MEANINGS)),
    tips=(
        _("A game in which you used Undo or Hint is marked in the library, and its score is ranked apart."),
        _("Give a friend the deal number of a one-player game, and you can both try the same deal."),
        _("Preferences has other boards and pieces, for all games or for one, in any colours that you like."),
    ),
)
