"""Boards drawn as text, for the tests of the grid games."""

import pytest

from parlour import MoveError


def rows(drawing):
    """A drawing with a line for each row, as the rows of a position."""
    return "/".join("".join(line.split()) for line in drawing.strip().splitlines())


def shown(match):
    return match.game.write_rows(match.game.cells(match.state))


def names(match, cells):
    return sorted(match.game.grid.name(cell) for cell in cells)


def play(match, moves):
    for move in moves.split():
        match.play(move)
    return match


def paths(match, name):
    return list(match.game.paths(match.state, match.mover(), match.game.grid.find(name)))


def steps(match):
    """What the last turn did to the board."""
    return match._turn.steps(match.game)


def cues(match):
    return [match.game.cue(step) for step in steps(match)]


def refusal(match, move=None, *, click=None):
    """Why a move, or else a first click, is refused, and the cells that are shown. Nothing may change."""
    before = match.position
    with pytest.raises(MoveError) as refused:
        paths(match, click) if click else match.play(move)
    assert match.position == before
    return str(refused.value), names(match, getattr(refused.value, "cells", ()))
