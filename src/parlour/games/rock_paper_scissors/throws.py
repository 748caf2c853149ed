"""The three throws. A run of throws is a string of their first letters."""

#: Each beats the one before it, and the first beats the last.
THROWS = {"r": "rock", "p": "paper", "s": "scissors"}
LETTERS = "".join(THROWS)


def steps(earlier: str, later: str) -> int:
    """0 for the same throw, 1 if the later beats the earlier, and 2 if it loses."""
    return (LETTERS.index(later) - LETTERS.index(earlier)) % 3


def round_winner(first: str, second: str) -> int | None:
    """The seat whose throw wins, or None for a draw."""
    return (None, 1, 0)[steps(first, second)]
