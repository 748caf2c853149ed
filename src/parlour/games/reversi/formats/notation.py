"""Reversi's moves and results as files have them, and a quick way through a whole game."""

import re
from collections.abc import Iterable
from functools import lru_cache
from string import ascii_letters, digits
from typing import ClassVar

from parlour.core.board import EMPTY
from parlour.core.events import Played
from parlour.core.game import Game, Outcome
from parlour.core.grid import Cell
from parlour.core.match import Match
from parlour.core.turns import Turn, move_text
from parlour.formats import results
from parlour.formats.notation import DASH, FLAGS, OPTION, Notation
from parlour.formats.record import Line
from parlour.games.reversi import fen
from parlour.games.reversi.rules import PASS, Position, Reversi

_PASSES = {PASS, "pa", "ps", "--"}
_CELL = "[a-z][0-9]{1,2}"
#: After a board, `; e2c3` is play, but `; E2:+4` is a problem's solution.
_MOVES_AFTER_A_BOARD = re.compile(
    rf"(?:\s*;|:)(?=[\s,]*(?:[0-9]+\. ?)?{_CELL}(?:[\s,]*(?:[a-z]?[0-9]+\.?|pass|pa|--))*+"
    r"(?: *(?:;|$)| [a-z]{2}))",
    FLAGS,
)
#: A name before the moves, as lists of openings have it, or the link that they are part of.
_NAME = re.compile(
    rf"(?:\S+[?&#]\w+=|(?P<name>(?!(?:pass|pa|ps|moves?|position|startpos)\b)"
    r"[^\W\d_]{3}[^:;{=/\t\n]{0,70}?)[ =,-]+)"
    rf"(?={_CELL}[ ,]?{_CELL})",
    FLAGS,
)
#: A margin, an evaluation or a date after the moves.
_FIGURE = re.compile(
    rf"(?<=[a-z][0-9])[ \t]+(?=(?:[:=] ?)?(?:[bw]?[-+][0-9]|[12][0-9]{{3}}\b)(?!.*{_CELL}))", FLAGS
)
_BOARD = rf"(?:{OPTION}\s+)*(?:{fen.PATTERN})"
_SET_BOARD = re.compile(r"\A(?:setboard\s+|BO\[([^\]]*)\])", FLAGS)
#: Full-width letters, and the spaces that web pages use.
_AS_ASCII = {ord(letter) + 0xFEE0: letter for letter in ascii_letters + digits} | {0xA0: " ", 0x3000: " "}
_TO_MOVE = (0,), (1,)
_PASSED = (Played(0, PASS),), (Played(1, PASS),)


