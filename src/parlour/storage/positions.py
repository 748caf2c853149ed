"""From keys back to the board: the moves that edges stand for, and games turned to face a board."""

from collections import defaultdict
from typing import Literal, NamedTuple

from msgspec.structs import replace

from parlour.core.errors import FileError, ParlourError
from parlour.core.events import Played
from parlour.core.game import Game
from parlour.core.grid_game import GridGame
from parlour.core.keys import Symmetry, keys_of
from parlour.core.language import _
from parlour.core.match import Match
from parlour.storage import index


class Opened(NamedTuple):
    match: Match
    #: "same": the game was played facing as the board does. "turned": its moves have been turned or mirrored
    #: to face that way, though its comments have not. "other": it stands as played, and faces another way.
    facing: Literal["same", "turned", "other"]


def can_explore(game: Game) -> bool:
    """Whether two seats move by turns, see everything, and leave nothing to chance after the deal."""
    kind = game.capabilities
    return len(game.seats) == 2 and not (kind.chance or kind.secrets or kind.at_once)


def moves_by_code(match: Match) -> dict[int, list[str]]:
    """The legal moves at the cursor, by how the index names them. Symmetric ones share a name."""
    game, keys, by_code = match.game, keys_of(match.game), defaultdict(list)
    turn = match._turn
    if turn.outcome:  # other games may go on where this one was given up, or drawn by repetition
        key = keys.of(turn.state)
        turn = next(node.turn for node in match._line if keys.of(node.turn.state) == key)
    for move in game.moves(turn.state, *turn.to_move) if turn.to_move else ():
        by_code[index.move_to(keys.of(game.play(turn.state, move)))].append(move)
    return by_code


def move_from(match: Match, key: int) -> str:
    """The main line's move where it first reaches the position with this key, or ""."""
    after = match._tree.main_line()[_turns_to(match, key) + 1 :]
    return after[0].turn.move if after else ""


def opened_at(match: Match, at: Match, *, turn: bool) -> Opened:
    """Put the cursor of `match` where its main line first reaches the position at the cursor of `at`."""
    game, keys = match.game, keys_of(match.game)
    turns = _turns_to(match, keys_of(at.game).of(at.state))
    match._follow(match._tree.main_line()[: turns + 1])
    if not keys.symmetries:
        return Opened(match, "same")
    assert isinstance(game, GridGame)
    cells, wanted, start = (
        game.cells(state) for state in (match.state, at.state, match._tree.root.turn.state)
    )
    if cells == wanted:
        return Opened(match, "same")
    for symmetry in keys.symmetries if turn else ():
        if _image(cells, symmetry) == wanted and _image(start, symmetry) == start:
            turned = _turned(game, match, symmetry)
            turned._follow(turned._tree.main_line()[: turns + 1])
            return Opened(turned, "turned")
    return Opened(match, "other")


def _turns_to(match: Match, key: int) -> int:
    keys = keys_of(match.game)
    for turns, node in enumerate(match._tree.main_line()):
        if keys.of(node.turn.state) == key:
            return turns
    raise FileError(_("That game does not reach this position"))


def _image(cells: bytes, symmetry: Symmetry) -> bytes:
    image = bytearray(cells)
    for cell, piece in zip(symmetry, cells, strict=True):
        image[cell] = piece
    return bytes(image)


def _turned(game: GridGame, match: Match, symmetry: Symmetry) -> Match:
    """A copy in which each move, in variations too, is the one that gives the image of the board."""
    turned = match.copy()
    states = [turned._tree.root.turn.state]
    for depth, node in turned._tree.walk():
        if not depth:
            continue
        before, turn = states[depth - 1], node.turn
        if turn.played:
            seat, wanted = turn.played[0].seat, _image(game.cells(turn.state), symmetry)
            children = ((move, game.play(before, move)) for move in game.moves(before, seat))
            move, after = next((child for child in children if game.cells(child[1]) == wanted), ("", None))
            if not move:
                raise ParlourError(_("{game} is not as symmetric as it declares").format(game=game.name))
            node.turn = replace(turn, events=(Played(seat, move),), states=(before, after))
        else:
            node.turn = replace(turn, states=(before,))
        states[depth:] = [node.turn.state]
    return turned
