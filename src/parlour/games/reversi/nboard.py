"""The NBoard protocol, version 2, in which a game travels as one line of GGF."""

import re
from collections.abc import Iterator
from time import monotonic
from typing import Any

from parlour.ai.analysis import Analysis
from parlour.ai.protocol import Controller, Dialect, Servant
from parlour.ai.values import in_units, is_decided
from parlour.core.errors import OptionError, PositionError
from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.match import Match
from parlour.core.options import whole_number
from parlour.games.reversi.rules import DISC, PASS, Position

_PASS = "PA"
_FIELD = re.compile(r"\b([A-Z]{1,2})\[([^\[\]]*)\]")


def _written(move: str) -> str:
    return _PASS if move == PASS else move.upper()


def _read(text: str) -> str:
    """A move, without the evaluation and time that may follow it."""
    move = "".join(text.partition("/")[0].split()[:1]).lower()
    return PASS if move == _PASS.lower() else move


def _write_game(match: Match) -> str:
    start = Match(match.game, match.seed, match._start)
    board, side = start.position.replace("/", "").replace(".", "-").replace("X", "*").split()
    size, first = match.game.options["width"], start.state.mover
    moves = "".join(f"{'BW'[ply % 2]}[{_written(move)}]" for ply, move in enumerate(match.moves, first))
    return f"(;GM[Othello]PC[Parlour]TY[{size}]BO[{size} {board} {side}]{moves};)"


def _read_game(game: Game[Any], text: str) -> Match:
    fields = _FIELD.findall(text)
    size, _space, board = dict(fields).get("BO", "").strip().partition(" ")
    if not board:
        raise PositionError(_("The game has no board"))
    cells = "".join(board.split())
    game = game.with_options(None, **{**game.options, "width": size, "height": size})
    match = Match(game, position=f"{cells[:-1]} {cells[-1]}")
    for name, value in fields:
        if name in ("B", "W"):
            _play(match, _read(value))
    return match


def _play(match: Match, move: str) -> None:
    if move != PASS and not match.outcome and match.game.forced_move(match.state):
        match.game.read_move(match.game.play(match.state, PASS), move, 1 - match.mover())
        match.play(PASS)
    match.play(move)


class NBoardController(Controller):
    hello = ("nboard 2", "ping 1")
    _is_greeted = False

    @staticmethod
    def is_greeting(text: str) -> bool:
        return text.split() == ["pong", "1"]

    def ask(self, match: Match) -> str:
        options = match.game.options
        if options["reverse"] or options["width"] != options["height"]:
            raise OptionError(_("NBoard can only play the usual rules, on a square board"))
        if not self._is_greeted:
            self._line.send(f"nboard 2\nset depth {self._depth}")
            self._is_greeted = True
        self._line.send(f"set game {_write_game(match)}\ngo")
        while not (text := self._line.receive().strip()).startswith("==="):
            pass
        return _read(text.removeprefix("==="))


class NBoardServant(Servant):
    _depth: int | None = None

    @staticmethod
    def is_meant(first_line: str) -> bool:
        return first_line.lower().split()[:1] in (["nboard"], ["set"], ["ping"])

    def hear(self, text: str) -> Iterator[str]:
        match text.split():
            case ["nboard", *_rest]:
                yield "set myname Parlour"
            case ["set", "depth", depth]:
                self._depth = max(1, whole_number(depth) or 1)
            case ["set", "game", *_rest]:
                self.match = _read_game(self.match.game, text)
            case ["move", move, *_rest]:
                _play(self.match, _read(move))
            case ["ping", *number]:
                yield " ".join(["pong", *number])
            case ["go"]:
                yield from self._go()
            case ["hint", *count]:
                yield from self._hint(whole_number("".join(count)) or 1)
            case ["learn"]:
                yield "learned"
            case ["quit"]:
                self.is_done = True

    def _go(self) -> Iterator[str]:
        if self.match.outcome:
            yield f"=== {_PASS}"
            return
        began = monotonic()
        found = self._think(self.match, depth=self._depth)
        seconds = monotonic() - began
        yield f"nodestats {found.nodes} {seconds:.2f}"
        discs = f"{_in_discs(found):.2f}" if found.nodes else ""
        yield f"=== {_written(found.move)}/{discs}/{seconds:.2f}"

    def _hint(self, count: int) -> Iterator[str]:
        moves = self.match.legal_moves()
        if count > 1:
            hints = [self._after(move, self._computer.seconds / len(moves)) for move in moves]
        else:
            hints = [self._think(self.match, depth=self._depth, wants_value=True)] if moves else []
        for found in sorted(hints, key=_in_discs, reverse=True)[: max(count, 1)]:
            line, depth = "-".join(map(_written, found.line)), "100%" if found.exact else found.depth
            yield f"search {line} {_in_discs(found):.2f} 0 {depth}"
        yield "status"

    def _after(self, move: str, seconds: float) -> Analysis:
        game = self.match.game
        position: Position = game.play(self.match.state, move)
        if outcome := game.outcome(position):
            return Analysis(move, game.exact_value(position, outcome, self.match.mover()), True, (move,))
        reply = self._think(Match(game, position=game.write_position(position)), seconds, self._depth, True)
        return Analysis(move, -reply.value, reply.exact, (move, *reply.line), reply.depth + 1)


def _in_discs(found: Analysis) -> float:
    if found.exact:
        return found.value
    return in_units(int(found.value)) if is_decided(int(found.value)) else found.value / DISC


NBOARD = Dialect(NBoardController, NBoardServant)
