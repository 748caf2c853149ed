"""One game as a file has it, before the rules have checked it, and the commands inside its comments."""

import re
from functools import reduce

from msgspec import Struct

from parlour.core.tree import Node

_TIME = r"(?:[0-9]{1,4}:){1,2}[0-9]{1,2}(?:\.[0-9]{1,9})?"
_CLOCK = re.compile(rf"\[%cl(?:oc)?k\s*([wb]?)({_TIME})(?:\s*[wb]({_TIME}))?\s*\] *", re.IGNORECASE)
_EVALUATION = re.compile(r"\[%eval\s+(#?[-+]?[0-9.]+(?:,[0-9]+)?)\s*\] *", re.IGNORECASE)


class Line(Struct, kw_only=True):
    """The main line or a variation. Comments and marks go by the number of written moves before them."""

    #: As they are written, which may leave passes out. One that cannot be read is refused in its turn.
    moves: list[str] = []
    comments: dict[int, list[str]] = {}
    marks: dict[int, list[str]] = {}
    #: The line that it branches from: 0 for the main line, or an earlier variation, counted from 1.
    parent: int = 0
    #: The written move of that line whose place it takes, counted from 1.
    replaces: int = 0

    def add_comment(self, text: str) -> None:
        if text := text.strip():
            self.comments.setdefault(len(self.moves), []).append(text)


class Record(Line):
    tags: dict[str, str] = {}
    position: str | None = None
    variations: list[Line] = []
    #: What a match cannot hold, each as a sentence.
    left_behind: set[str] = set()


def read_comment(node: Node, text: str, colour: str) -> None:
    """Add a comment to a node, taking `[%clk]`, `[%clock]` and `[%eval]` as data.

    `colour` is the mover's, `w` or `b`: in `[%clock w0:09:58 B0:10:00]` each time has its side.
    """
    if node.clock is None and (found := _CLOCK.search(text)):
        times = [_seconds(time) if time else None for time in found.groups()[1:]]
        node.clock, node.opponent_clock = times if found[1].lower() in ("", colour) else reversed(times)
        text = text.replace(found[0], "", 1)
    if not node.evaluation and (found := _EVALUATION.search(text)):
        node.evaluation, text = found[1], text.replace(found[0], "", 1)
    node.comment = f"{node.comment} {text}".strip()


def write_comment(node: Node, colour: str) -> str:
    """The reverse of `read_comment`."""
    clock = "" if node.clock is None else f"[%clk {_time(node.clock)}]"
    if node.opponent_clock is not None:
        # A capital marks the clock that is running, and White's comes first.
        times = {colour: node.clock, "W" if colour == "b" else "B": node.opponent_clock}
        sides = sorted((side for side in times if times[side] is not None), key=str.lower, reverse=True)
        clock = f"[%clock {' '.join(side + _time(times[side] or 0) for side in sides)}]"
    evaluation = node.evaluation and f"[%eval {node.evaluation}]"
    return " ".join(filter(None, (clock, evaluation, node.comment)))


def _seconds(time: str) -> float:
    return round(reduce(lambda total, part: total * 60 + float(part), time.split(":"), 0.0), 3)


def _time(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds, 3), 60)
    return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".rstrip("0").rstrip(".")
