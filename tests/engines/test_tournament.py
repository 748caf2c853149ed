"""Series of games, and other programs as players."""

import shlex
import sys
from contextlib import closing
from itertools import islice

import psutil
import pytest

import parlour
from parlour.engines.external import ExternalEngine
from parlour.engines.tournament import Tally, listed_openings, random_openings, tournament
from parlour.search.protocol import EngineError
from playing import after

REVERSI = parlour.catalogue()["reversi"]

#: A GTP engine that agrees to everything, and does its argument when it is asked for a move.
MOCK = """
import os, subprocess, sys, time
for line in sys.stdin:
    if line.startswith("genmove"):
        exec(sys.argv[1])
    else:
        print("= 2\\n" if line.startswith("protocol_version") else "=\\n", flush=True)
"""


def mock(on_genmove):
    return shlex.join([sys.executable, "-u", "-c", MOCK, on_genmove])


class Recorder:
    def __init__(self):
        self.asked = []

    def choose(self, match, seat=None):
        self.asked.append((tuple(match.moves), seat))
        return match.legal_moves(seat)[0]


def test_each_opening_is_played_from_both_sides():
    first, game = Recorder(), parlour.catalogue()["four-in-a-row"]
    scores = list(tournament(first, Recorder(), listed_openings(game, "44\n# a remark\n\n 7, 7 \n", 3), 5))
    starts = [(moves[:2], seat) for moves, seat in first.asked if len(moves) < 4]
    assert starts == [(("4", "4"), 0), (("4", "4"), 1), (("7", "7"), 0), (("7", "7"), 1), (("4", "4"), 0)]
    assert (scores[3], scores[4].games) == (Tally(2, 0, 2), 5)


@pytest.mark.parametrize(
    ("score", "share", "interval"),
    [
        (Tally(100, 0, 0), 1, (0.963, 1)),
        (Tally(40, 20, 40), 0.5, (0.404, 0.596)),
        (Tally(0, 0, 10), 0, (0, 0.278)),
    ],
)
def test_the_score_and_its_interval(score, share, interval):
    assert (score.share, score.interval) == (share, pytest.approx(interval, abs=0.001))


def test_random_openings_recur_only_when_all_have_been_played():
    positions = [match.position for match in islice(random_openings(REVERSI, 1, 5), 8)]
    assert len(set(positions[:4])) == len(set(positions[4:])) == 4


def test_an_opening_may_be_moves_run_together_or_a_position():
    position = after("reversi", ["f5", "d6", "c4"]).position
    openings = listed_openings(REVERSI, f"F5d6C4\r\nf5 d6 c4\r\n{position}\r\n", 3)
    assert [match.position for match in islice(openings, 3)] == [position] * 3


@pytest.mark.parametrize(("text", "cause"), [("f5d6\nf5a1", "Line 2: 'a1'"), ("\n", "no openings")])
def test_wrong_openings_are_refused(text, cause):
    with pytest.raises(parlour.FileError, match=cause):
        listed_openings(REVERSI, text, 2)


@pytest.mark.parametrize(
    ("on_genmove", "cause"),
    [
        ("time.sleep(600)", "has not answered for 2 s"),
        ("while True: print('thinking')", "has not answered for 2 s"),
        ("sys.exit(3)", "has stopped"),
        ("print('= A1\\n')", "played 'a1': a1 would not flip"),
        ("print('= pass\\n')", "played 'pass'"),
        ("print('? no idea\\n')", "refused 'genmove black': 'no idea'"),
    ],
)
def test_a_faulty_engine_is_reported(on_genmove, cause):
    patience = 2 if "answered" in cause else 60
    engine = ExternalEngine(REVERSI, "gtp:" + mock(on_genmove), 1, patience)
    with closing(engine), pytest.raises(EngineError, match=f"{cause}.*game 1"):
        list(tournament(engine, Recorder(), random_openings(REVERSI, 0, 1), 2))


@pytest.mark.parametrize("command", ["no-such-engine", "", "'unclosed"])
def test_an_engine_that_cannot_start_is_reported(command):
    with pytest.raises(EngineError, match="cannot be started"):
        ExternalEngine(REVERSI, command, 1, 1)


def test_closing_ends_an_engine_that_will_not_quit_and_what_it_started():
    sleeper = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'])"
    engine = ExternalEngine(REVERSI, mock(f"{sleeper}; print('= F5\\n'); time.sleep(600)"), 1, 60)
    with closing(engine):
        assert engine.choose(parlour.new("reversi")) == "f5"
        parent = psutil.Process(engine._program._process.pid)
        (child,) = parent.children()
    _gone, left = psutil.wait_procs([parent, child], timeout=2)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in left)
