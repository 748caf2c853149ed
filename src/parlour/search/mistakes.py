"""The mistakes that a level makes on purpose. They are a person's, which a shallow search's are not."""

from random import Random

from parlour.search.levels import Level
from parlour.search.tree import Root, is_chance_due
from parlour.search.values import WIN, worth

#: The moves that a careless player looks at.
_GLANCED_AT = 3
#: Further behind than this, even a beginner pays attention. If it did so sooner, it would hold its own
#: against random moves in a long game.
_TROUBLE = -600


def overlook(root: Root, level: Level, random: Random) -> Root:
    """The same, with only the moves that the level notices. They come shuffled."""
    noticed = tuple(move for move in root.moves if random.random() >= level.oversight) or root.moves[:1]
    if _is_careless(root, level, random):
        noticed = (_careless_move(root, noticed[:_GLANCED_AT]),)
    return root._replace(moves=noticed, has_all_moves=root.has_all_moves and noticed == root.moves)


def misjudge(root: Root, level: Level, random: Random) -> dict[str, int]:
    """By how much each move seems better than it is."""
    biases = {move: round(random.gauss(0, level.noise)) for move in root.moves}
    if level.greed:
        return {move: bias + level.greed * _gain(root, move) for move, bias in biases.items()}
    return biases


def _is_careless(root: Root, level: Level, random: Random) -> bool:
    if not level.complacency or len(root.game.seats) == 1 or random.random() >= level.complacency:
        return False
    return root.game.evaluate(root.state, root.seat) > _TROUBLE


def _careless_move(root: Root, moves: tuple[str, ...]) -> str:
    """The worst of these, unless one wins at once."""
    values = {move: _first_impression(root, move) for move in moves}
    return next((move for move in moves if values[move] > WIN), min(moves, key=values.__getitem__))


def _first_impression(root: Root, move: str) -> float:
    game, after = root.game, root.game.play(root.state, move)
    if is_chance_due(game, after):
        return 0
    if outcome := game.outcome(after):
        return worth(game.exact_value(after, outcome, root.seat))
    return game.evaluate(after, root.seat)


def _gain(root: Root, move: str) -> int:
    """What the move adds to the mover's score at once."""
    game, name = root.game, root.game.seats[root.seat]
    return game.scores(game.play(root.state, move)).get(name, 0) - game.scores(root.state).get(name, 0)
