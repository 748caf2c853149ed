"""Made the folder b6bd055. It ran on that release: `PYTHON tests/release/record.py CHECKOUT`.

What is recorded is never edited or made again. A later release gets a folder of its own.
"""

import asyncio
import json
import os
import pickle
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from threading import Thread

import aiohttp
from aiohttp import web

import parlour
from parlour.cli.app import COMMANDS
from parlour.storage import settings
from parlour.storage.library import Library
from parlour.storage.preferences import Preferences

CHECKOUT = Path(sys.argv[1])
sys.path[:0] = str(CHECKOUT / "tests"), str(Path(__file__).parents[1])

from parties import TWO_PLAYER_GAMES, Talk  # noqa: E402
from release import describe  # noqa: E402

OUT, SCRATCH = describe.RECORDED, Path(tempfile.mkdtemp())
LINK = r"http://\S+/t/\w+"


def write_json(name, value):
    """One entry on each line."""
    if isinstance(value, dict):
        rows, ends = (f"{json.dumps(key)}: {json.dumps(each)}" for key, each in value.items()), "{}"
    else:
        rows, ends = map(json.dumps, value), "[]"
    (OUT / name).parent.mkdir(exist_ok=True)
    (OUT / name).write_text(ends[0] + "\n" + ",\n".join(rows) + "\n" + ends[1] + "\n")


def start(who, *arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    environment = os.environ | {"PARLOUR_HOME": str(SCRATCH / who)}
    return subprocess.Popen([sys.executable, "-m", "parlour", *arguments], env=environment, **pipes)


def output(who, *arguments, typed=()):
    out, errors = start(who, *arguments).communicate("\n".join(typed).encode())
    assert not errors, errors
    return out.decode()


def played(game, moves, preset=None, seed=3, **options):
    """A match of so many random moves, and what each seat types for them."""
    match, dice, typed = parlour.new(game, preset, seed, **options), random.Random(seed), ([], [])
    for _move in range(moves):
        if match.to_move:
            move = dice.choice(match.legal_moves(seat := match.to_move[0]))
            if not match.game.forced_move(match.state):
                typed[seat].append(move)
            match.play(move, seat)
    return match, typed


def record_programs():
    pages = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]
    fenced = re.compile(r"^```(python|pycon|console)\n(.*?)^```", re.DOTALL | re.MULTILINE)
    write_json(
        "manual.json", [[page.name, *block] for page in pages for block in fenced.findall(page.read_text())]
    )
    shutil.copy(CHECKOUT / "examples" / "gomoku" / "gomoku.py", OUT / "gomoku.py.txt")
    write_json("names.json", describe.public_names())
    write_json("classes.json", describe.classes())
    write_json(
        "flags.json",
        {name: describe.flags(output("ann", *name.split(), "--help")) for name in ("", *COMMANDS)},
    )
    presets = [(id, preset) for id, game in parlour.catalogue().items() for preset in (None, *game.presets)]
    deals = (parlour.new(id, preset, seed=1) for id, preset in presets)
    write_json(
        "presets.json",
        [[*key, dict(deal.game.options), deal.position] for key, deal in zip(presets, deals, strict=True)],
    )


def record_saves():
    matches = {}
    for id in parlour.catalogue():
        match = matches[f"{id}-undone"] = played(id, 6, seed=5)[0]
        match.tags["Event"] = 'Café "evening" 夜'
        match.comments.update({0: "Before any move.", 1: "Two\nlines, {braces} and ü."})
        match.undo()
        matches[f"{id}-whole"] = played(id, 1000, **TWO_PLAYER_GAMES.get(id, {}))[0]
    matches["rock-paper-scissors-pending"] = played("rock-paper-scissors", 3)[0]
    matches["checkers-international"] = played("checkers", 40, "international")[0]
    matches["reversi-position"] = played("reversi", 3, position=played("reversi", 9)[0].position)[0]
    endings = ("reversi", "resign", 1), ("checkers", "time_out", 0), ("ataxx", "agree_draw")
    for id, ending, *seat in endings:
        match = matches[f"{id}-{ending}"] = played(id, 12)[0]
        getattr(match, ending)(*seat)
    (folder := OUT / "saves").mkdir()
    for name, match in matches.items():
        match.save(folder / f"{name}.parlour")
    typed = "4", "3", "4", "undo", f"save {folder / 'four-in-a-row-clock'}"
    output("cy", "play", "four-in-a-row", "--text", "--seats", "human,human", "--clock", "5+3", typed=typed)
    for name in (
        "reversi-resign",
        "checkers-international",
        "checkers-time_out",
        "ataxx-whole",
        "four-in-a-row-whole",
    ):
        for suffix in ".pgn", ".pdn", ".ggf", ".txt":
            with suppress(parlour.FileError):  # not a format of this game
                matches[name].save(folder / f"{name}{suffix}")
    write_json(
        "saves.json", {path.name: describe.standing(describe.load(path)) for path in sorted(folder.iterdir())}
    )
    pickled = (
        "lines-undone",
        "rock-paper-scissors-whole",
        "reversi-resign",
        "checkers-time_out",
        "ataxx-agree_draw",
    )
    (OUT / "events.pickle").write_bytes(pickle.dumps({name: matches[name].events for name in pickled}))


