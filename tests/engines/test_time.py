"""How an engine spends the time that a controller gives it, and listens while it thinks."""

import subprocess
import sys

import pytest

import parlour
from parlour.search import protocol
from parlour.search.compiled import engine as kernels
from parlour.search.protocol import protocols
from parties import wait_until
from searching import Controller

GAMES = {"gtp": "reversi", "nboard": "reversi", "uai": "ataxx", "hub": "checkers"}
BOARD = "BO[8 ---------------------------O*------*O--------------------------- *]"


def controller(name, level=8, seconds=None):
    game = parlour.catalogue()[GAMES[name]]
    return Controller(protocols(game)[name].server, game, level, seconds)


@pytest.fixture
def allowed(monkeypatch):
    """The seconds, depth and nodes that each search had as it began. It is then cut short."""
    seen, stream = [], protocol.stream

    def watched(view, limits, budget=None):
        if budget:
            budget.limit(limits.seconds)
            seen.append((budget.seconds_left, limits.level.depth, budget.most_nodes))
            budget.limit(0.01)
        return stream(view, limits, budget) if budget else stream(view, limits)

    monkeypatch.setattr(protocol, "stream", watched)
    return seen


@pytest.mark.parametrize(
    ("name", "lines", "seconds"),
    [
        ("uai", ["isready", "go"], 1),
        ("uai", ["isready", "go movetime 20000"], 20),
        ("uai", ["isready", "go btime 600000 wtime 1 binc 5000 winc 0"], 25),
        ("uai", ["isready", "position startpos moves b6", "go btime 1 wtime 600000 movestogo 10"], 60),
        ("uai", ["isready", "go btime 50000 binc 100000"], 40),
        ("hub", ["init", "level move-time=20.5", "go think"], 20.5),
        ("hub", ["init", "level moves=10 time=600", "go think"], 60),
        ("hub", ["init", "level time=595 inc=5", "go think"], 25),
        ("gtp", ["time_settings 620 0 0", "genmove b"], 20),
        ("gtp", ["time_settings 9 0 0", "time_left b 619.25 0", "genmove b"], 20),
        ("gtp", ["time_settings 0 100 5", "genmove b"], 20),
        ("gtp", ["time_left black 50.5 1", "genmove b"], 40.4),
        ("nboard", ["ping 1", f"set game (;GM[Othello]TI[10:20]{BOARD};)", "go"], 20),
        ("nboard", ["ping 1", f"set game (;TI[20:00//2:00]{BOARD}B[F5//600]W[F6//1];)", "go"], 20),
    ],
)
@pytest.mark.parametrize("cap", [None, 3])
def test_it_takes_the_time_that_is_given_up_to_its_cap(allowed, name, lines, seconds, cap):
    controller(name, seconds=cap).say(*lines)
    expected = cap or seconds
    assert expected - 0.5 < allowed[0][0] <= expected


@pytest.mark.parametrize("line", ["go movetime 100", "go btime 100 binc 1000", "go btime 0", "go btime -40"])
def test_a_short_clock_keeps_a_margin_and_still_gets_a_move(allowed, line):
    engine = controller("uai")
    assert engine.say("isready", line)[-1].removeprefix("bestmove ") in engine.match.legal_moves()
    assert allowed[0][0] <= 0.05


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("uai", ["go infinite"]),
        ("uai", ["go ponder btime 100 wtime 100"]),
        ("hub", ["level infinite", "go analyze"]),
        ("hub", ["level move-time=0.1", "go ponder"]),
    ],
)
def test_analysis_and_pondering_have_no_limit(allowed, name, lines):
    engine = controller(name)
    engine.tell(*lines)
    wait_until(lambda: allowed)
    engine.say("stop")
    assert allowed[0][0] == float("inf")


@pytest.mark.parametrize(
    ("name", "lines", "ping", "pong", "end", "last"),
    [
        ("uai", ["go infinite"], "isready", "readyok", "stop", "bestmove"),
        ("uai", ["go ponder movetime 100"], "isready", "readyok", "ponderhit", "bestmove"),
        ("uai", ["go ponder"], "isready", "readyok", "ponderhit", "bestmove"),
        ("hub", ["level infinite", "go analyze"], "ping", "pong", "stop", "done"),
        ("hub", ["level move-time=3600", "go think"], "ping", "pong", "stop", "done"),
        ("hub", ["level move-time=0.1", "go ponder"], "ping", "pong", "ponder-hit", "done"),
    ],
)
def test_it_streams_lines_and_answers_a_ping_without_stopping(name, lines, ping, pong, end, last):
    engine = controller(name)
    engine.tell(*lines)
    wait_until(lambda: len(engine.heard) > 2)
    engine.tell(ping)
    wait_until(lambda: engine.heard[-1] != pong)
    assert {line.split()[0] for line in engine.heard} == {"info", pong}
    assert engine.say(end)[-1].startswith(last)


def test_hubs_limits_hold_for_one_search(allowed):
    engine = controller("hub")
    engine.say("init", "level depth=2", "level nodes=500", "go think", "level move-time=9", "go think")
    engine.say("level depth=3", "pos start", "level nodes=700", "go think", "go think")
    assert [each[1:] for each in allowed] == [(2, 500), (120, None), (120, 700), (120, None)]


@pytest.mark.parametrize(
    ("name", "lines"), [("hub", ["level nodes=30000", "go think"]), ("uai", ["go nodes 30000"])]
)
def test_nodes_are_a_limit(name, lines):
    report = controller(name).say(*lines)[-2].replace("=", " ").split()
    assert 29_000 < int(report[report.index("nodes") + 1]) < 30_100


def test_an_nboard_ping_stops_the_search_before_its_pong():
    engine = controller("nboard")
    engine.tell("set depth 60", "hint 2")
    wait_until(lambda: len(engine.heard) > 4)
    assert engine.say("ping 2")[-2:] == ["status", "pong 2"]


def test_nboard_analyses_each_position_for_its_mover():
    engine, moves = controller("nboard"), ["E6", "F4", "E3", "F6", "G5", "D6", "E7", "F5", "C5"]
    heard = engine.say("set depth 3", *(f"move {move}" for move in moves), "analyze")
    assert [line.split()[:2] for line in heard] == [["analysis", str(made)] for made in range(9, -1, -1)]
    assert heard[:2] == ["analysis 9 -64.00", "analysis 8 64.00"]


@pytest.mark.parametrize(
    ("name", "line"), [("uai", "isready"), ("hub", "init"), ("nboard", "ping 1"), ("gtp", "name")]
)
def test_the_kernel_is_loaded_before_the_engine_says_that_it_is_ready(monkeypatch, name, line):
    monkeypatch.setattr(kernels, "_loaded", {})
    engine = controller(name)
    next(engine.server.hear(line))
    assert engine.match.game._kernel in kernels._loaded


def test_numpy_is_imported_before_standard_input_is_read():
    code = """
import sys, parlour.cli.engine as command
command._input_lines = lambda: print("numpy" in sys.modules) or iter(())
command.engine("ataxx")
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "True\n"
