"""What a search found."""

from msgspec import Struct


class Analysis(Struct, frozen=True):
    """The best move, and what the position is worth to the seat that makes it.

    When `exact`, `value` is proven and in the game's own units. Otherwise it is a guess on the scale of
    `Game.evaluate`; between two players, one past ±10,000 is a win or loss whose size is still open.
    """

    move: str
    value: float = 0
    exact: bool = False
    #: The play to expect, as far as the search can tell, beginning with `move`.
    line: tuple[str, ...] = ()
    #: How many moves ahead the search looked.
    depth: int = 0
    #: How many positions it visited.
    nodes: int = 0
