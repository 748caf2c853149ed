"""The cards. Only ranks count, so a run of cards is a string of them, and every 52 are one deck."""

from collections import Counter
from typing import NamedTuple

from parlour.core.language import _

RANKS = "23456789TJQKA"
SUITS = 4
DECK = SUITS * len(RANKS)

_NAMES = {"T": "10", "J": _("jack"), "Q": _("queen"), "K": _("king"), "A": _("ace")}


class Odds(NamedTuple):
    """How many of the cards that may come next compare in each way with the showing one."""

    higher: int
    lower: int
    equal: int


def name(rank: str) -> str:
    return _NAMES.get(rank, rank)


def rise(earlier: str, later: str) -> int:
    """Above 0 if the later card is higher, below 0 if it is lower."""
    return RANKS.index(later) - RANKS.index(earlier)


def since_shuffle(dealt: str) -> str:
    return dealt[len(dealt) - len(dealt) % DECK :]


def unseen(dealt: str) -> str:
    """What is left in the deck, lowest first. A deck that has run out is whole again."""
    gone = since_shuffle(dealt)
    return "".join(rank * (SUITS - gone.count(rank)) for rank in RANKS)


def odds(dealt: str) -> Odds:
    rises = [rise(dealt[-1], rank) for rank in unseen(dealt)]
    return Odds(sum(step > 0 for step in rises), sum(step < 0 for step in rises), rises.count(0))


def surplus(cards: str) -> str | None:
    """A rank that comes more often than one deck allows."""
    for top in range(0, len(cards), DECK):
        [(rank, count)] = Counter(cards[top : top + DECK]).most_common(1)
        if count > SUITS:
            return rank
    return None
