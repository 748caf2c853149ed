"""The Go Text Protocol, version 2, as Reversi programs use it. Passes may be left unsaid."""

import re
from collections.abc import Callable, Iterator
from importlib.metadata import version
from inspect import signature
from typing import Any

from parlour.core.errors import MoveError, OptionError, quote
from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.match import Match
from parlour.core.options import whole_number
from parlour.games.reversi.rules import PASS, Reversi
from parlour.search.computer import Computer
from parlour.search.protocol import EngineClient, EngineError, EngineProtocol, EngineServer, Line

_COLOURS = ("black", "white")
_ANSWER = re.compile(r"([=?])\d*(?:\s+(.*))?")


class GtpClient(EngineClient):
    hello = ("protocol_version",)

    def __init__(self, line: Line, depth: int, seconds: float = 1.0) -> None:
        super().__init__(line, depth, seconds)
        #: The moves on the engine's board, each after its colour.
        self._told: list[str] | None = None

    @staticmethod
    def is_greeting(text: str) -> bool:
        return text.split() == ["=", "2"]

    def ask(self, match: Match) -> str:
        size = match.game.options["width"]
        if match.game != Reversi(width=size, height=size) or match._start:
            raise OptionError(_("GTP can only play the usual rules and opening, on a square board"))
        moves = [f"{_COLOURS[ply % 2]} {move}" for ply, move in enumerate(match.moves) if move != PASS]
        if self._told is None or moves[: len(self._told)] != self._told:
            self._order(f"boardsize {size}")
            self._order("clear_board")
            self._told = []
        for move in moves[len(self._told) :]:
            self._order(f"play {move}")
        colour = _COLOURS[match.mover()]
        reply = self._order(f"genmove {colour}").lower()
        self._told = [*moves, f"{colour} {reply}"]
        return reply

    def _order(self, command: str) -> str:
        self._line.send(command)
        while not (answer := _ANSWER.fullmatch(self._line.receive().strip())):
            pass
        if answer[1] == "?":
            message = _("it refused {command}: {cause}")
            raise EngineError(message.format(command=quote(command), cause=quote(answer[2] or "")))
        return answer[2] or ""


class _RefusalError(Exception):
    """Its words are the protocol's, and so are not translated."""


class GtpServer(EngineServer):
    def __init__(self, game: Game[Any], computer: Computer) -> None:
        super().__init__(game, computer)
        self._commands: dict[str, Callable[..., str | None]] = {
            "protocol_version": lambda: "2",
            "name": lambda: "Parlour",
            "version": lambda: version("parlour"),
            "known_command": lambda name: "true" if name in self._commands else "false",
            "list_commands": lambda: "\n".join(self._commands),
            "list_games": lambda: "Othello",
            "set_game": self._set_game,
            "boardsize": self._boardsize,
            "clear_board": lambda: self._start(self.match.game),
            "komi": lambda _points: None,
            "play": self._play,
            "genmove": self._genmove,
            "reg_genmove": self._suggest,
            "undo": self._undo,
            "time_settings": self._time_settings,
            "time_left": self._time_left,
            "showboard": self._showboard,
            "final_score": self._final_score,
            "quit": self._quit,
        }
        #: How many moves there were before each that the controller knows of.
        self._marks: list[int] = []
        self._seconds: list[float | None] = [None, None]

    def hear(self, text: str) -> Iterator[str]:
        words = text.partition("#")[0].lower().split()
        if not words:
            return
        number = words.pop(0) if words[0].isascii() and words[0].isdigit() else ""
        try:
            yield f"={number} {self._obey(*words or ['']) or ''}\n"
        except _RefusalError as refusal:
            yield f"?{number} {refusal}\n"

    def _obey(self, name: str, *arguments: str) -> str | None:
        if name not in self._commands:
            raise _RefusalError("unknown command")
        if len(arguments) != len(signature(self._commands[name]).parameters):
            raise _RefusalError("syntax error")
        return self._commands[name](*arguments)

    def _set_game(self, name: str) -> None:
        if name not in ("othello", "reversi"):
            raise _RefusalError("unsupported game")

    def _boardsize(self, size: str) -> None:
        options = {**self.match.game.options, "width": _count(size), "height": _count(size)}
        try:
            self._start(self.match.game.with_options(None, **options))
        except OptionError:
            raise _RefusalError("unacceptable size") from None

    def _start(self, game: Game[Any]) -> None:
        self.match, self._marks = Match(game), []

    def _play(self, colour: str, move: str) -> None:
        seat, before = _seat(colour), len(self.match.moves)
        try:
            self._pass_to(seat)
            if move != PASS or self._can_move(seat):
                self.match.play(move, seat)
        except MoveError:
            self.match.go_to(before)
            raise _RefusalError("illegal move") from None
        self._marks.append(before)

    def _genmove(self, colour: str) -> str:
        move = self._suggest(colour)
        self._play(colour, move.lower())
        return move

    def _suggest(self, colour: str) -> str:
        seat, before = _seat(colour), len(self.match.moves)
        if not self._can_move(seat):
            return PASS
        try:
            self._pass_to(seat)
            return self._think(self.match, self._seconds[seat]).move.upper()
        except MoveError:
            raise _RefusalError("it is the other colour's turn") from None
        finally:
            self.match.go_to(before)

    def _can_move(self, seat: int) -> bool:
        return self.match.game.forced_move(self.match.state._replace(mover=seat)) is None

    def _pass_to(self, seat: int) -> None:
        if self._can_move(seat) and seat not in self.match.to_move:
            self.match.play(PASS)

    def _undo(self) -> None:
        if not self._marks:
            raise _RefusalError("cannot undo")
        self.match.go_to(self._marks.pop())

    def _time_settings(self, main: str, period: str, stones: str) -> None:
        if _count(stones):
            each: float | None = self._share(_count(main), 0) + self._share(_count(period), _count(stones))
        else:  # a period without stones is the protocol's way to say that there is no limit
            each = None if _count(period) or not _count(main) else self._share(_count(main), 0)
        self._seconds = [each, each]

    def _time_left(self, colour: str, seconds: str, stones: str) -> None:
        self._seconds[_seat(colour)] = self._share(_count(seconds), _count(stones))

    def _share(self, seconds: int, moves: int) -> float:
        return float(0.8 * seconds / (moves or self.match.state.cells.count(0) // 2 + 1))

    def _showboard(self) -> str:
        game = self.match.game
        assert isinstance(game, Reversi)
        rows = game.write_rows(self.match.state.cells).split("/")
        letters = " ".join(game.grid.column_label(column) for column in range(game.width))
        return "\n".join(["", f"   {letters}", *(f"{n:2} {' '.join(row)}" for n, row in enumerate(rows, 1))])

    def _final_score(self) -> str:
        if not self.match.outcome:
            raise _RefusalError("cannot score")
        lead = self.match.game.exact_value(self.match.state, self.match.outcome, 0)
        return f"{'B' if lead > 0 else 'W'}+{abs(lead)}" if lead else "0"

    def _quit(self) -> None:
        self.is_done = True


def _seat(colour: str) -> int:
    for seat, name in enumerate(_COLOURS):
        if colour in (name, name[0]):
            return seat
    raise _RefusalError("syntax error")


def _count(word: str) -> int:
    number = whole_number(word)
    if number is None or not 0 <= number < 2**31:
        raise _RefusalError("syntax error")
    return number


GTP = EngineProtocol(GtpClient, GtpServer)
