"""The one scale on which two-player searches compare guesses with finished games."""

#: Guesses stay short of this, so any win is better than the best of them. A draw is 0.
WIN = 10_000
INFINITY = 2**30


def worth(units: int) -> int:
    """The value of a game that ends with this `Game.exact_value`.

    >>> worth(3), worth(0), worth(-1)
    (10003, 0, -10001)
    """
    return units + WIN if units > 0 else units - WIN if units < 0 else 0


def in_units(value: int) -> int:
    """The reverse of `worth`."""
    return value - WIN if value > 0 else value + WIN if value < 0 else 0


def guess(evaluation: int) -> int:
    return max(1 - WIN, min(WIN - 1, evaluation))


def is_decided(value: int) -> bool:
    return abs(value) > WIN
