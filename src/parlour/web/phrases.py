"""The page's own words, which are here so that they are translated with the rest."""

from parlour.core.language import _

PHRASES = {
    "connecting": _("Connecting…"),
    "reconnecting": _("The connection is lost. Trying again…"),
    "name": _("Your name"),
    "sit": _("Play"),
    "watch": _("Just watch"),
    "seat": _("Take the free seat"),
    "takeback": _("Take back"),
    "draw": _("Offer a draw"),
    "resign": _("Resign"),
    "rematch": _("Rematch"),
    "sure": _("Resign this game?"),
    "yes": _("Yes"),
    "no": _("No"),
    "away": _("away"),
    "you": _("you"),
    "sound": _("Play sounds"),
    "moves": _("Moves"),
    "noMoves": _("No moves yet"),
    "type": _("Type a move"),
    "board": _("Board"),
    "empty": _("empty"),
    "noPath": _("No move begins there"),
}
