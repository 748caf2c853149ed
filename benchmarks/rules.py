"""How long a move of a random game takes through `Match.legal_moves` and `Match.play`, in CPU time.

Given another Python that has Parlour, such as a release's, it plays the same games there and gives the ratio.
The two take short rounds in turn, so that both meet the same load. Each figure is the median of the rounds.
"""

import argparse
import json
import sys
from contextlib import ExitStack
from random import Random
from statistics import median
from subprocess import PIPE, Popen
from time import process_time

import parlour

#: Each with the least speed-up over `--peer` that passes.
GAMES = [
    ("reversi", {}, 2),
    ("four-in-a-row", {}, 2),
    ("checkers", {}, 2),
    ("checkers", {"variant": "international"}, 1),
    ("checkers", {"variant": "international", "size": 14}, 1),
    ("reversi", {"width": 26, "height": 26}, 1),
    ("four-in-a-row", {"width": 26, "height": 26, "connect": 8}, 1),
]
MOVES_A_ROUND = 500


def microseconds_a_move(name, options, seed):
    """Whole games, with the time to set up each."""
    random, moves, began = Random(seed), 0, process_time()
    while moves < MOVES_A_ROUND:
        match = parlour.new(name, seed=0, **options)
        while not match.outcome:
            match.play(random.choice(match.legal_moves()))
            moves += 1
    return 1e6 * (process_time() - began) / moves


def ask(process, *question):
    print(json.dumps(question), file=process.stdin, flush=True)
    return float(process.stdout.readline())


def compare(processes, rounds):
    too_slow = []
    for name, options, least_ratio in GAMES:
        label = " ".join([name, *(f"{option}={value}" for option, value in options.items())])
        times = [[ask(process, name, options, seed) for process in processes] for seed in range(rounds)]
        line = f"{label}: {median(each[0] for each in times):.1f} µs"
        if len(processes) > 1:
            ratio = median(peer / ours for ours, peer in times)
            line += f", peer {median(peer for _ours, peer in times):.1f} µs, {ratio:.1f} times as fast"
            too_slow += [label] * (ratio < least_ratio)
        print(line, flush=True)
    return f"Below the target: {', '.join(too_slow)}" if too_slow else 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", metavar="PYTHON")
    parser.add_argument("--rounds", type=int, default=41)
    parser.add_argument("--answer", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.answer:
        for question in sys.stdin:
            print(microseconds_a_move(*json.loads(question)), flush=True)
        return 0
    with ExitStack() as stack:
        processes = [
            stack.enter_context(Popen([python, __file__, "--answer"], stdin=PIPE, stdout=PIPE, text=True))
            for python in (sys.executable, arguments.peer)
            if python
        ]
        return compare(processes, arguments.rounds)


if __name__ == "__main__":
    sys.exit(main())
