"""How soon the window is mapped, painted and complete, beside a peer's, and its cost when left alone.

python -m benchmarks.start_up [--peer pentobi] [--idle]
"""

import argparse
import os
import shlex
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

import psutil
from benchmarks.screen import Screen, own_screen

import parlour

PARLOUR = [sys.executable, "-m", "parlour"]
IDLE_SECONDS, STILL_SECONDS = 10, 0.4


@contextmanager
def shown(screen: Screen, command: list[str]) -> Iterator[tuple[list[float], psutil.Process]]:
    """The seconds until the window is mapped, and until it is painted."""
    while screen.has_mapped_a_window() or screen.shows_a_picture():
        time.sleep(0.05)
    began, seconds = time.perf_counter(), []
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            for is_reached in screen.has_mapped_a_window, screen.shows_a_picture:
                while not is_reached():
                    if process.poll() is not None:
                        raise SystemExit(f"{shlex.join(command)} showed no window")
                    time.sleep(0.004)
                seconds.append(time.perf_counter() - began)
            yield seconds, psutil.Process(process.pid)
        finally:
            process.kill()


def seconds_to_settle(screen: Screen) -> float:
    """From now until the picture changes for the last time."""
    began = changed = time.perf_counter()
    seen = screen.sample()
    while time.perf_counter() < changed + STILL_SECONDS:
        time.sleep(0.004)
        if (sample := screen.sample()) != seen:
            seen, changed = sample, time.perf_counter()
    return changed - began


def compare_starts(screen: Screen, commands: dict[str, list[str]], runs: int) -> None:
    """The commands take turns, after one round that warms the caches."""
    times: dict[str, list[list[float]]] = {name: [] for name in commands}
    for _run in range(runs + 1):
        for name, command in commands.items():
            with shown(screen, command) as (seconds, _process):
                times[name].append([*seconds, seconds[-1] + seconds_to_settle(screen)])
    middles = {name: [*map(median, zip(*pairs[1:], strict=True))] for name, pairs in times.items()}
    for name in commands:
        for place, stage in enumerate(("mapped", "painted", "complete")):
            seconds = middles[name][place]
            ratio = f"  {seconds / middles['peer'][place]:.2f} of the peer's" if "peer" in middles else ""
            print(f"{name:20} {stage:8} after {seconds:.2f} s{ratio}")


def leave_alone(screen: Screen, name: str, command: list[str]) -> None:
    with shown(screen, command) as (_seconds, process):
        time.sleep(3)
        before = sum(process.cpu_times()[:2])
        time.sleep(IDLE_SECONDS)
        busy = (sum(process.cpu_times()[:2]) - before) / IDLE_SECONDS
        print(f"{name:20} {process.memory_info().rss / 1e6:.0f} MB, {busy:.1%} of a core when idle")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=shlex.split, help="the command line of another program")
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument("--idle", action="store_true", help="also measure memory and idle time")
    arguments = parser.parse_args()
    games = {game: [*PARLOUR, "play", game] for game in parlour.catalogue()}
    peer = {"peer": arguments.peer} if arguments.peer else {}
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or no start would be warm
    with own_screen() as screen:
        compare_starts(screen, {"home": PARLOUR, "reversi": games["reversi"], **peer}, arguments.runs)
        for name, command in {"home": PARLOUR, **games, **peer}.items() if arguments.idle else ():
            leave_alone(screen, name, command)


if __name__ == "__main__":
    main()
