"""The worker as a window sees it: the first reply, time limits, cancelling and memory."""

import os
from contextlib import closing
from tempfile import TemporaryDirectory
from threading import Thread
from time import perf_counter, sleep

import psutil

import parlour
from parlour.engines.jobs import PlainLoop, Runner
from parlour.engines.tournament import random_openings
from parlour.engines.worker import Inbox, Worker
from parlour.search.analysis import final
from parlour.search.budget import Limits
from parlour.search.compiled import cache

GAMES = [game for game in parlour.catalogue().values() if game._kernel]
LIMITS = (0.05, 0.2, 1.0)
PLIES = (8, 14, 22, 34)


def reply_time(worker, match, level, seconds=None):
    began, limits = perf_counter(), parlour.Computer(level, seconds, seed=1)._limits()
    final(worker.search(match.view(match.to_move[0]), limits, Inbox()))
    return perf_counter() - began


def positions(game):
    depths = PLIES if len(game.seats) == 2 else PLIES[:2]  # random play soon ends a game for one
    return [next(random_openings(game, plies, 1)) for plies in depths]


def first_replies(game):
    """From nothing, process start included. The position is in no book."""
    match = positions(game)[0]
    for level in 3, 7, 8:
        with closing(Worker()) as worker:
            print(f"{game.id}: first reply of level {level}, cold: {reply_time(worker, match, level):.2f} s")
    with closing(Worker()) as worker:
        began = perf_counter()
        worker.prepare(game)
        while not cache.is_warm(game._kernel):
            sleep(0.25)
        print(f"{game.id}: compiled in {perf_counter() - began:.0f} s")
    with closing(Worker()) as worker:
        print(f"{game.id}: first reply of level 7, warm: {reply_time(worker, match, 7):.2f} s")


def cancel_time(worker, match):
    """Until the worker's process has only its listening thread left."""
    process = psutil.Process(worker._process.pid)
    sleep(0.1)
    resting = process.num_threads()
    runner = Runner(PlainLoop(), worker, print)
    runner.think(match.view(match.mover()), Limits(), print)
    sleep(0.3)
    if process.num_threads() == resting:
        return 0  # it was solved
    began = perf_counter()
    runner.cancel()
    while process.num_threads() > resting:
        sleep(0.001)
    return perf_counter() - began


def limits():
    with closing(Worker()) as worker:
        matches = [match for game in GAMES for match in positions(game)]
        for match in matches:
            reply_time(worker, match, 7)
        for seconds in LIMITS:
            longest = max(reply_time(worker, match, 8, seconds) for match in matches)
            print(f"a limit of {seconds} s: overrun by {1000 * (longest - seconds):.0f} ms at most")
        hard = [next(random_openings(game, 2, seed)) for game in GAMES for seed in range(5)]
        print(f"cancelled within {1000 * max(cancel_time(worker, match) for match in hard):.0f} ms")
        process, most = psutil.Process(worker._process.pid), 0
        for game in parlour.catalogue().values():
            match = next(random_openings(game, 2, 1)) if game._kernel else parlour.new(game, seed=1)
            (asking := Thread(target=reply_time, args=(worker, match, 8, 5))).start()
            while asking.is_alive():
                most = max(most, process.memory_info().rss)
                sleep(0.02)
        print(f"memory, with every game played in one worker: {most / 2**20:.0f} MB at most")


def main():
    with TemporaryDirectory() as folder:
        os.environ["PARLOUR_CACHE"] = folder
        for game in GAMES:
            first_replies(game)
        limits()


if __name__ == "__main__":
    main()
