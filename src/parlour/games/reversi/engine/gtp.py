"""The Go Text Protocol, version 2, as Reversi programs use it. Passes may be left unsaid."""

import re
from collections.abc import Callable, Iterator
from importlib.metadata import version
from inspect import signature
from time import monotonic
from typing import NamedTuple

from parlour.core.errors import MoveError, OptionError, quote
from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.match import Match
from parlour.core.options import whole_number
from parlour.games.reversi.rules import PASS, Reversi
from parlour.search.analysis import final
from parlour.search.budget import Limits
from parlour.search.protocol import (
    EngineClient,
    EngineError,
    EngineProtocol,
    EngineServer,
    Go,
    amount,
    share_of_clock,
)

_COLOURS = ("black", "white")
_ANSWER = re.compile(r"([=?])\d*(?:\s+(.*))?")


class GtpClient(EngineClient):
    hello, greeting = "protocol_version", "= 2"

    #: The moves on the engine's board, each after its colour.
    _told: list[str] | None = None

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
        self._connection.send(command)
        while not (answer := _ANSWER.fullmatch(self._connection.receive().strip())):
            pass
        if answer[1] == "?":
            message = _("it refused {command}: {cause}")
            raise EngineError(message.format(command=quote(command), cause=quote(answer[2] or "")))
        return answer[2] or ""


class _RefusalError(Exception):
    """Its words are the protocol's, and so are not translated."""


class _Clock(NamedTuple):
    """Main time, and then periods of overtime in each of which so many moves must be made."""

    left: float
    #: Still to be made in this period; 0 in main time.
    moves: int
    period: float
    period_moves: int

    def share(self, moves_in_game: int) -> float:
        if self.moves:
            return share_of_clock(self.left, 0, min(self.moves, moves_in_game))
        overtime = share_of_clock(self.period, 0, self.period_moves) if self.period_moves else 0
        return share_of_clock(self.left, 0, moves_in_game) + overtime

    def after(self, seconds: float) -> "_Clock":
        """The clock after a move that took so long."""
        left, moves = self.left - seconds, self.moves
        if not moves and left < 0:
            left, moves = left + self.period, self.period_moves
        if moves == 1:
            return self._replace(left=self.period or self.left, moves=self.period_moves or 1)
        return self._replace(left=left, moves=max(0, moves - 1))


class GtpServer(EngineServer):
    def __init__(self, game: Game, limits: Limits, say: Callable[[str], None]) -> None:
        super().__init__(game, limits, say)
        self._commands: dict[str, Callable[..., str | None]] = {
            "protocol_version": lambda: "2",
            "name": lambda: "Parlour",
            "version": lambda: version("parlour"),
            "known_command": lambda name: "true" if name in self._commands else "false",
            "list_commands": lambda: "\n".join(self._commands),
            "list_games": lambda: "Othello",
            "set_game": self._set_game,
            "boardsize": self._boardsize,
            "clear_board": lambda: self._new_game(self.match.game),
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
        self._settings: _Clock | None = None
        self._clocks: list[_Clock | None] = [None, None]

    def hear(self, text: str) -> Iterator[str]:
        words = text.partition("#")[0].lower().split()
        if not words:
            return
        number = words.pop(0) if words[0].isascii() and words[0].isdigit() else ""
        try:
            answer = f"={number} {self._obey(*words or ['']) or ''}\n"
        except _RefusalError as refusal:
            answer = f"?{number} {refusal}\n"
        if not self.is_done:
            self._load(self.match.game)  # after any answer, the controller may start the clock
        yield answer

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
            self._new_game(self.match.game.with_options(None, **options))
        except OptionError:
            raise _RefusalError("unacceptable size") from None

    def _new_game(self, game: Game) -> None:
        self.match, self._marks = Match(game), []
        self._clocks = [self._settings] * 2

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
        began, move = monotonic(), self._suggest(colour)
        self._play(colour, move.lower())
        if clock := self._clocks[_seat(colour)]:  # a controller need not say what is left
            self._clocks[_seat(colour)] = clock.after(monotonic() - began)
        return move

    def _suggest(self, colour: str) -> str:
        seat, before = _seat(colour), len(self.match.moves)
        if not self._can_move(seat):
            return PASS
        try:
            self._pass_to(seat)
            clock, view = self._clocks[seat], self.match.view(self.match.mover(seat))
            go = Go(clock and clock.share(moves_left(self.match)))
            return final(self._think(view, go)).move.upper()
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
        clock = _Clock(_time(main), 0, _time(period), _count(stones))
        # A period without stones is the protocol's way to say that there is no limit.
        self._settings = clock if (clock.period_moves if clock.period else clock.left) else None
        self._clocks = [self._settings] * 2

    def _time_left(self, colour: str, seconds: str, stones: str) -> None:
        clock = self._settings or _Clock(0, 0, 0, 0)
        self._clocks[_seat(colour)] = clock._replace(left=_time(seconds), moves=_count(stones))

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


def moves_left(match: Match) -> int:
    """About how many moves the mover has yet to make."""
    return int(match.state.cells.count(0)) // 2 + 1


def _time(word: str) -> float:
    """The protocol has whole seconds, but controllers send fractions, and overdrawn clocks too."""
    if (seconds := amount(word)) is None:
        raise _RefusalError("syntax error")
    return seconds


def _count(word: str) -> int:
    number = whole_number(word)
    if number is None or not 0 <= number < 2**31:
        raise _RefusalError("syntax error")
    return number


GTP = EngineProtocol(GtpClient, GtpServer)
