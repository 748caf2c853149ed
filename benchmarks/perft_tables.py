"""Every row of the published perft tables, counted from the readable rules as deep as time allows.

Needs the reference data in ../shared/data. Exits with 1 if a count differs.
"""

import argparse
import csv
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import parlour
from parlour.ai.perft import perft

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "data"
GAMES = ("ataxx", "checkers")


def published(game: str) -> Iterator[tuple[str, parlour.Match, list[int]]]:
    """The name, position and counts from depth 1 of each row."""
    with (FOLDER / game / "perft.tsv").open(encoding="utf-8", newline="") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            options = {"variant": row["variant"]} if "variant" in row else {}
            name = f"{row['variant']} {row['name']}" if options else row["fen"]
            counts = [int(count) for count in row["counts_from_depth_1"].split(",")]
            yield name, parlour.new(game, position=row["fen"], **options), counts


def agrees(name: str, match: parlour.Match, counts: list[int], most: int) -> bool:
    started, reached = time.process_time(), 0
    for depth, count in enumerate(counts, 1):
        if count > most:
            break
        if (found := perft(match, depth, kernel=False)) != count:
            print(f"{name:<44} depth {depth}: {found:,}, but {count:,} is published", flush=True)
            return False
        reached = depth
    seconds = time.process_time() - started
    print(f"{name:<44} agrees to depth {reached:>2} of {len(counts):>2} in {seconds:5.1f} s", flush=True)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--most", type=int, default=5_000_000, help="the largest count to attempt")
    parser.add_argument("--game", choices=GAMES, help="only this game")
    arguments = parser.parse_args()
    if not FOLDER.is_dir():
        parser.error(f"there is no reference data in {FOLDER}")
    games = [arguments.game] if arguments.game else GAMES
    results = [agrees(*row, arguments.most) for game in games for row in published(game)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
