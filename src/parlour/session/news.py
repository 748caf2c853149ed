"""What a table tells its front end."""

from typing import Literal, NamedTuple

from parlour.core.grid import Cell


class News(NamedTuple):
    """`kind` is one of:

    - moved: a turn was played, or the players ended the game; animate it
    - jumped: the cursor went elsewhere; show that at once
    - changed: the position stands, but the marks, the status or the pause have changed
    - told: `text` is worth saying, such as a hint
    - refused: `text` says why, and `cells` where to look
    """

    kind: Literal["moved", "jumped", "changed", "told", "refused"]
    text: str = ""
    cells: tuple[Cell, ...] = ()
