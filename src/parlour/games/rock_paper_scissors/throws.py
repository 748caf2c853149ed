"""The three throws, and the rounds so far. A series of throws is a string of their first letters."""

from typing import NamedTuple

#: Each beats the one before it, and the first beats the last.
THROWS = {"r": "rock", "p": "paper", "s": "scissors"}
LETTERS = "".join(THROWS)


def steps(earlier: str, later: str) -> int:
    """0 for the same throw, 1 if the later beats the earlier, and 2 if it loses."""
    return (LETTERS.index(later) - LETTERS.index(earlier)) % 3


def round_winner(first: str, second: str) -> int | None:
    """The seat whose throw wins, or None for a draw."""
    return (None, 1, 0)[steps(first, second)]


class Position(NamedTuple):
    """The finished rounds. A throw that waits for the other is the match's secret, and is never here."""

    #: Each seat's throws.
    throws: tuple[str, str] = ("", "")
    points: tuple[int, int] = (0, 0)

    @property
    def played(self) -> int:
        return len(self.throws[0])

    @property
    def last(self) -> tuple[str, str]:
        """The throws of the last round; empty before the first."""
        return self.throws[0][-1:], self.throws[1][-1:]

    def after(self, first: str, second: str) -> "Position":
        winner = round_winner(first, second)
        return Position(
            (self.throws[0] + first, self.throws[1] + second),
            (self.points[0] + (winner == 0), self.points[1] + (winner == 1)),
        )
