"""The source of all chance."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TypeVar

T = TypeVar("T")

_MASK = 2**64 - 1
_GOLDEN = 0x9E3779B97F4A7C15


def _mix(value: int) -> int:
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    value = (value ^ value >> 27) * 0x94D049BB133111EB & _MASK
    return value ^ value >> 31


class Dice:
    """SplitMix64, keyed by a match's seed and the number of the event.

    Python's `random` may change between versions, and a shared seed must give the same deal
    everywhere. For the same reason, the numbers that these methods give must never change.
    """

    def __init__(self, seed: int, event: int = 0) -> None:
        self._seed, self._event = seed, event

    @cached_property  # every move makes dice, and few throw them
    def _state(self) -> int:
        return (_mix(self._seed & _MASK) + _mix(self._event * _GOLDEN & _MASK)) & _MASK

    def below(self, limit: int) -> int:
        """A whole number from 0 up to, but not including, `limit`."""
        self._state = (self._state + _GOLDEN) & _MASK
        return _mix(self._state) * limit >> 64

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        deck = list(items)
        for last in range(len(deck) - 1, 0, -1):
            other = self.below(last + 1)
            deck[last], deck[other] = deck[other], deck[last]
        return deck
