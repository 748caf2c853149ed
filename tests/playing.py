"""Seeded positions, their values by the plainest search there is, and the clicks that make a move."""

from contextlib import suppress
from functools import cache
from random import Random

import parlour
from parlour.core.errors import MoveError
from parlour.core.operations import footprint


def after_random_moves(game, plies, seed, **options):
    """An unfinished match."""
    random = Random(seed)
    while True:
        match = parlour.new(game, seed=seed, **options)
        while len(match.moves) < plies and not match.outcome:
            match.play(random.choice(match.legal_moves()))
        if not match.outcome:
            return match


def after(game, moves, **options):
    match = parlour.new(game, **options)
    for move in moves:
        match.play(move)
    return match


def move_values(match):
    """What each legal move is worth to the seat that makes it, by minimax over the whole game."""
    game, seat = match.game, match.mover()

    @cache
    def value(state):
        if outcome := game.outcome(state):
            return game.exact_value(state, outcome, seat)
        (mover,) = game.to_move(state)
        return (max if mover == seat else min)(
            value(game.play(state, move)) for move in game.moves(state, mover)
        )

    return {move: value(game.play(match.state, move)) for move in match.legal_moves()}


def clicks_for(match, move):
    game, state, seat = match.game, match.state, match.to_move[0]
    for cell in footprint(game.grid, game.steps(state, move, game.play(state, move))):
        with suppress(MoveError, StopIteration):
            return next(path.cells for path in game.paths(state, seat, cell) if path.move == move)
    raise AssertionError(f"{move} cannot be clicked")


def played_randomly(match, seed, most):
    """`match`, after so many more moves or at its end."""
    random = Random(seed)
    for _ in range(most):
        if not match.outcome:
            match.play(random.choice(match.legal_moves()))
    return match