class ReversiNotation(Notation):
    kind = Reversi
    move = rf"[a-z][0-9]{{1,2}}|pass(?!(?!p[as])[a-z](?![0-9]))|p[as](?!(?!p[as])[a-z](?![0-9]))|{DASH}{{2}}"
    position = fen.PATTERN
    result = results.USUAL + "|[0-9]{1,3}-[0-9]{1,3}"
    filler = r"[-,\"']|(?<![a-z0-9])[0-9]{1,3}[):]?[ \t]*(?=[a-z][0-9]|--|pa)"  # a number may lack its dot
    layout = "layout"
    variants: ClassVar = {
        **{name: {} for name in ("othello", "flipello", "50")},  # 50 is its `GameType`
        **{name: {"width": 10, "height": 10} for name in ("flipello10", "grandothello", "grandreversi")},
        **{name: {"reverse": True} for name in ("antiflipello", "antiothello", "antireversi", "reverse")},
    }

    def respelt(self, line: str) -> str:
        if line.isalnum() and line.isascii():
            return line
        line = _SET_BOARD.sub(r"\1", line if line.isascii() else line.translate(_AS_ASCII))
        if (found := _NAME.match(line)) and not re.search(_CELL, found["name"] or "", FLAGS):
            name = found["name"]
            line = f"{name}: {line[found.end() :]}" if name else line[found.end() :].partition("&")[0]
        board = re.search("[;:]", line) and re.match(_BOARD, line, FLAGS)
        if board and (joint := _MOVES_AFTER_A_BOARD.match(line, board.end())):
            line = f"{board[0]} {line[joint.end() :]}"
        return line if ";" in line or "{" in line else _FIGURE.sub(" ; ", line, 1)

    def play(self, match: Match, line: Line) -> Iterable[int]:
        if match._turn.move_count:
            return super().play(match, line)
        turns, counts = _quick_turns(match, line.moves)
        if len(counts) < len(line.moves):  # something is unusual or wrong, and the rules will say what
            return super().play(match, line)
        match._extend(turns)
        return counts

    def play_one(self, match: Match, move: str) -> None:
        if move_text(move) not in _PASSES:
            super().play_one(match, move)
        elif not match.outcome:  # some programs end every game with passes
            match.play(PASS)

    def write_move(self, game: Game, turn: Turn) -> str:
        return "--" if turn.move == PASS else turn.move

    def score(self, match: Match, outcome: Outcome) -> str:
        """The discs, with the empty cells given to the winner."""
        if results.termination(match) or match.game.options["reverse"]:
            return super().score(match, outcome)
        return discs(match.game, match.game.exact_value(match.state, outcome, 0))


def discs(game: Game, lead: int) -> str:
    """The result of a game in which Dark ends so far ahead."""
    assert isinstance(game, Reversi)
    dark = (len(game.grid.cells) + lead) // 2
    return f"{dark}-{dark - lead}"


@lru_cache(8)
def _moves_by_name(game: Reversi) -> dict[str, tuple[Cell, tuple[tuple[Played], tuple[Played]]]]:
    """For each spelling of a cell, the cell and the events of either seat's move there."""
    moves = {}
    for cell in game.grid.cells:
        name = game.grid.name(cell)
        moves[name] = moves[name.upper()] = cell, ((Played(0, name),), (Played(1, name),))
    return moves


def _quick_turns(match: Match, moves: list[str]) -> tuple[list[Turn], list[int]]:
    """The turns that `Match.play` would make, as far as the moves are legal, and the count after each move.

    It is quicker because a legal move proves that the game was not over, and flips are found only once.
    """
    game, position = match.game, match.state
    assert isinstance(game, Reversi)
    by_name, flips_of = _moves_by_name(game), game._flips
    cells, mover = position
    board, count = bytearray(cells), 0
    turns: list[Turn] = []
    counts: list[int] = []
    for move in moves:
        cell, events = by_name.get(move, (-1, _PASSED))
        is_pass = cell < 0
        if move.lower() not in _PASSES if is_pass else cells[cell] != EMPTY:
            break
        flips = [] if is_pass else flips_of(cells, mover + 1, cell)
        if not flips:
            if game._can_move(cells, mover + 1) or not game._can_move(cells, 2 - mover):
                break
            before, position, count = position, Position(cells, 1 - mover), count + 1
            turns.append(Turn(_PASSED[mover], (before, position), None, (position.mover,), count, count))
            mover = 1 - mover
            if is_pass:
                counts.append(count)
                continue
            if not (flips := flips_of(cells, mover + 1, cell)):
                break
        board[cell] = disc = mover + 1
        for flipped in flips:
            board[flipped] = disc
        cells = bytes(board)
        played, mover, count = events[mover], 1 - mover, count + 1
        before, position = position, tuple.__new__(Position, (cells, mover))  # its own is slow
        turns.append(Turn(played, (before, position), None, _TO_MOVE[mover], count, count))
        counts.append(count)
    if turns and (outcome := game.outcome(position)):
        turns[-1] = Turn(turns[-1].events, turns[-1].states, outcome, (), count, count)
    return turns, counts


NOTATION = ReversiNotation()