def record_home():
    """Ann has played over the network by now."""
    alone = played("samegame", 1000)[1][0]
    for arguments, typed in (
        (("samegame", "--seed", "3"), alone),
        (("samegame", "--seed", "3"), [alone[0], "undo", *alone]),
        (("lines", "--daily"), []),
        (("four-in-a-row", "--seats", "human,2"), ["4", "resign"]),
        (("reversi", "--seats", "human,human", "--clock", "60+5"), ["f5", "d6", "c3", "undo"]),
    ):
        output("ann", "play", *arguments, "--text", typed=typed)
    with closing(Library(SCRATCH / "ann")) as library:
        games = [describe.standing(library.fetch(entry.id)[0]) for entry in library.entries()]
        results = {id: [result._asdict() for result in library.results(id)] for id in parlour.catalogue()}
    listed = json.loads(output("ann", "library", "--json"))
    write_json("library.json", [list(pair) for pair in zip(listed, games, strict=True)])
    write_json("results.json", results)
    shutil.copy(SCRATCH / "ann" / "library.sqlite", OUT)
    preferences = Preferences(OUT, print)
    changed = {
        "NAME": "Zoë",
        "SERVER": "localhost:8765",
        "SCHEME": "dark",
        "ANIMATION": "calm",
        "SPEED": 150,
        "VOLUME": 40,
    }
    changed |= dict.fromkeys(("SOUND", "GAME_TIME", "COORDINATES", "LEGAL_MOVES", "CONFIRM_QUIT"), False)
    for name, value in changed.items():
        preferences.set(getattr(settings, name), value)
    for option in settings.BACKGROUND, settings.FOREGROUND, *settings.PIECE_COLOURS.values():
        preferences.set(option, "#2e8b57", "reversi")
    for option in settings.BOARD_THEME, settings.PIECE_THEME:
        preferences.set(option, "mine", "checkers")


class Tap:
    """Stands between the clients and the server, and lets one thing happen at a time."""

    def __init__(self):
        self.server, self.steps, self._numbers = "", [], count()
        #: The next move reaches the server, but its sender is cut off before the answer.
        self.cut = False
        self._turn, loop, app = asyncio.Lock(), asyncio.new_event_loop(), web.Application()
        app.router.add_get("/socket", self._relay)
        loop.run_until_complete((runner := web.AppRunner(app)).setup())
        loop.run_until_complete(web.TCPSite(runner, "127.0.0.1", 0).start())
        self.address = f"http://127.0.0.1:{runner.addresses[0][1]}"
        Thread(target=loop.run_forever, daemon=True).start()

    async def _relay(self, request):
        await (client := web.WebSocketResponse()).prepare(request)
        number, is_cut = next(self._numbers), False

        async def pass_back():
            async for message in server:
                self.steps.append([number, "heard", message.data])
                if not is_cut:
                    with suppress(ConnectionError):
                        await client.send_str(message.data)

        async with aiohttp.ClientSession() as session, session.ws_connect(f"{self.server}/socket") as server:
            passing = asyncio.create_task(pass_back())
            async for message in client:
                async with self._turn:
                    if is_cut := self.cut and '"type":"move"' in message.data:
                        self.cut = False
                    self.steps.append([number, "sent", message.data])
                    await server.send_str(message.data)
                    await asyncio.sleep(0.3)
                if is_cut:
                    break
            async with self._turn:
                self.steps.append([number, "left", ""])
                passing.cancel()
                await server.close()
                await asyncio.sleep(0.3)
        return client

    @contextmanager
    def serving(self, who):
        server = Talk(start(who, "serve", "--port", "0"))
        self.server = server.expect(r"http://\S+")
        try:
            yield
        finally:
            server.process.terminate()
            server.finish()

    def meet(self, game, *arguments, host="ann"):
        ann = Talk(start(host, "play", game, "--text", "--server", self.address, "--name", "Zoë", *arguments))
        self.link = ann.expect(LINK)
        return ann, self.join("bob", self.link, "--name", "Bob")

    def join(self, who, link, *arguments):
        guest = Talk(start(who, "join", link, "--text", *arguments))
        guest.expect(LINK)
        return guest

    def write(self, name, *people):
        for person in people:
            assert person.finish() == (0, "")
        time.sleep(1.5)
        steps = [[number, what, json.loads(text or "null")] for number, what, text in self.steps]
        write_json(f"wire/{name}.json", steps)
        self.steps.clear()


