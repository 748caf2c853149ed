"""The NBoard protocol, version 2, in which a game travels as one line of GGF."""

from collections.abc import Iterator
from time import monotonic

from parlour.core.errors import OptionError
from parlour.core.language import _
from parlour.core.match import Match
from parlour.core.options import whole_number
from parlour.games.reversi.formats import ggf
from parlour.games.reversi.formats.notation import NOTATION
from parlour.games.reversi.rules import DISC, PASS, Position
from parlour.search.analysis import Analysis
from parlour.search.protocol import EngineClient, EngineProtocol, EngineServer
from parlour.search.values import in_units, is_decided


class NBoardClient(EngineClient):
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
        self._line.send(f"set game {ggf.write_game(match, [('PC', 'Parlour')], {})}\ngo")
        while not (text := self._line.receive().strip()).startswith("==="):
            pass
        return ggf.read_move(text.removeprefix("==="))


class NBoardServer(EngineServer):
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
                self.match = ggf.read(text, reverse=bool(self.match.game.options["reverse"]))
            case ["move", move, *_rest]:
                NOTATION.play_one(self.match, ggf.read_move(move))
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
            yield f"=== {ggf.write_move(PASS)}"
            return
        began = monotonic()
        found = self._think(self.match, depth=self._depth)
        seconds = monotonic() - began
        yield f"nodestats {found.nodes} {seconds:.2f}"
        discs = f"{_in_discs(found):.2f}" if found.nodes else ""
        yield f"=== {ggf.write_move(found.move)}/{discs}/{seconds:.2f}"

    def _hint(self, count: int) -> Iterator[str]:
        moves = self.match.legal_moves()
        if count > 1:
            hints = [self._after(move, self._computer.seconds / len(moves)) for move in moves]
        else:
            hints = [self._think(self.match, depth=self._depth, wants_value=True)] if moves else []
        for found in sorted(hints, key=_in_discs, reverse=True)[: max(count, 1)]:
            line, depth = "-".join(map(ggf.write_move, found.line)), "100%" if found.exact else found.depth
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


NBOARD = EngineProtocol(NBoardClient, NBoardServer)
