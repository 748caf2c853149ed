"""Two plug-in games for two with chance: one keeps it secret, and one does not."""

from parlour import Game, GridGame, Number, Outcome, Piece, placed


class Hunt(GridGame):
    """Take turns to dig for a hidden treasure. The position is the cells, and the treasure's name."""

    id = "hunt"
    name = "Hunt"
    pieces = (Piece("spade", "x", "orange"), Piece("fork", "o", "purple"))
    width = Number("Width", 3, 1, 9)
    height = Number("Height", 3, 1, 9)

    def start(self):
        return bytes(len(self.grid.cells)), "none"

    def chance(self, position, dice):
        return f"gold@{self.grid.name(dice.choice(self.grid.cells))}" if position[1] == "none" else None

    def play_chance(self, position, result):
        return position[0], result

    def view(self, position, seat):
        return position[0], "hidden"

    def cells(self, position):
        return position[0]

    def to_move(self, position):
        return (int(position[0].count(1) > position[0].count(2)),)

    def moves(self, position, seat):
        return [self.grid.name(cell) for cell in self.grid.cells if not position[0][cell]]

    def play(self, position, move):
        return placed(position[0], self.to_move(position)[0] + 1, [self.grid.find(move)]), position[1]

    def outcome(self, position):
        digger = "@" in position[1] and position[0][self.grid.find(position[1].partition("@")[2])]
        return Outcome(digger - 1, "treasure") if digger else None

    def write_position(self, position):
        return f"{self.write_rows(position[0])} {position[1]}"

    def read_position(self, text):
        rows, treasure = text.split()
        return self.read_rows(rows), treasure


class Rolls(Game):
    """Take turns to roll a die until the sum is 20. The position is the sum, the rolls and a due one."""

    id = "rolls"
    name = "Rolls"

    def start(self):
        return 0, 0, 0

    def chance(self, position, dice):
        return str(dice.below(6) + 1) if position[2] else None

    def play_chance(self, position, result):
        return position[0] + int(result), position[1] + 1, 0

    def to_move(self, position):
        return (position[1] % 2,)

    def moves(self, position, seat):
        return ["roll"]

    def play(self, position, move):
        return *position[:2], 1

    def outcome(self, position):
        return Outcome(1 - position[1] % 2, "twenty") if position[0] >= 20 else None

    def write_position(self, position):
        return " ".join(map(str, position))

    def read_position(self, text):
        return tuple(map(int, text.split()))
