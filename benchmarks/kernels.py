"""How many positions each kernel's search visits in a second of CPU time, and how fast its perft counts.

Given a Python that has the release at b6bd055, it searches the same positions there and gives the ratio.
The two take each position in turn, so that both meet the same load. Each figure is the median over them.
"""

import argparse
import json
import sys
from contextlib import ExitStack
from importlib.util import find_spec
from random import Random
from statistics import median
from subprocess import PIPE, Popen
from time import process_time

import parlour

PLIES = (4, 10, 16, 22)
NODES = 2_000_000
LEAVES = 10_000_000
#: Two runs of the same code differ by up to this.
NOISE = 0.03

# Level 7 has a new table each time, and neither book nor solver.
if find_spec("parlour.ai"):
    from parlour.ai.compiled.engine import load
    from parlour.ai.levels import Level
    from parlour.ai.thinking import Question, answer

    def search(view):
        return answer(Question(view, Level(7, "", kernel_nodes=NODES), 0, None, wants_value=True))
else:
    from parlour.search.analysis import final
    from parlour.search.budget import Limits
    from parlour.search.compiled.engine import load
    from parlour.search.computer import stream
    from parlour.search.levels import Level

    def search(view):
        return final(stream(view, Limits(Level(7, "", kernel_nodes=NODES))))


def kernels():
    """A game and a preset for each kernel for two."""
    found = {}
    for game in parlour.catalogue().values():
        for preset in None, *game.presets:
            variant = game.with_options(preset)
            if variant._kernel and len(variant.seats) == 2:
                found.setdefault(variant._kernel, (game.id, preset))
    return found.values()


def search_speed(name, preset, seed):
    random, match = Random(seed), None
    while not match or match.outcome:
        match = parlour.new(name, preset, seed=seed)
        while len(match.moves) < PLIES[seed % len(PLIES)] and not match.outcome:
            match.play(random.choice(sorted(match.legal_moves())))
    load(match.game._kernel)
    began = process_time()
    nodes = search(match.view(match.mover())).nodes
    return nodes / (process_time() - began) if nodes > NODES / 2 else None  # or it was solved at once


def perft_speed(game):
    depth = leaves = 0
    while leaves < LEAVES:
        depth, began = depth + 1, process_time()
        leaves = load(game._kernel).perft(game.start(), depth)
    return leaves / (process_time() - began)


def ask(process, *question):
    print(json.dumps(question), file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


def compare(processes, positions):
    too_slow = []
    for name, preset in kernels():
        label = f"{name} {preset or ''}".strip()
        asked = ([ask(process, name, preset, seed) for process in processes] for seed in range(positions))
        speeds = [each for each in asked if all(each)]
        line = f"{label}: search {median(each[0] for each in speeds) / 1e6:.1f} M nodes/s"
        if len(processes) > 1:
            ratio = median(ours / peer for ours, peer in speeds)
            line += f", peer {median(peer for _ours, peer in speeds) / 1e6:.1f}, ratio {ratio:.2f}"
            too_slow += [label] * (ratio < 1 - NOISE)
        perft = perft_speed(parlour.new(name, preset).game)
        print(f"{line}; perft {perft / 1e6:.0f} M leaves/s", flush=True)
    return f"Slower than the peer: {', '.join(too_slow)}" if too_slow else 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", metavar="PYTHON")
    parser.add_argument("--positions", type=int, default=16)
    parser.add_argument("--answer", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.answer:
        for question in sys.stdin:
            print(json.dumps(search_speed(*json.loads(question))), flush=True)
        return 0
    with ExitStack() as stack:
        processes = [
            stack.enter_context(Popen([python, __file__, "--answer"], stdin=PIPE, stdout=PIPE, text=True))
            for python in (sys.executable, arguments.peer)
            if python
        ]
        return compare(processes, arguments.positions)


if __name__ == "__main__":
    sys.exit(main())
