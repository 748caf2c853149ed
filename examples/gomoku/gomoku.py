"""Gomoku, as a plug-in for Parlour. docs/adding-a-game.md walks through it."""

from collections import Counter
from collections.abc import Iterator

from parlour import EMPTY, Capabilities, Diagram, GridGame, Help, Look, Marks, Number, Outcome, Piece, placed

WORTH = (0, 1, 6, 30, 150, 5000)  # of a line, by the stones in it


class Gomoku(GridGame[bytes]):
    id = "gomoku"
    name = "Gomoku"
    summary = "Line up five stones."
    capabilities = Capabilities()  # no chance, no secrets, one move at a time
    seats = ("Black", "White")
    pieces = (Piece("black stone", "x", "dark"), Piece("white stone", "o", "light"))
    look = Look(board="wood", pieces="marbles")
    symmetry = "full"
    help = Help(
        rules=(
            "Take turns to put a stone on any empty cell. Five or more in a straight line win.",
            Diagram("Black has won.", "o...x/.o.x./o.x../.x.o./x...."),
        )
    )
    lessons = "gomoku_lessons:LESSONS"
    width = Number("Width", 15, 5, 19)
    height = Number("Height", 15, 5, 19)

    def start(self) -> bytes:
        return bytes(len(self.grid.cells))

    def cells(self, position: bytes) -> bytes:
        return position

    def to_move(self, position: bytes) -> tuple[int]:
        return (int(position.count(1) > position.count(2)),)

    def moves(self, position: bytes, seat: int) -> list[str]:
        return [self.grid.name(cell) for cell in self.grid.cells if position[cell] == EMPTY]

    def play(self, position: bytes, move: str) -> bytes:
        return placed(position, self.to_move(position)[0] + 1, [self.grid.find(move)])

    def outcome(self, position: bytes) -> Outcome | None:
        if won := self.marks(position).highlighted:
            return Outcome(position[min(won)] - 1, "five in a row")
        return None if EMPTY in position else Outcome(None, "the board is full")

    def write_position(self, position: bytes) -> str:
        return self.write_rows(position)

    def read_position(self, text: str) -> bytes:
        return self.read_rows(text)

    def marks(self, position: bytes) -> Marks:
        won = (five for five in self.grid.runs(5) if position[five] in (b"\1" * 5, b"\2" * 5))
        return Marks(highlighted=frozenset(cell for five in won for cell in self.grid.cells[five]))

    def evaluate(self, position: bytes, seat: int) -> float:
        return sum(worth if seat + 1 in position[five] else -worth for five, worth in self.begun(position))

    def promising_moves(self, position: bytes, seat: int) -> list[str] | None:
        wanted = Counter[int]()
        for five, worth in self.begun(position):
            wanted.update({cell: worth for cell in self.grid.cells[five] if position[cell] == EMPTY})
        return [self.grid.name(cell) for cell, _worth in wanted.most_common(8)] or None

    def begun(self, position: bytes) -> Iterator[tuple[slice, int]]:
        """Each five cells in a line that hold stones of only one player, and what they are worth."""
        for five in self.grid.runs(5):
            if (1 in (stones := position[five])) != (2 in stones):
                yield five, WORTH[5 - stones.count(EMPTY)]
