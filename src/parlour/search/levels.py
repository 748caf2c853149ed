"""How well the computer plays."""

from collections.abc import Mapping
from types import MappingProxyType

from msgspec import Struct

from parlour.core.language import _

#: No search looks more moves ahead.
DEEPEST = 120


class Level(Struct, frozen=True):
    """Limits on a search, and the mistakes that it makes on purpose."""

    number: int
    name: str
    depth: int = DEEPEST
    #: How many positions the plain search may visit.
    nodes: int | None = None
    #: The same for the compiled search. A level with 0 has no use for it, and never waits for the compiler.
    kernel_nodes: int | None = None
    #: By how much each move is misjudged: a standard deviation, where 100 is a clear lead.
    noise: int = 0
    #: The chance that a move is not noticed at all, be it a win or the only defence.
    oversight: float = 0
    #: How much better a move seems for each point that it scores at once, such as a flipped disc.
    greed: int = 0
    #: The chance of a careless move, unless it sees that it is in trouble.
    complacency: float = 0
    #: Where nodes are counted, this only guards against huge boards.
    seconds: float = 1.3


LEVELS: Mapping[int, Level] = MappingProxyType(
    {
        1: Level(
            1,
            _("Beginner"),
            depth=1,
            nodes=200,
            kernel_nodes=0,
            noise=150,
            oversight=0.5,
            greed=40,
            complacency=0.6,
        ),
        2: Level(2, _("Novice"), depth=2, nodes=400, kernel_nodes=0, noise=70, oversight=0.2, greed=10),
        3: Level(3, _("Casual"), depth=2, nodes=600, kernel_nodes=0, noise=25, oversight=0.03),
        4: Level(4, _("Keen"), depth=3, nodes=1_000, kernel_nodes=10_000, noise=18),
        5: Level(5, _("Skilled"), depth=5, nodes=1_600, kernel_nodes=30_000, noise=10),
        6: Level(6, _("Strong"), depth=7, nodes=2_500, kernel_nodes=100_000, noise=5),
        7: Level(7, _("Expert"), nodes=4_000, kernel_nodes=500_000, noise=2),
        8: Level(8, _("Master"), seconds=1.0),
    }
)
STRONGEST = max(LEVELS)
