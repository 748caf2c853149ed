"""Parlour's own client and a server process, with a go-between that misbehaves by a seed."""

import asyncio
import json
import random
import time
from contextlib import asynccontextmanager, closing, suppress

import aiohttp
import pytest
from aiohttp import web

import parlour
from parlour.engines.jobs import PlainLoop
from parlour.net.client import arrival
from parlour.net.client.session import NetworkSession
from parlour.net.host import Background
from parlour.session.factory import SessionFactory
from parties import PATIENCE


class GoBetween:
    """Drops connections at the worst moments, doubles requests, and digs up old ones."""

    def __init__(self, seed, server):
        self.server, self._dice = server, random.Random(seed)
        self.done = dict.fromkeys(("dropped", "repeated", "stale"), 0)
        #: Each move that the server has acknowledged, whether or not the player got to hear of it.
        self.acknowledged = {}
        self._moves = {}

    @asynccontextmanager
    async def serving(self):
        application = web.Application()
        application.add_routes([web.get("/socket", self._relay)])
        await (runner := web.AppRunner(application, shutdown_timeout=0.1)).setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield runner.addresses[0][1]
        await runner.cleanup()

    def _strikes(self, fault, chance):
        self.done[fault] += (struck := self._dice.random() < chance)
        return struck

    async def _relay(self, request):
        await (player := web.WebSocketResponse()).prepare(request)
        with suppress(aiohttp.ClientError, ConnectionError):
            async with (
                aiohttp.ClientSession() as session,
                session.ws_connect(f"{self.server}/socket") as server,
            ):
                asked = []
                ways = [self._upwards(player, server, asked), self._downwards(server, player, asked)]
                tasks = [asyncio.create_task(way) for way in ways]
                await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                request.transport and request.transport.abort()
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)
        return player

    async def _upwards(self, player, server, asked):
        hello = await player.receive_json()
        await server.send_json(hello)
        earlier = self._moves.setdefault(hello["token"], [])
        async for message in player:
            request, extras = json.loads(message.data), []
            if request["type"] == "move":
                if self._strikes("dropped", 0.1):
                    return
                extras += [request] * self._strikes("repeated", 0.3)
                extras += [self._dice.choice(earlier)] if earlier and self._strikes("stale", 0.3) else []
                earlier.append(request)
            for each, is_own in (request, True), *((extra, False) for extra in extras):
                asked += [(each, is_own)] * (each["type"] != "ping")
                await server.send_json(each)

    async def _downwards(self, server, player, asked):
        async for message in server:
            report, is_own = json.loads(message.data), True
            if report["type"] in ("ack", "error"):
                request, is_own = asked.pop(0)
                if report["type"] == "ack" and request["type"] == "move":
                    self.acknowledged.setdefault(request["number"], set()).add(request["move"])
            if self.acknowledged and self._strikes("dropped", 0.03):
                return
            if is_own:
                await player.send_str(message.data)


@pytest.mark.parametrize(
    ("seed", "game", "options"),
    [(1, "reversi", {"width": 6, "height": 6}), (2, "rock-paper-scissors", {"rounds": 16})],
)
def test_no_move_is_lost_or_doubled(run, seed, game, options):
    process = run("server", "serve", "--port", "0")
    address = process.expect(r"http://\S+")
    between, dice, loop = GoBetween(seed, address), random.Random(seed), PlainLoop()
    kills, refusals = sorted(dice.sample(range(3, 28), 3)), []
    expected = parlour.new(game, **options)
    with (
        closing(Background(between.serving())) as proxy,
        closing(SessionFactory(loop, pytest.fail)) as factory,
    ):
        host = NetworkSession(
            factory, arrival.open_table(f"http://127.0.0.1:{proxy.port}", expected.game, "Ann")
        )
        tables = host, NetworkSession(factory, arrival.join(host.visit.seat_token.link, "Bob"))
        for table in tables:
            table.eager = table is host
            table.listeners.append(
                lambda update: refusals.append(update.message) if update.cue == "refuse" else None
            )
            table.begin()

        def settle(done):
            deadline = time.monotonic() + PATIENCE
            loop.run_while(lambda: not done() and time.monotonic() < deadline)
            assert done()

        while not expected.outcome:
            seat = dice.choice(expected.to_move)
            move, table = dice.choice(expected.legal_moves(seat)), tables[seat]
            if not expected.game.forced_move(expected.state):
                settle(lambda t=table: t.human_to_move is not None and t.match.moves == expected.moves)
                assert table.play(move)
            expected.play(move, seat)
            if kills and len(expected.moves) >= kills[0]:
                del kills[0]
                time.sleep(dice.choice((0, 0.002, 0.005, 0.02)))  # before, during or after the commit
                process.process.kill()
                process.process.wait()
                process = run("server", "serve", "--port", address.rpartition(":")[2])
        settle(lambda: all(table.state.outcome and not table.busy for table in tables))
        for table in tables:
            table.close()
        in_library = [factory.library.fetch(entry.id)[0].moves for entry in factory.library.entries()]

    assert [table.match.moves for table in tables] == in_library == [expected.moves] * 2
    assert len(between.acknowledged) > 10
    for number, moves in between.acknowledged.items():
        assert moves <= {event.move for event in host.match._turns()[number].played}
    assert (refusals, kills, all(between.done.values())) == ([], [], True)
