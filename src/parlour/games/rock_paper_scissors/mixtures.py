"""Throws as complex numbers.

The three throws are the cube roots of 1, so the throw that beats another is a third of a turn further
on. A sum of throws is a mixture: it leans towards the commonest, and is 0 when it favours none.
"""

import cmath

from parlour.games.rock_paper_scissors.throws import LETTERS

POINTS = {letter: cmath.rect(1, cmath.tau * step / 3) for step, letter in enumerate(LETTERS)}

_NOTHING = 1e-9  # smaller than this is an error of rounding


def leaning(mixture: complex) -> complex:
    """Its direction without its size."""
    size = abs(mixture)
    return mixture / size if size > _NOTHING else 0j


def gain(throw: complex, mixture: complex) -> float:
    """In proportion to the wins less the losses of a throw against a mixture."""
    return (throw * mixture.conjugate()).imag


def best_replies(mixture: complex) -> list[str]:
    """The throws that gain the most: all three against a mixture that favours none."""
    gains = {letter: gain(point, mixture) for letter, point in POINTS.items()}
    most = max(gains.values())
    return [letter for letter in LETTERS if gains[letter] > most - _NOTHING]


def reply(mixture: complex) -> complex:
    """The best replies, mixed."""
    return leaning(sum(POINTS[letter] for letter in best_replies(mixture)))
