"""Reversi's moves and results as files have them, and a quick way through a whole game."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from parlour.core.board import EMPTY
from parlour.core.events import Played
from parlour.core.game import Game
from parlour.core.grid import Cell
from parlour.core.match import Match
from parlour.core.turns import Turn, move_text
from parlour.formats import results
from parlour.formats.notation import DASH, Notation
from parlour.formats.record import Line
from parlour.games.reversi.rules import PASS, Position, Reversi

_PASSES = {PASS, "pa", "ps", "--"}
_PASSED = (Played(0, PASS),), (Played(1, PASS),)


class ReversiNotation(Notation):
    kind = Reversi
    move = rf"[a-z][0-9]{{1,2}}|pass|pa(?![a-z]{{2}})|ps(?![a-z]{{2}})|{DASH}{{2}}"
    # Rows joined by a slash; or the standard board, which is still a position if a few cells are missing.
    position = (
        r"(?:[-.xo*]{4,30}(?:/[-.xo*]{1,30}){1,30}|(?:[-.xo*]{8} ){7}[-.xo*]{8}"
        r"|(?=[-.*]{0,70}[xo])[-.xo*]{50,80})(?:\s*[xo*](?![0-9]))?"
    )
    result = results.USUAL + "|[0-9]{1,3}-[0-9]{1,3}"
    filler = r"[-,\"']|(?<![a-z0-9])[0-9]{1,3}[):]?[ \t]*(?=[a-z][0-9]|--|pa)"  # a number may lack its dot
    layout = "layout"

    def play(self, match: Match, line: Line) -> Iterable[int]:
        if match._turn.move_count:
            return super().play(match, line)
        turns, counts = _quick_turns(match, line.moves)
        if len(counts) < len(line.moves):  # something is unusual or wrong, and the rules will say what
            return super().play(match, line)
        for turn in turns:
            match._append(turn)
        return counts

    def play_one(self, match: Match, move: str) -> None:
        if move_text(move) not in _PASSES:
            super().play_one(match, move)
        elif not match.outcome:  # some programs end every game with passes
            match.play(PASS)

    def write_move(self, game: Game[Any], turn: Turn) -> str:
        return "--" if turn.move == PASS else turn.move

    def joined(self, match: Match) -> str:
        """A pass goes without saying, unless no move follows it."""
        moves = match.moves
        return "".join(move for move in moves[:-1] if move != PASS) + "".join(moves[-1:])

    def score(self, match: Match) -> str:
        """The discs, with the empty cells given to the winner."""
        assert match.outcome
        if results.termination(match) or match.game.options["reverse"]:
            return super().score(match)
        return discs(match.game, match.game.exact_value(match.state, match.outcome, 0))


def discs(game: Game[Any], lead: int) -> str:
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
        before, position, count = position, Position(cells, 1 - mover), count + 1
        turns.append(Turn(events[mover], (before, position), None, (position.mover,), count, count))
        counts.append(count)
        mover = 1 - mover
    if turns and (outcome := game.outcome(position)):
        turns[-1] = Turn(turns[-1].events, turns[-1].states, outcome, (), count, count)
    return turns, counts


NOTATION = ReversiNotation()
