"""How fast Reversi archives are read, and whether time is linear and memory flat as they grow.

Each reading has a process of its own, so that its peak memory is its own too.
"""

import argparse
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path
from random import Random
from time import process_time

import parlour
from parlour.formats.exports import export
from parlour.formats.reading import entries

DIFFERENT_GAMES = 500
SUFFIXES = ".wtb", ".pgn", ".ggf", ".txt"
SLOWEST = 1000


def whole_game(seed):
    random, match = Random(seed), parlour.new("reversi")
    while not match.outcome:
        match.play(random.choice(match.legal_moves()))
    match.tags |= {"Event": "Benchmark", "Date": "2026.01.01", "Black": f"A{seed}", "White": f"B{seed}"}
    return match


def as_wthor(match):
    moves = bytes(10 * int(move[1]) + " abcdefgh".index(move[0]) for move in match.moves if move != "pass")
    return bytes([0, 0, 0, 0, 0, 0, match.scores["Dark"], 0]) + moves.ljust(60, b"\0")


def write(path, matches, count):
    with path.open("wb") as file:
        if path.suffix == ".wtb":
            file.write(bytes([20, 26, 1, 1]) + count.to_bytes(4, "little") + bytes(8))
            games = map(as_wthor, matches)
        else:
            games = (export(match, path.suffix).text.encode() for match in matches)
        file.writelines(islice(cycle(games), count))


def peak_megabytes():
    """Linux only. `getrusage` would count the parent's peak too."""
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return int(status["VmHWM"].split()[0]) / 1024


def measure(path):
    began = process_time()
    count = sum(1 for match in parlour.read(path) if match.outcome)
    read = process_time()
    listed = sum(1 for _entry in entries(path))
    print(count, count / (read - began), listed / (process_time() - read), peak_megabytes())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--measure", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.measure:
        return measure(arguments.measure)
    matches, is_met = [whole_game(seed) for seed in range(DIFFERENT_GAMES)], True
    with tempfile.TemporaryDirectory() as folder:
        for suffix in SUFFIXES:
            path, runs = Path(folder, "games" + suffix), []
            for count in arguments.games // 10, arguments.games:
                write(path, matches, count)
                output = subprocess.check_output([sys.executable, __file__, "--measure", path])
                whole, speed, listing, memory = map(float, output.split())
                assert whole == count
                runs.append((speed, memory))
                print(
                    f"{suffix} {count:7} games: {speed:5.0f} read a second, {listing:6.0f} listed a second, "
                    f"peak {memory:.0f} MB",
                    flush=True,
                )
            (small_speed, small_memory), (speed, memory) = runs
            is_met &= speed >= max(SLOWEST, 0.7 * small_speed) and memory < 1.3 * small_memory
    return 0 if is_met else f"Reading is not linear, not flat in memory, or below {SLOWEST} games a second"


if __name__ == "__main__":
    sys.exit(main())
