"""Everything that can happen in a match. These are also the records of the `.parlour` format."""

from typing import TypeAlias

from msgspec import Struct


class _Event(Struct, frozen=True, tag_field="event", forbid_unknown_fields=True):
    pass


class Played(_Event, frozen=True, tag="move"):
    seat: int
    move: str


class Chance(_Event, frozen=True, tag="chance"):
    result: str


class Resignation(_Event, frozen=True, tag="resign"):
    seat: int


class Timeout(_Event, frozen=True, tag="timeout"):
    seat: int


class AgreedDraw(_Event, frozen=True, tag="draw"):
    pass


Ending: TypeAlias = Resignation | Timeout | AgreedDraw
Event: TypeAlias = Played | Chance | Ending
