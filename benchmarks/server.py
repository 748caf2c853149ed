"""How soon a server on one core relays moves, and in how much memory, with many tables at once.

python -m benchmarks.server [--tables 1000] [--seconds 130] [--commit-delay 5] [--browsers]
"""

import argparse
import asyncio
import gc
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import quantiles

import aiohttp
import msgspec
import psutil

import parlour
from parlour.net.protocol import VERSION, new_token
from parlour.net.server import app
from parlour.net.server.store import Store

SECONDS_A_MOVE = 2
SCRIPTS_A_GAME = 8

Script = list[tuple[int, str]]


def serve(commit_delay: float) -> None:
    commit = Store.commit

    def on_a_slow_disk(store: Store, rows: list[tuple[str, float, bytes]]) -> None:
        commit(store, rows)
        time.sleep(commit_delay)

    if commit_delay:
        Store.commit = on_a_slow_disk
    app.run("127.0.0.1", 0)


def random_script(game: str, dice: random.Random) -> Script:
    """The moves that the players choose; the server plays the forced ones."""
    match, script = parlour.new(game), []
    while not match.outcome:
        seat = match.to_move[0]
        move = dice.choice(match.legal_moves(seat))
        script += [] if match.game.forced_move(match.state) else [(seat, move)]
        match.play(move, seat)
    return script


class Player:
    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self._socket = socket
        self.table, self.number = "", 0
        self.answers: asyncio.Queue[dict] = asyncio.Queue()
        self.told: asyncio.Future[float] | None = None
        self._listening = asyncio.create_task(self._listen())

    async def ask(self, type: str, **fields: object) -> None:
        await self._socket.send_frame(msgspec.json.encode({"type": type, **fields}), aiohttp.WSMsgType.TEXT)
        if (answer := await self.answers.get())["type"] == "error":
            raise SystemExit(answer["text"])

    async def _listen(self) -> None:
        async for message in self._socket:
            report = msgspec.json.decode(message.data)
            if state := report.get("state", "number" in report and report):
                self.number = state["number"]
                if self.told and not self.told.done():
                    self.told.set_result(time.perf_counter())
            if not (state and self.table):  # the first welcome answers the hello
                self.answers.put_nowait(report)
            self.table = report.get("table", self.table)


async def seat_pair(
    session: aiohttp.ClientSession, address: str, game: str, drawn: bool, **options: int
) -> list[Player]:
    host, guest = [Player(await session.ws_connect(f"{address}/socket")) for _seat in range(2)]
    await host.ask("open", version=VERSION, token=new_token(), game=game, options=options, clock="60+0")
    await guest.ask("join", version=VERSION, token=new_token(), table=host.table, drawn=drawn)
    await guest.ask("sit")
    return [host, guest]


async def play(pair: list[Player], script: Script, begin: float, end: float, delays: list[float]) -> None:
    """The same game again and again, with a rematch in between."""
    due = begin
    while True:
        for seat, move in script:
            if due >= end:
                return
            await asyncio.sleep(due - time.perf_counter())
            due += SECONDS_A_MOVE
            mover, other = pair[seat], pair[1 - seat]
            other.told, sent = asyncio.get_running_loop().create_future(), time.perf_counter()
            await mover.ask("move", number=mover.number, move=move)
            delays.append(await other.told - sent)
        for player in pair:
            await player.ask("offer", number=player.number, what="rematch")
        pair.reverse()


def seconds_kept_waiting(process: psutil.Process) -> float:
    """How long it was ready to run while something else had its core."""
    return int(Path(f"/proc/{process.pid}/schedstat").read_text().split()[1]) / 1e9


async def measure(address: str, server: psutil.Process, asked: argparse.Namespace) -> None:
    dice, delays = random.Random(1), list[float]()
    games = [id for id, game in parlour.catalogue().items() if len(game.seats) == 2]
    scripts = [(game, random_script(game, dice)) for game in games for _script in range(SCRIPTS_A_GAME)]
    chosen = [scripts[table % len(scripts)] for table in range(asked.tables)]
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        pairs = [await seat_pair(session, address, game, asked.browsers) for game, _script in chosen]
        gc.disable()  # a pause of the players' process would be charged to the server
        begin, used = time.perf_counter() + 0.5, sum(server.cpu_times()[:2])
        waited = seconds_kept_waiting(server)
        await asyncio.gather(
            *(
                play(pair, script, begin + dice.uniform(0, SECONDS_A_MOVE), begin + asked.seconds, delays)
                for pair, (_game, script) in zip(pairs, chosen, strict=True)
            )
        )
        used = sum(server.cpu_times()[:2]) - used
        waited = seconds_kept_waiting(server) - waited
    marks = [1000 * delay for delay in quantiles(delays, n=100)]
    print(f"{len(delays):,} moves at {asked.tables:,} tables; load average {os.getloadavg()[0]:.1f}")
    print(
        f"relayed in {marks[49]:.1f} ms (median), {marks[98]:.1f} ms (99%), {1000 * max(delays):.0f} ms (all)"
    )
    print(f"server: {1000 * used / len(delays):.2f} ms of CPU time a move", end=", ")
    print(f"{used / asked.seconds:.0%} of a core, {waited / asked.seconds:.0%} waiting for it", end=", ")


@contextmanager
def running_server(commit_delay: float = 0) -> Iterator[tuple[str, psutil.Process]]:
    """A server with a core to itself, and its address. The caller is moved to the other cores."""
    cores = sorted(os.sched_getaffinity(0))
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    command = [sys.executable, "-m", "benchmarks.server", "--serve", f"--commit-delay={commit_delay}"]
    # Beside the checkout, since the temporary folder may be in memory, where a commit costs nothing.
    with (
        tempfile.TemporaryDirectory(prefix=".server-", dir=".") as home,
        # In a session of its own, or Linux would have it split one share of the processor with the players.
        subprocess.Popen(
            command, env=os.environ | {"PARLOUR_HOME": home}, stdout=subprocess.PIPE, start_new_session=True
        ) as server,
    ):
        try:
            address = server.stdout.readline().split()[-1].decode()
            os.sched_setaffinity(0, cores[:-1] or cores)
            yield address, psutil.Process(server.pid)
        finally:
            server.terminate()
    print(f"{resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6:.0f} MB at most")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=130)
    parser.add_argument("--commit-delay", type=float, default=0, help="milliseconds added to every commit")
    parser.add_argument("--browsers", action="store_true", help="have the game drawn for every guest")
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    asked = parser.parse_args()
    if asked.serve:
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-1:])
        serve(asked.commit_delay / 1000)
    else:
        with running_server(asked.commit_delay) as (address, server):
            asyncio.run(measure(address, server, asked))


if __name__ == "__main__":
    main()
