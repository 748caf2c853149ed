"""The Universal Ataxx Interface, which is chess's UCI with other names. Red, `x`, is its Black."""

from collections.abc import Iterator
from importlib.metadata import version
from itertools import pairwise
from time import monotonic

from parlour.core.errors import PositionError
from parlour.core.game import View
from parlour.core.language import _
from parlour.core.match import Match
from parlour.games.ataxx.rules import PASS
from parlour.search.analysis import Analysis, is_decided
from parlour.search.protocol import (
    EngineClient,
    EngineProtocol,
    EngineServer,
    Go,
    amount,
    share_of_clock,
    time_for_move,
)
from parlour.search.tree import lasting_table

_PASS = "0000"
#: The score of a proven win, whose length is not known.
_WON = 10_000


def _written(move: str) -> str:
    return _PASS if move == PASS else move


class UaiClient(EngineClient):
    hello, greeting = "uai", "uaiok"
    _match: Match | None = None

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
        self._connection.send(text)
        while (words := self._connection.receive().split())[:1] != [answer]:
            pass
        return words[1:]


class UaiServer(EngineServer):
    def hear(self, text: str) -> Iterator[str]:
        match text.lower().split():
            case ["uai", *_rest]:
                yield from (f"id name Parlour {version('parlour')}", "id author Parlour", "uaiok")
            case ["isready", *_rest]:
                self._load(self.match.game)
                yield "readyok"
            case ["uainewgame", *_rest]:
                self.match = Match(self._game)
                lasting_table.cache_clear()
            case ["position", *words]:
                self.match = self._read_position(words)
            case ["go", *words]:
                go = self._read_go(words)
                view = self.match.view(self.match.state.mover)
                self._start(go, self._answers(view, go, wants_value="infinite" in words))
            case ["stop", *_rest]:
                self.stop()
            case ["ponderhit", *_rest]:
                self._resume()
            case ["quit", *_rest]:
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

    def _read_go(self, words: list[str]) -> Go:
        limits = {name: number for name, word in pairwise(words) if (number := amount(word)) is not None}
        colour, times = "bw"[self.match.state.mover], []
        if "movetime" in limits:
            times.append(time_for_move(limits["movetime"] / 1000))
        if f"{colour}time" in limits:
            left, increment = limits[f"{colour}time"] / 1000, limits.get(f"{colour}inc", 0) / 1000
            times.append(share_of_clock(left, increment, limits.get("movestogo", 0)))
        waits = "infinite" in words or "ponder" in words
        return Go(min(times, default=None), limits.get("depth"), limits.get("nodes"), waits)

    def _answers(self, view: View, go: Go, wants_value: bool) -> Iterator[str]:
        move, began = _PASS, monotonic()
        for (found,) in () if view.outcome else self._think(view, go, wants_value):
            move = _written(found.move)
            if found.depth:
                yield _report(found, monotonic() - began)
        if go.waits:  # even a search that has ended must not answer before it is told to
            go.resumed.wait()
        yield f"bestmove {move}"


def _report(found: Analysis, seconds: float) -> str:
    score = round(found.value)
    if found.exact or is_decided(score):
        score = _WON * ((score > 0) - (score < 0))
    line = " ".join(map(_written, found.line))
    effort = f"nodes {found.nodes} nps {found.nodes / max(seconds, 0.001):.0f} time {1000 * seconds:.0f}"
    return f"info depth {found.depth} score cp {score} {effort} pv {line}"


UAI = EngineProtocol(UaiClient, UaiServer)
