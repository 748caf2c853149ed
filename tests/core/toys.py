"""The smallest games that have turns, chance, a secret and simultaneous moves."""

from typing import ClassVar

from parlour import Choice, Game, GridGame, Number, Outcome, Piece, PositionError, Preset, Switch, placed


class Numbers(Game):
    """Its position is a tuple of whole numbers, as long as the start."""

    def write_position(self, position):
        return " ".join(map(str, position))

    def read_position(self, text):
        words = text.split()
        if len(words) != len(self.start()) or not all(word in map(str, range(100)) for word in words):
            raise PositionError("Not a position")
        return tuple(map(int, words))


class Nim(Numbers):
    """Take one or two; the last one wins. The position is the heap and the mover."""

    id = "nim"
    name = "Nim"
    heap = Number("Heap", 7, 1, 21, step=2)
    spare = Number("Spare", lambda earlier: earlier["heap"] + 1, 0, 99)
    misere = Switch("The last one loses", False)
    counters = Choice("Counters", "coins", {"coins": "Coins", "beans": "Beans"})
    presets: ClassVar = {"long": Preset("Long", heap=21, counters="beans")}

    def start(self):
        return self.heap, 0

    def to_move(self, position):
        return (position[1] % 2,)

    def moves(self, position, seat):
        return ["1", "2"][: position[0]]

    def play(self, position, move):
        return position[0] - int(move), 1 - position[1]

    def outcome(self, position):
        return None if position[0] else Outcome(position[1] if self.misere else 1 - position[1], "none left")


class Kalah(Numbers):
    """Sow from one of two pits; a last seed in your own store earns another turn.

    The position is each seat's pits and store, and then the mover.
    """

    id = "kalah"
    name = "Kalah"

    def start(self):
        return 2, 2, 0, 2, 2, 0, 0

    def to_move(self, position):
        return (position[6] % 2,)

    def moves(self, position, seat):
        return [str(pit + 1) for pit in (0, 1) if position[3 * seat + pit]]

    def play(self, position, move):
        *pits, seat = position
        pit = 3 * seat + int(move) - 1
        seeds, pits[pit] = pits[pit], 0
        while seeds:
            pit = (pit + 1) % 6
            if pit != 5 - 3 * seat:
                pits[pit], seeds = pits[pit] + 1, seeds - 1
        return *pits, seat if pit == 2 + 3 * seat else 1 - seat

    def outcome(self, position):
        if any(position[:2]) and any(position[3:5]):
            return None
        lead = sum(position[:3]) - sum(position[3:6])
        return Outcome(int(lead < 0) if lead else None, "one side is empty")


class Cup(Numbers):
    """Guess five times whether a hidden die is odd. The position is the die, the guesses and the score."""

    id = "cup"
    name = "Cup"
    seats = ("Player",)

    def start(self):
        return 0, 0, 0

    def chance(self, position, dice):
        return None if position[0] else str(dice.below(6) + 1)

    def play_chance(self, position, result):
        if result not in list("123456"):
            raise PositionError("Not a throw")
        return int(result), *position[1:]

    def view(self, position, seat):
        return 9, *position[1:]

    def to_move(self, position):
        return (0,)

    def moves(self, position, seat):
        return ["even", "odd"]

    def play(self, position, move):
        die, guesses, score = position
        return 0, guesses + 1, score + (die % 2 == (move == "odd"))

    def outcome(self, position):
        return Outcome(0, "five guesses") if position[1] >= 5 else None

    def scores(self, position):
        return {"Score": position[2]}


class Pennies(Numbers):
    """Both show a coin, three times; the first seat wants them alike. The position is the two scores."""

    id = "pennies"
    name = "Pennies"

    def start(self):
        return 0, 0

    def to_move(self, position):
        return 0, 1

    def moves(self, position, seat):
        return ["heads", "tails"]

    def play(self, position, move):
        first, second = move.split()
        return position[0] + (first == second), position[1] + (first != second)

    def outcome(self, position):
        return Outcome(int(position[1] > position[0]), "three rounds") if sum(position) >= 3 else None


class Fill(GridGame):
    """Take turns to fill the cells. The position is the cells."""

    id = "fill"
    name = "Fill"
    pieces = (Piece("cross", "x", "red"), Piece("nought", "o", "blue"))
    width = Number("Width", 3, 1, 9)
    height = Number("Height", 2, 1, 9)

    def start(self):
        return bytes(len(self.grid.cells))

    def cells(self, position):
        return position

    def to_move(self, position):
        return (int(position.count(1) > position.count(2)),)

    def moves(self, position, seat):
        return [self.grid.name(cell) for cell in self.grid.cells if not position[cell]]

    def play(self, position, move):
        return placed(position, self.to_move(position)[0] + 1, [self.grid.find(move)])

    def outcome(self, position):
        return None if 0 in position else Outcome(None, "full")

    def write_position(self, position):
        return self.write_rows(position)

    def read_position(self, text):
        return self.read_rows(text)
