"""How long `Match.legal_moves` and `Match.play` take for one move of a random game, in CPU time.

Given another Python that has Parlour, such as a release's, it runs the same games there, in turn with this
one, and gives the ratio. Each figure is the best of the rounds.
"""

import argparse
import json
import subprocess
import sys
from random import Random
from time import process_time

import parlour

#: Each with the least speed-up that `--peer` must show.
GAMES = [
    ("reversi", {}, 2),
    ("four-in-a-row", {}, 2),
    ("checkers", {}, 2),
    ("checkers", {"variant": "international"}, 1),
    ("checkers", {"variant": "international", "size": 14}, 1),
    ("reversi", {"width": 26, "height": 26}, 1),
    ("four-in-a-row", {"width": 26, "height": 26, "connect": 8}, 1),
]


def microseconds_a_move(name, options, least_moves):
    """Setting up a match is left out. The first game fills the tables, and is not counted."""
    game, random, games = parlour.new(name, **options).game, Random(0), []
    while sum(moves for moves, _seconds in games[1:]) < least_moves:
        match, began = parlour.new(game, seed=0), process_time()
        while not match.outcome:
            match.play(random.choice(match.legal_moves()))
        seconds = process_time() - began
        games.append((len(match.moves), seconds))
    moves, seconds = map(sum, zip(*games[1:], strict=True))
    return 1e6 * seconds / moves


def measure(python, name, options, moves):
    return float(subprocess.check_output([python, __file__, "--measure", json.dumps([name, options, moves])]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", metavar="PYTHON")
    parser.add_argument("--moves", type=int, default=3000, help="in each round")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--measure", type=json.loads, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.measure:
        return print(microseconds_a_move(*arguments.measure))
    pythons, too_slow = [sys.executable, *filter(None, [arguments.peer])], []
    for name, options, least_ratio in GAMES:
        label = " ".join([name, *(f"{option}={value}" for option, value in options.items())])
        rounds = [
            [measure(python, name, options, arguments.moves) for python in pythons]
            for _round in range(arguments.rounds)
        ]
        ours, *peers = map(min, zip(*rounds, strict=True))
        against = "".join(f", peer {peer:.1f} µs, {peer / ours:.1f} times as fast" for peer in peers)
        print(f"{label}: {ours:.1f} µs{against}", flush=True)
        too_slow += [label for peer in peers if peer < least_ratio * ours]
    return f"Below the target: {', '.join(too_slow)}" if too_slow else 0


if __name__ == "__main__":
    sys.exit(main())
