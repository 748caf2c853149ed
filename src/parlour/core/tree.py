"""A game's history: the main line and its variations, as a tree of turns."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from parlour.core.grid import Grid
from parlour.core.turns import Turn

#: The marks that say how good a move is, by their numbers in PGN. A move has at most one.
MOVE_MARKS = {"$1": "!", "$2": "?", "$3": "!!", "$4": "??", "$5": "!?", "$6": "?!"}
_GLYPHS = {sign: number for number, sign in MOVE_MARKS.items()}


def glyph(mark: str) -> str:
    """A mark by its number: `$5` for `!?`."""
    return _GLYPHS.get(mark.strip("()")[:2], mark)


class Drawing(Struct, frozen=True, array_like=True):
    """An arrow between two cells, or a circle if they are the same. The colours go by their initials."""

    colour: Literal["G", "R", "B", "Y"]
    start: int
    end: int

    def fits(self, grid: Grid) -> bool:
        return self.start in grid.cells and self.end in grid.cells


class Node(Struct, eq=False):
    """A turn, what has been said about it, and the turns that follow it, the main line's first."""

    turn: Turn
    children: list["Node"] = []
    comment: str = ""
    #: A comment that stands before the first move of a variation.
    preface: str = ""
    #: As annotators write them: `!?`, `$14`.
    marks: tuple[str, ...] = ()
    #: The seconds that the mover had left.
    clock: float | None = None
    #: The other side's seconds, where a file gives both.
    opponent_clock: float | None = None
    #: As PGN's `[%eval]` has it: `0.25`, `#-3` for a forced end, or `0.25,18` with a depth.
    evaluation: str = ""
    drawings: tuple[Drawing, ...] = ()

    def main_line(self) -> list["Node"]:
        """This node, its first child, that one's first child, and so on."""
        line = [self]
        while line[-1].children:
            line.append(line[-1].children[0])
        return line


class GameTree:
    """The root is the deal. A *line* is a list of nodes from the root, each a child of the one before.

    Nothing here recurses, since a game can be thousands of moves deep.
    """

    def __init__(self, deal: Turn) -> None:
        self.root = Node(deal)

    def main_line(self) -> list[Node]:
        return self.root.main_line()

    @property
    def has_variations(self) -> bool:
        return any(len(node.children) > 1 for node in self.main_line())

    def walk(self) -> Iterator[tuple[int, Node]]:
        """Each node with its distance from the root: parents before children, and children in order."""
        stack = [(0, self.root)]
        while stack:
            yield (entry := stack.pop())
            stack += ((entry[0] + 1, child) for child in reversed(entry[1].children))

    def line_to(self, wanted: Node) -> list[Node]:
        """Raises `LookupError` if the node is not in this tree."""
        line: list[Node] = []
        for depth, node in self.walk():
            line[depth:] = [node]
            if node is wanted:
                return line
        raise LookupError(wanted.turn.move)

    def promote(self, line: Sequence[Node]) -> None:
        """Make `line` the main line."""
        for parent, child in pairwise(line):
            parent.children.remove(child)
            parent.children.insert(0, child)

    def __getstate__(self) -> list[tuple[int, Node]]:
        return [(depth, replace(node, children=[])) for depth, node in self.walk()]

    def __setstate__(self, nodes: list[tuple[int, Node]]) -> None:
        line = [nodes[0][1]]
        for depth, node in nodes[1:]:
            line[depth - 1].children.append(node)
            line[depth:] = [node]
        self.root = line[0]