def record_games(tap):
    for game, options in TWO_PLAYER_GAMES.items():
        seeds = (
            seed
            for seed in count()
            if game != "reversi" or "pass" in played(game, 99, None, seed, **options)[0].moves
        )
        players = tap.meet(game, *(f"-o{name}={value}" for name, value in options.items()))
        watcher = tap.join("cy", tap.link, "--watch")
        for player, moves in zip(players, played(game, 999, None, next(seeds), **options)[1], strict=True):
            player.type(*moves)
        tap.write(game, *players, watcher)

    ann, bob = tap.meet("reversi", "--clock", "60+5")
    ann.type("f5", "undo")
    bob.type("d6")
    bob.expect("asks to take back")
    bob.type("yes")
    ann.expect("returned to the start")
    ann.type("draw", "draw", "e6")
    bob.type("no", "draw")
    ann.expect("Bob offers a draw")
    ann.type("yes", "rematch")
    bob.expect("would like a rematch")
    bob.type("rematch", "c4")
    ann.expect("Dark: c4")
    ann.type("resign")
    tap.write("offers", ann, bob)

    ann, bob = tap.meet("four-in-a-row", "--seats", "friend,human")
    tap.cut = True
    bob.type("4", "quit")
    ann.type("3")
    bob.process.wait()
    bob = tap.join("bob", tap.link)
    bob.type("4")
    ann.type("resign")
    tap.write("reconnect", ann, bob)


def record_server_file(tap):
    """Tables are left as they stand, and played on after a restart."""
    tables = {  # the flags, what each types in turn before the restart, and after it
        "reversi": (("--clock", "60+5"), "0:f5 1:d6 0:undo", "1:yes 0:e6"),
        "rock-paper-scissors": ((), "0:rock 1:paper 1:scissors", "0:rock"),
        "checkers": ((), "0:11-15 1:resign", "0:rematch 1:yes 1:9-13"),
        "four-in-a-row": ((), "0:4 1:resign 0:rematch 1:yes 1:2", "0:3"),
    }
    links = {}
    with tap.serving("stored"):
        for game, (arguments, before, _after) in tables.items():
            play_and_leave(tap.meet(game, *arguments, host="zoe"), before)
            links[game] = tap.link
        lone = Talk(start("zoe", "play", "ataxx", "--text", "--server", tap.address, "--name", "Zoë"))
        links["ataxx"], tables["ataxx"] = lone.expect(LINK), ((), "", "0:b6")
        play_and_leave([lone], "")
    tap.steps.clear()
    shutil.copy(SCRATCH / "stored" / "server.sqlite", OUT)
    shutil.copytree(SCRATCH / "zoe" / "seats", OUT / "seats", ignore=shutil.ignore_patterns("*.lock"))
    with tap.serving("stored"):
        for game, link in links.items():
            play_and_leave([tap.join("zoe", link), tap.join("bob", link)], tables[game][2])
            tap.write(f"stored-{game}")


def play_and_leave(players, script):
    for step in script.split():
        seat, line = step.split(":")
        players[int(seat)].type(line)
        time.sleep(1)
    for player in players:
        player.process.kill()
        time.sleep(0.7)


if __name__ == "__main__":
    OUT.mkdir()
    record_programs()
    record_saves()
    with (tap := Tap()).serving("server"):
        record_games(tap)
    record_server_file(tap)
    record_home()
    shutil.rmtree(SCRATCH)
