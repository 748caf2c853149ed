"""The moves of levels 1 to 7. Run on the release, this printed b6bd055/levels.json."""

import json
from random import Random

import parlour

BOARDS = [
    ("reversi", {}),
    ("reversi", {"width": 6, "height": 6}),
    ("reversi", {"width": 5, "height": 5}),
    ("four-in-a-row", {}),
    ("four-in-a-row", {"width": 9, "height": 7}),
    ("four-in-a-row", {"width": 5, "height": 5}),
    ("ataxx", {}),
    ("checkers", {}),
    ("checkers", {"variant": "international"}),
    ("lines", {}),
    ("samegame", {}),
    ("samegame", {"width": 5, "height": 5}),
    ("rock-paper-scissors", {}),
    ("higher-lower", {}),
]


def choices(match):
    """Each level's move, with time to spare."""
    seat, seed = match.to_move[0], len(match.moves)
    return [parlour.Computer(level, 600, seed=seed + level).choose(match, seat) for level in range(1, 8)]


def record(game, options):
    """The choices at four points of a random game, from its opening to its ending."""
    match, random, played = parlour.new(game, seed=1, **options), Random(1), []
    while not match.outcome and len(played) < 120:
        seat = match.to_move[0]
        played.append((match.play(random.choice(sorted(match.legal_moves(seat))), seat), seat))
    match, expected = parlour.new(game, seed=1, **options), {}
    for ply, (move, seat) in enumerate(played):
        if ply in {len(played) * share // 100 for share in (5, 35, 60, 85)}:
            expected[ply] = choices(match)
        match.play(move, seat)
    return game, options, played, expected


if __name__ == "__main__":
    print("[\n" + ",\n".join(json.dumps(record(*board)) for board in BOARDS) + "\n]")
