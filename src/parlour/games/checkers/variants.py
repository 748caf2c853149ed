"""Everything in which the variants differ."""

from typing import NamedTuple

# As FEN writes them. Black starts at the top, on the low numbers, in every variant.
BLACK, WHITE = "B", "W"


class Variant(NamedTuple):
    usual_size: int
    #: The colour of each seat.
    colours: tuple[str, str]
    men_capture_backwards: bool
    flying_kings: bool
    must_capture_most: bool
    #: So many moves each, with no capture and no man moved, are a draw.
    idle_moves: int
    #: A few pieces have only so long to catch a lone king.
    limits_endings: bool


VARIANTS = {
    "english": Variant(
        usual_size=8,
        colours=(BLACK, WHITE),
        men_capture_backwards=False,
        flying_kings=False,
        must_capture_most=False,
        idle_moves=40,
        limits_endings=False,
    ),
    "international": Variant(
        usual_size=10,
        colours=(WHITE, BLACK),
        men_capture_backwards=True,
        flying_kings=True,
        must_capture_most=True,
        idle_moves=25,
        limits_endings=True,
    ),
}
