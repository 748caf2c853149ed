"""The NBoard protocol, version 2, in which a game travels as one line of GGF."""

import re
from collections.abc import Iterator, Mapping
from time import monotonic

from parlour.core.errors import OptionError
from parlour.core.game import View
from parlour.core.language import _
from parlour.core.match import Match
from parlour.core.options import whole_number
from parlour.games.reversi.engine.gtp import moves_left
from parlour.games.reversi.formats import ggf
from parlour.games.reversi.formats.notation import NOTATION
from parlour.games.reversi.rules import DISC, PASS
from parlour.search.analysis import Analysis, final, in_units, is_decided
from parlour.search.protocol import EngineClient, EngineProtocol, EngineServer, Go, amount, share_of_clock

_CLOCK = re.compile(r"(?<![A-Z])T([IBW])\[([^\]]*)\]")
_MOVE = re.compile(r"(?<![A-Z])([BW])\[([^\]]*)\]")


class NBoardClient(EngineClient):
    hello, greeting = "nboard 2\nping 1", "pong 1"
    _is_greeted = False

    def ask(self, match: Match) -> str:
        options = match.game.options
        if options["reverse"] or options["width"] != options["height"]:
            raise OptionError(_("NBoard can only play the usual rules, on a square board"))
        if not self._is_greeted:
            self._connection.send(f"nboard 2\nset depth {self._depth}")
            self._is_greeted = True
        self._connection.send(f"set game {ggf.write_game(match, [('PC', 'Parlour')], {})}\ngo")
        while not (text := self._connection.receive().strip()).startswith("==="):
            pass
        return ggf.read_move(text.removeprefix("==="))


class NBoardServer(EngineServer):
    _depth: int | None = None
    #: For each seat with a clock, the seconds that it has left and those that each move adds.
    _clocks: Mapping[int, tuple[float, float]] = {}

    @staticmethod
    def is_meant(first_line: str) -> bool:
        return first_line.lower().split()[:1] in (["nboard"], ["set"], ["ping"])

    def hear(self, text: str) -> Iterator[str]:  # noqa: C901 - one case each
        match text.split():
            case ["nboard", *_rest]:
                yield "set myname Parlour"
            case ["set", "depth", depth]:
                self._depth = max(1, whole_number(depth) or 1)
            case ["set", "game", *_rest]:
                self._set_game(text)
            case ["move", *words] if words:
                seat = self.match.state.mover
                NOTATION.play_one(self.match, ggf.read_move(words[0]))
                self._charge(seat, "".join(words))
            case ["ping", *number]:
                self.stop()
                self.wait()
                self._load(self.match.game)
                yield " ".join(["pong", *number])
            case ["go"]:
                go = Go(self._time_for_move(), self._depth)
                self._start(go, self._move(_view(self.match), go))
            case ["hint", *count]:
                go, lines = Go(None, self._depth), max(1, whole_number("".join(count)) or 1)
                self._start(go, self._hints(_view(self.match), go, lines))
            case ["analyze"]:
                self._analyse_game(self.match.copy())
            case ["learn"]:
                yield "learned"
            case ["quit"]:
                self.is_done = True

    def _set_game(self, text: str) -> None:
        self.match = ggf.read(text, reverse=bool(self.match.game.options["reverse"]))
        given, clocks = dict(_CLOCK.findall(text)), {}
        for seat, colour in enumerate("BW"):
            start, increment, *_extension = f"{given.get(colour) or given.get('I', '')}/".split("/")
            if _seconds(start):
                clocks[seat] = _seconds(start), _seconds(increment)
        self._clocks = clocks
        for colour, move in _MOVE.findall(text):
            self._charge("BW".index(colour), move)

    def _charge(self, seat: int, move: str) -> None:
        """Take the time that follows a move, as in `F5/0.00/1.2`, off the clock."""
        if seat in self._clocks:
            (left, increment), spent = self._clocks[seat], _seconds(f"{move}//".split("/")[2])
            self._clocks = {**self._clocks, seat: (left - spent + increment, increment)}

    def _time_for_move(self) -> float | None:
        clock = self._clocks.get(self.match.state.mover)
        return clock and share_of_clock(*clock, moves_left(self.match))

    def _move(self, view: View, go: Go) -> Iterator[str]:
        if view.outcome:
            yield f"=== {ggf.write_move(PASS)}"
            return
        began = monotonic()
        for (found,) in self._think(view, go):
            if found.depth:
                yield _report(found)
        seconds = monotonic() - began
        yield f"nodestats {found.nodes} {seconds:.2f}"
        discs = f"{_in_discs(found):.2f}" if found.nodes else ""
        yield f"=== {ggf.write_move(found.move)}/{discs}/{seconds:.2f}"

    def _hints(self, view: View, go: Go, count: int) -> Iterator[str]:
        for lines in () if view.outcome else self._think(view, go, True, count):
            yield from map(_report, lines)
        yield "status"

    def _analyse_game(self, match: Match) -> None:
        """Value each position for its mover, from the last back, so that each search helps the next."""
        for made in range(len(match.moves), -1, -1):
            match.go_to(made)
            go = Go(None, self._depth)
            self._start(go, self._analysis(_view(match), go))

    def _analysis(self, view: View, go: Go) -> Iterator[str]:
        if view.outcome:
            discs: float = view.game.exact_value(view.state, view.outcome, view.state.mover)
        elif go.seconds_left > 0:
            discs = _in_discs(final(self._think(view, go, True)))
        else:
            return
        yield f"analysis {len(view.moves)} {discs:.2f}"


def _view(match: Match) -> View:
    """The mover's. The board says whether the game is over, whatever a record says of its end."""
    game, state = match.game, match.state
    return View(game, state.mover, state, tuple(match.moves), (state.mover,), game.outcome(state))


def _seconds(text: str) -> float:
    """A time as GGF writes it. What follows a comma is a number of moves.

    >>> _seconds("1:02:03"), _seconds("15:00,N30"), _seconds("0.5"), _seconds("")
    (3723.0, 900.0, 0.5, 0.0)
    """
    parts = text.partition(",")[0].split(":")[-3:]
    return sum((amount(part) or 0.0) * 60.0**place for place, part in enumerate(reversed(parts)))


def _report(found: Analysis) -> str:
    depth = "100%" if found.exact else "100%W" if is_decided(found.value) else found.depth
    return f"search {'-'.join(map(ggf.write_move, found.line))} {_in_discs(found):.2f} 0 {depth}"


def _in_discs(found: Analysis) -> float:
    if found.exact:
        return found.value
    return in_units(int(found.value)) if is_decided(found.value) else found.value / DISC


NBOARD = EngineProtocol(NBoardClient, NBoardServer)
