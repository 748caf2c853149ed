"""Import an archive of Reversi games with the real command, then time the explorer and searches.

    python benchmarks/archive.py [--games 130000] [--pgn] [FILE...]

Without files it makes seeded games. At each move a game takes its position's favourite move three times in
five, so games share their openings as real ones do, and soon part.
"""

import argparse
import os
import resource
import struct
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

import numpy as np

import parlour
from parlour.games.reversi.engine.replay import flips_of, legal_cells
from parlour.storage.archive import Archive, Query

YEARS, PLAYERS, EVENTS = range(1977, 2026), 4400, 450
SYLLABLES = "ta ka mu ra shi le ad er bri ght sé gö ni co van den berg ros"


def play_games(count, random):
    """The moves as WTHOR writes them, and Dark's discs at the end."""
    mine, theirs = np.full(count, 0x810000000, np.uint64), np.full(count, 0x1008000000, np.uint64)
    moves, made, games = np.zeros((count, 61), np.uint8), np.zeros(count, int), np.arange(count)
    for ply in range(76):
        legal = legal_cells(mine, theirs)
        favourite = (mine * np.uint64(0x9E3779B97F4A7C15) + theirs * np.uint64(0xBF58476D1CE4E5B9)) >> 40
        rank = (favourite.astype(int) + random.geometric(0.6, count)) % np.bitwise_count(legal).clip(1)
        for skipped in range(rank.max() if ply else 0):
            legal = np.where(rank > skipped, legal & (legal - 1), legal)
        placed = legal & (~legal + 1) if ply else np.full(count, 1 << 37, np.uint64)
        cell = np.bitwise_count(placed - 1)
        moves[games, made] = np.where(placed, cell // 8 * 10 + cell % 8 + 11, 0)
        made += placed != 0
        flips = flips_of(mine, theirs, placed)
        mine, theirs = theirs ^ flips, mine ^ flips ^ placed
    return moves[:, :60], np.bitwise_count(mine)


def make_files(folder, count, as_pgn):
    random, words = np.random.default_rng(1), Random(1)

    def name():
        return " ".join("".join(words.choices(SYLLABLES.split(), k=2)).title() for _ in range(2))

    players, events = [name() for _ in range(PLAYERS)], [f"{name()} Open" for _ in range(EVENTS)]
    for suffix, names, width in ("JOU", players, 20), ("TRN", events, 26):
        fields = (each.encode("latin-1").ljust(width, b"\0") for each in names)
        (folder / f"WTHOR.{suffix}").write_bytes(bytes(16) + b"".join(fields))
    for year, size in zip(YEARS, np.diff(np.linspace(0, count, len(YEARS) + 1).astype(int)), strict=True):
        sides = (random.random((2, size)) ** 2 * PLAYERS).astype(int)  # a few players play a great deal
        moves, discs = play_games(size, random)
        games = zip(random.integers(EVENTS, size=size), *sides, discs, map(bytes, moves), strict=True)
        path = folder / f"{year}.{'pgn' if as_pgn else 'wtb'}"
        if as_pgn:
            path.write_text(
                "".join(pgn(events[e], year, players[b], players[w], *rest) for e, b, w, *rest in games)
            )
        else:
            header = struct.pack("<4BIHH4B", 20, 26, 1, 1, size, 0, year, 8, 0, 0, 0)
            path.write_bytes(header + b"".join(struct.pack("<3HBx60s", *game) for game in games))
        yield path


def pgn(event, year, black, white, discs, moves):
    result = f"{discs}-{64 - discs}"
    tags = {"Event": event, "Date": year, "Black": black, "White": white, "Result": result}
    names = [f"{'ABCDEFGH'[move % 10 - 1]}{move // 10}" for move in moves if move]
    lines = [f"{at // 2 + 1}. {' '.join(names[at : at + 2])}" for at in range(0, len(names), 2)]
    return "\n".join([*(f'[{name} "{value}"]' for name, value in tags.items()), *lines, "", ""])


def run_import(folder, paths):
    began = perf_counter()
    command = [sys.executable, "-m", "parlour", "import", *map(str, paths)]
    subprocess.run(command, env=os.environ | {"PARLOUR_HOME": str(folder)}, check=False)
    used, size = resource.getrusage(resource.RUSAGE_CHILDREN), (folder / "archive.sqlite").stat().st_size
    print(
        f"import: {used.ru_utime + used.ru_stime:.1f} s of CPU, {perf_counter() - began:.1f} s by the clock"
    )
    print(f"peak memory {used.ru_maxrss / 1024:.0f} MB, file {size / 2**20:.0f} MB")


def milliseconds(work, *arguments):
    began = process_time()
    work(*arguments)
    return 1000 * (process_time() - began)


def report(label, times):
    print(f"{label:42} median {median(times):6.1f} ms, worst {max(times):6.1f} ms")


def ask(folder):
    os.environ["PARLOUR_HOME"] = str(folder)
    with closing(Archive(folder)) as archive:
        start, total = parlour.new("reversi"), archive.search(Query("reversi")).total
        sample = [
            archive.search(Query("reversi"), offset, 1).games[0] for offset in range(0, total, total // 10)
        ]
        boards = []
        for listed in sample:
            match = archive.load(listed.id)
            for moves in range(1, listed.moves):
                match.go_to(moves)
                assert archive.explore(match)
                boards.append(match.copy())
        report("parlour.explore, at the start", [milliseconds(parlour.explore, start) for _ in range(9)])
        report(
            f"parlour.explore, {len(boards)} later positions",
            [milliseconds(parlour.explore, at) for at in boards],
        )
        report("search, those positions", [milliseconds(archive.search, Query(position=at)) for at in boards])
        searches = {
            "the start": lambda game: Query(position=start),
            "all games": lambda game: Query("reversi"),
            "player": lambda game: Query("reversi", player=game.players[0]),
            "event": lambda game: Query("reversi", event=game.event),
            "one year": lambda game: Query("reversi", since=int(game.date[:4]), until=int(game.date[:4])),
            "result": lambda game: Query("reversi", result="1-0"),
            "the start and a player": lambda game: Query(position=start, player=game.players[0]),
            "the start and a result": lambda game: Query(position=start, result="1-0"),
            "the start and half the years": lambda game: Query(position=start, since=2001),
        }
        for label, query in searches.items():
            report(f"search, {label}", [milliseconds(archive.search, query(game)) for game in sample])
        start.play("c4")
        report("open a game, turned", [milliseconds(archive.open, game.id, start) for game in sample])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="*")
    parser.add_argument("--games", type=int, default=130_000)
    parser.add_argument("--pgn", action="store_true", help="make PGN files, not WTHOR")
    arguments = parser.parse_args()
    with TemporaryDirectory() as name:
        folder = Path(name)
        run_import(folder, arguments.files or list(make_files(folder, arguments.games, arguments.pgn)))
        ask(folder)


if __name__ == "__main__":
    main()
