"""Parties to a network game, all on loopback: a bare socket, a text-mode process, and a phone."""

import asyncio
import json
import re
import time
from contextlib import suppress
from threading import Thread

import aiohttp

from parlour.net.protocol import VERSION, new_token

PATIENCE = 30
TWO_PLAYER_GAMES = {
    "reversi": {"width": 4, "height": 4},
    "four-in-a-row": {},
    "ataxx": {"width": 4, "height": 4},
    "checkers": {"size": 6},
    "rock-paper-scissors": {"rounds": 3},
}


def wait_until(done, meanwhile=lambda: time.sleep(0.01)):
    deadline = time.monotonic() + PATIENCE
    while not (result := done()):
        assert time.monotonic() < deadline, "it never happened"
        meanwhile()
    return result


class Wire:
    """Speaks the protocol as docs/network.md gives it, with none of Parlour's own client."""

    def __init__(self, loop, address, token=None, **headers):
        self._loop = loop
        self.token, self.heard, self.turns = token or new_token(), [], []
        self.welcome = self.state = None
        self._run(self._connect(address, {name.replace("_", "-"): value for name, value in headers.items()}))

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(2 * PATIENCE)

    async def _connect(self, address, headers):
        self._session = aiohttp.ClientSession()
        try:
            self.socket = await self._session.ws_connect(f"{address}/socket", headers=headers)
        except BaseException:
            await self._session.close()
            raise

    def close(self):
        self._run(self._session.close())

    def write(self, text):
        self._run(self.socket.send_str(text) if isinstance(text, str) else self.socket.send_bytes(text))

    def send(self, type, **fields):
        self.write(json.dumps({"type": type, **fields}))

    def read(self):
        """None once the connection has ended."""
        message = self._run(self.socket.receive(PATIENCE))
        if message.type is not aiohttp.WSMsgType.TEXT:
            return None
        self.heard.append(report := json.loads(message.data))
        if report["type"] == "welcome":
            self.welcome = report
        if report["type"] in ("welcome", "state"):
            self.state = report.get("state", report)
            self.turns[self.state["kept"] :] = self.state["turns"]
        return report

    def until(self, *types):
        while (report := self.read()) and report["type"] not in types:
            pass
        return report

    def open(self, game, **fields):
        self.send("open", **{"version": VERSION, "token": self.token, "game": game} | fields)
        return self.until("welcome", "error")

    def join(self, table, **fields):
        self.send("join", **{"version": VERSION, "token": self.token, "table": table} | fields)
        return self.until("welcome", "error")

    def catch_up(self):
        self.send("ping")
        self.until("pong")
        return self.state

    def ask(self, type, **fields):
        """The answer to a request at the present number."""
        self.send(type, **{"number": self.catch_up()["number"]} | fields)
        return self.until("ack", "error")

    def do(self, type, **fields):
        answer = self.ask(type, **fields)
        assert answer["type"] == "ack", answer
        return answer.get("reply")

    def refusal(self, type, **fields):
        answer = self.ask(type, **fields)
        return answer["code"], answer["text"]

    @property
    def table(self):
        return self.welcome["table"]

    @property
    def moves(self):
        self.catch_up()
        return [event["move"] for turn in self.turns for event in turn.get("played", ())]


class Wires:
    def __init__(self):
        self._loop, self._made = asyncio.new_event_loop(), []
        self._thread = Thread(target=self._loop.run_forever, daemon=True)  # Playwright has this thread's loop
        self._thread.start()

    def connect(self, address, token=None, **headers):
        self._made.append(Wire(self._loop, address, token, **headers))
        return self._made[-1]

    def seat(self, address, table, name="Bob"):
        guest = self.connect(address)
        guest.join(table)
        guest.do("sit", name=name)
        return guest

    def pair(self, address, game="reversi", **fields):
        host = self.connect(address)
        host.open(game, name="Ann", **fields)
        return host, self.seat(address, host.table)

    def close(self):
        for wire in self._made:
            wire.close()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


class Talk:
    """A running command, whose output is gathered as it comes."""

    def __init__(self, process):
        self.process, self.said, self._read_to = process, "", 0
        self._reader = Thread(target=self._gather, daemon=True)
        self._reader.start()

    def _gather(self):
        with suppress(ValueError):
            for line in self.process.stdout:
                self.said += line.decode()

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())
        self.process.stdin.flush()

    def expect(self, pattern):
        """Wait for it, after whatever was expected before."""
        try:
            found = wait_until(lambda: re.compile(pattern).search(self.said, self._read_to))
        except AssertionError:
            raise AssertionError(f"{pattern!r} is not in {self.said[self._read_to :]!r}") from None
        self._read_to = found.end()
        return found[0]

    def finish(self):
        """End the input, and return the exit status and the errors."""
        self.process.stdin.close()
        status = self.process.wait(2 * PATIENCE)
        self._reader.join()
        return status, self.process.stderr.read().decode()


class Phone:
    """The guest's page in Chromium, touched as a person would."""

    _TABLE = "(await import('../page/main.js')).table"

    def __init__(self, browser, link, **settings):
        usual = {"viewport": {"width": 390, "height": 760}, "has_touch": True}
        self.page = browser.new_context(**usual | {"is_mobile": True} | settings).new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.complaints, self.fetched = [], []
        self.page.on("pageerror", lambda error: self.complaints.append(error.stack))
        self.page.on("console", self._note)
        self.page.on("request", lambda request: self.fetched.append(request.url))
        self.page.goto(str(link))

    def _note(self, message):
        if message.type == "error" and not re.search("WebSocket connection|ERR_CONNECTION", message.text):
            self.complaints.append(message.text)

    def peek(self, expression):
        return self.page.evaluate(f"async () => {{ const table = {self._TABLE}; return {expression} }}")

    def push(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def sit(self, name="Bob"):
        self.page.get_by_label("Your name").fill(name)
        self.push("Play")
        self.page.locator("#resign").wait_for()

    @property
    def status(self):
        return self.page.locator("#status").text_content()

    @property
    def moves(self):
        return self.page.locator(".move").all_text_contents()

    def point(self, cell):
        x, y = wait_until(lambda: self.peek(f"table.stage?.layout?.centre({cell})"))
        box = self.page.locator("canvas").bounding_box()
        return box["x"] + x, box["y"] + y

    def tap(self, *cells):
        for cell in cells:
            self.page.touchscreen.tap(*self.point(cell))
