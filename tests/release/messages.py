"""The types by which the release's client reads a server's messages. They must never change."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

Seat = Literal[0, 1]
Options = dict[str, bool | int | str]


class Event(Struct, tag_field="event", forbid_unknown_fields=True):
    pass


class Played(Event, tag="move"):
    seat: int
    move: str


class Chance(Event, tag="chance"):
    result: str


class Resignation(Event, tag="resign"):
    seat: int


class Timeout(Event, tag="timeout"):
    seat: int


class AgreedDraw(Event, tag="draw"):
    pass


class Saved(Struct, kw_only=True, forbid_unknown_fields=True):
    format: str = "parlour"
    version: int = 1
    game: str
    options: Options = {}
    seed: int
    position: str | None = None
    tags: dict[str, str] = {}
    comments: dict[int, str] = {}
    undone: int = 0
    pending: list[Played] = []
    events: list[Played | Chance | Resignation | Timeout | AgreedDraw]


class SeenTurn(Struct):
    played: tuple[Played, ...] = ()
    chance: tuple[str, ...] = ()
    positions: tuple[str, ...] = ()


class Player(Struct):
    name: str
    present: bool


class Standing(Struct):
    what: Literal["takeback", "draw", "rematch"]
    seat: Seat
    moves: int = 0
    undone: str = ""


class Times(Struct):
    left: tuple[float, float]
    running: tuple[Seat, ...]


class Outcome(Struct):
    winner: int | None
    reason: str


class Message(Struct, tag=str.lower):
    pass


class State(Message):
    number: int
    kept: Annotated[int, Meta(ge=0)]
    turns: list[SeenTurn]
    to_move: tuple[Seat, ...]
    players: tuple[Player | None, Player | None]
    watchers: int = 0
    offer: Standing | None = None
    clocks: Times | None = None
    outcome: Outcome | None = None
    record: Saved | None = None
    picture: dict[str, Any] | None = None


class Welcome(Message):
    version: int
    table: Annotated[str, Meta(pattern=r"^[a-z2-7]{12}\Z")]
    game: str
    options: Options
    clock: str
    round: int
    seat: Seat | None
    state: State
    look: dict[str, Any] | None = None


class Ack(Message):
    reply: dict[str, Any] | None = None


class Error(Message):
    code: str
    text: str
    cells: tuple[int, ...] = ()
    final: bool = False


class Pong(Message):
    pass


def read(report):
    """A message as plain data again, with its defaults filled in. Raises if the release could not read it."""
    return msgspec.to_builtins(msgspec.convert(report, Welcome | State | Ack | Error | Pong))
