"""The two ends of a text protocol for engines. A game names its own in `Game._protocols`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from math import isfinite
from pkgutil import resolve_name
from typing import Any, ClassVar, NamedTuple, Protocol

from msgspec.structs import replace

from parlour.core.errors import OptionError, ParlourError, quote
from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.match import Match
from parlour.search.analysis import Analysis
from parlour.search.budget import Stop
from parlour.search.computer import Computer
from parlour.search.thinking import answer

_MOVES_TO_COME = 30


class EngineError(ParlourError):
    """Another program has hung, stopped, or said something wrong."""


class Line(Protocol):
    """The pipes to another program. Both raise `EngineError`."""

    def send(self, text: str) -> None: ...

    def receive(self) -> str: ...


class EngineClient(ABC):
    """Asks another program for moves."""

    #: Harmless lines, to which only an engine of this protocol gives an answer that `is_greeting` accepts.
    hello: ClassVar[tuple[str, ...]]

    def __init__(self, line: Line, depth: int, seconds: float = 1.0) -> None:
        """Some protocols say how deep to search, and some for how long."""
        self._line, self._depth, self._seconds = line, depth, seconds

    @staticmethod
    @abstractmethod
    def is_greeting(text: str) -> bool: ...

    @abstractmethod
    def ask(self, match: Match) -> str:
        """The engine's move, which may be nonsense. Raises `OptionError` for a match it cannot describe."""


class EngineServer(ABC):
    """Answers another program, as an engine."""

    def __init__(self, game: Game[Any], computer: Computer) -> None:
        self.match = Match(game)
        self._game, self._computer = game, computer
        #: The controller has said goodbye.
        self.is_done = False
        #: Another thread may set it to cut short the answer to the present line.
        self.stop = Stop()

    @staticmethod
    def is_meant(first_line: str) -> bool:
        """Whether a controller that begins like this speaks this protocol and no other."""
        return False

    @staticmethod
    def is_stop(text: str) -> bool:
        """Whether this line asks for an answer at once."""
        return False

    @abstractmethod
    def hear(self, text: str) -> Iterator[str]:
        """The lines that answer this one. A `ParlourError` is a complaint that the protocol cannot carry."""

    def _think(
        self, match: Match, seconds: float | None = None, depth: int | None = None, wants_value: bool = False
    ) -> Analysis:
        """`seconds` and `depth` can only shorten the computer's thought."""
        question = self._computer._question(match.view(match.mover()))
        level = replace(question.level, depth=min(question.level.depth, depth or question.level.depth))
        seconds = self._computer.seconds if seconds is None else min(seconds, self._computer.seconds)
        question = replace(question, level=level, seconds=seconds, wants_value=wants_value)
        found = answer(question, stop=self.stop)
        if self.stop.is_set() and not found.depth:  # stopped too soon to have judged any move
            return answer(replace(question, level=replace(level, depth=1)))
        return found


def share_of_clock(left: float, increment: float, moves: float) -> float:
    """The seconds for one of so many moves, or of an unknown number if 0. Some are always left over.

    >>> share_of_clock(60, 0, 0), share_of_clock(1, 5, 0), share_of_clock(10, 0, 1)
    (2.0, 0.5, 5.0)
    """
    return min(left / 2, left / (moves or _MOVES_TO_COME) + increment)


def amount(word: str) -> float | None:
    """A limit as a controller writes it. An overdrawn clock is at 0, and nonsense is None."""
    with suppress(ValueError):
        if isfinite(number := float(word)):
            return max(0.0, number)
    return None


class EngineProtocol(NamedTuple):
    controller: type[EngineClient]
    servant: type[EngineServer]


def dialects(game: Game[Any], name: str | None = None) -> dict[str, EngineProtocol]:
    """The game's protocols by name, or only the one named. Raises `OptionError` if there is none."""
    if not game._protocols:
        raise OptionError(_("{game} has no protocol for engines").format(game=game.name))
    names = list(game._protocols) if name is None else [name.strip().lower()]
    if names[0] not in game._protocols:
        message = _("{game} has no protocol {name}; its protocols are: {known}")
        raise OptionError(message.format(game=game.name, name=quote(name), known=", ".join(game._protocols)))
    return {each: resolve_name(game._protocols[each]) for each in names}
