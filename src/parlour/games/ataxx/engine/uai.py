"""The Universal Ataxx Interface, which is chess's UCI with other names. Red, `x`, is its Black."""

from collections.abc import Iterator
from importlib.metadata import version
from itertools import pairwise
from time import monotonic

from parlour.core.errors import PositionError
from parlour.core.language import _
from parlour.core.match import Match
from parlour.games.ataxx.rules import PASS
from parlour.search.analysis import Analysis
from parlour.search.protocol import EngineClient, EngineProtocol, EngineServer, amount, share_of_clock
from parlour.search.values import is_decided

_PASS = "0000"
#: The score of a proven win, whose length is not known.
_WON = 10_000


def _written(move: str) -> str:
    return _PASS if move == PASS else move


class UaiClient(EngineClient):
    hello = ("uai",)
    _match: Match | None = None

    @staticmethod
    def is_greeting(text: str) -> bool:
        return text.split() == ["uaiok"]

    def ask(self, match: Match) -> str:
        if self._match is None:
            self._order("uai", "uaiok")
            self._order("isready", "readyok")
        if match is not self._match:
            self._order("uainewgame\nisready", "readyok")
            self._match = match
        milliseconds = max(1, round(1000 * self._seconds))
        reply = self._order(f"position fen {match.position}\ngo movetime {milliseconds}", "bestmove")
        return "".join(reply[:1]).lower()

    def _order(self, text: str, answer: str) -> list[str]:
        """The words after `answer`."""
        self._line.send(text)
        while (words := self._line.receive().split())[:1] != [answer]:
            pass
        return words[1:]


class UaiServer(EngineServer):
    #: The answer to a search without a limit, which must wait for the controller's word.
    _withheld: str | None = None

    @staticmethod
    def is_stop(text: str) -> bool:
        return text.lower() == "stop"

    def hear(self, text: str) -> Iterator[str]:
        match text.lower().split():
            case ["uai"]:
                yield from (f"id name Parlour {version('parlour')}", "id author Parlour", "uaiok")
            case ["isready"]:
                yield "readyok"
            case ["uainewgame"]:
                self.match = Match(self._game)
            case ["position", *words]:
                self.match = self._read_position(words)
            case ["go", *words]:
                yield from self._go(words)
            case ["stop" | "ponderhit"] if self._withheld:
                yield self._withheld
                self._withheld = None
            case ["quit"]:
                self.is_done = True

    def _read_position(self, words: list[str]) -> Match:
        start, _moves, moves = " ".join(words).partition("moves")
        match start.split():
            case ["startpos"]:
                match = Match(self._game)
            case ["fen", *fields]:
                text = " ".join(fields)
                match = Match(self._game.with_options(None, **self._game.options_in(text)), position=text)
            case _:
                raise PositionError(_("A position is startpos, or fen and its text"))
        for move in moves.split():
            match.play(move)
        return match

    def _go(self, words: list[str]) -> Iterator[str]:
        move, began = _PASS, monotonic()
        if not self.match.outcome:
            limits = {name: number for name, word in pairwise(words) if (number := amount(word)) is not None}
            depth = max(1, int(limits["depth"])) if "depth" in limits else None
            found = self._think(self.match, self._allowance(limits), depth)
            move = _written(found.move)
            if found.depth:
                yield _report(found, monotonic() - began)
        self._withheld = f"bestmove {move}" if {"infinite", "ponder"} & set(words) else None
        if not self._withheld:
            yield f"bestmove {move}"

    def _allowance(self, limits: dict[str, float]) -> float | None:
        if "movetime" in limits:
            return limits["movetime"] / 1000
        colour = "bw"[self.match.mover()]
        if (left := limits.get(f"{colour}time")) is None:
            return None
        return share_of_clock(left, limits.get(f"{colour}inc", 0), limits.get("movestogo", 0)) / 1000


def _report(found: Analysis, seconds: float) -> str:
    score = round(found.value)
    if found.exact or is_decided(score):
        score = _WON * ((score > 0) - (score < 0))
    line = " ".join(map(_written, found.line))
    return (
        f"info depth {found.depth} score cp {score} nodes {found.nodes} time {1000 * seconds:.0f} pv {line}"
    )


UAI = EngineProtocol(UaiClient, UaiServer)
