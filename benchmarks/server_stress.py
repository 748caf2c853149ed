"""What rough use does to a server's memory, and to a table that has nothing to do with it.

python -m benchmarks.server_stress cuts [--count 20000]
python -m benchmarks.server_stress watchers [--count 4900] [--browsers]
"""

import argparse
import asyncio
import itertools
import random
import socket
import struct
import time

import aiohttp
import msgspec
import psutil
from benchmarks.server import random_script, running_server, seat_pair

import parlour
from parlour.net.protocol import VERSION, new_token

WATCHERS, CUT_AT_ONCE = 50, 40
LARGE_BOARD = {"width": 14, "height": 14}


async def join(session: aiohttp.ClientSession, address: str, table: str, drawn: bool):
    link = await session.ws_connect(f"{address}/socket", max_msg_size=0)
    hello = {"type": "join", "version": VERSION, "token": new_token(), "table": table, "drawn": drawn}
    await link.send_bytes(msgspec.json.encode(hello))
    return link


async def cut(session: aiohttp.ClientSession, address: str, table: str, kind: int) -> None:
    """Reset a connection before its hello, before its welcome, or after it."""
    link = await (
        join(session, address, table, kind % 2 > 0) if kind else session.ws_connect(f"{address}/socket")
    )
    if kind > 2:
        await link.receive()
    link.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    link._response.connection.transport.abort()
    await link.close()


async def cuts(session, address: str, server: psutil.Process, asked: argparse.Namespace) -> None:
    count = asked.count or 20_000
    pairs = [await seat_pair(session, address, "reversi", False) for _table in range(CUT_AT_ONCE)]
    for done in range(0, count + 1, CUT_AT_ONCE):
        await asyncio.gather(*(cut(session, address, pair[0].table, n % 5) for n, pair in enumerate(pairs)))
        if done % (count // 5) < CUT_AT_ONCE:
            print(f"{done:,} cut connections: {server.memory_info().rss / 1e6:.0f} MB")


def long_game(count: int) -> list[str]:
    """Jumps in Ataxx never fill the board, and a clone now and then keeps off the draw."""
    match, dice = parlour.new("ataxx", **LARGE_BOARD), random.Random(1)
    while match._cursor < count:
        clones = match._cursor % 90 < 2
        moves = [move for move in match.legal_moves() if (sum(map(str.isalpha, move)) == 1) == clones]
        match.play(dice.choice(moves) if moves else match.legal_moves()[0])
        if match.outcome or match.game.forced_move(match.state):
            match.go_to(max(0, match._cursor - 20))
    return match.moves


async def watchers(session, address: str, server: psutil.Process, asked: argparse.Namespace) -> None:
    watched = await seat_pair(session, address, "ataxx", False, **LARGE_BOARD)
    for player, move in zip(itertools.cycle(watched), long_game(asked.count or 4900)):
        await player.ask("move", number=max(each.number for each in watched), move=move)
    others = await seat_pair(session, address, "ataxx", False)

    async def watch() -> aiohttp.ClientWebSocketResponse:
        await (link := await join(session, address, watched[0].table, asked.browsers)).receive()
        return link

    began, delays = time.perf_counter(), []
    joining = asyncio.gather(*(watch() for _watcher in range(WATCHERS)))
    for seat, move in random_script("ataxx", random.Random(2)):
        sent = time.perf_counter()
        await others[seat].ask("move", number=max(each.number for each in others), move=move)
        delays.append(time.perf_counter() - sent)
        if joining.done():
            break
    await joining
    print(f"{WATCHERS} watchers joined in {time.perf_counter() - began:.2f} s")
    print(f"{len(delays)} moves at another table meanwhile, the slowest in {1000 * max(delays):.0f} ms")


async def measure(address: str, server: psutil.Process, asked: argparse.Namespace) -> None:
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        await {"cuts": cuts, "watchers": watchers}[asked.what](session, address, server, asked)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["cuts", "watchers"])
    parser.add_argument("--count", type=int, help="connections to cut, or moves in the watched game")
    parser.add_argument("--browsers", action="store_true", help="have the game drawn for every watcher")
    asked = parser.parse_args()
    with running_server() as (address, server):
        asyncio.run(measure(address, server, asked))


if __name__ == "__main__":
    main()
