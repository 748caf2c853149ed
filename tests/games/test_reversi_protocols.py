"""GTP and NBoard, each end against the protocol's text and then against the other end."""

from collections import deque

import pytest

import parlour
from parlour.engines.tournament import random_openings, tournament
from parlour.search.protocol import protocols
from playing import after
from searching import Controller

REVERSI = parlour.catalogue()["reversi"]
START = "BO[8 ---------------------------O*------*O--------------------------- *]"
#: After these Dark must pass, and Light can play e3 or f6.
TO_A_PASS = ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1"]


def controller(protocol, level=3, seconds=None):
    return Controller(protocols(REVERSI)[protocol].server, REVERSI, level, seconds)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("protocol_version", "= 2"),
        ("7\tNAME  # who?", "=7 Parlour"),
        ("known_command undo", "= true"),
        ("known_command dance", "= false"),
        ("dance", "? unknown command"),
        ("12", "?12 unknown command"),
        ("set_game Othello", "="),
        ("set_game Go", "? unsupported game"),
        ("boardsize 3", "? unacceptable size"),
        ("boardsize eight", "? syntax error"),
        ("play B F5", "="),
        ("play black", "? syntax error"),
        ("play green f5", "? syntax error"),
        ("play black a1", "? illegal move"),
        ("play black pass", "? illegal move"),
        ("play white f4", "? illegal move"),
        ("genmove white", "? it is the other colour's turn"),
        ("undo", "? cannot undo"),
        ("final_score", "? cannot score"),
        ("time_settings 300 0 0", "="),
        ("time_left black 0 0", "="),
    ],
)
def test_gtp_answers(line, answer):
    assert controller("gtp").say(line) == [answer]


@pytest.mark.parametrize("said", [[], ["play black pass"], ["genmove black"]])
def test_a_gtp_pass_may_be_said_or_not(said):
    engine = controller("gtp")
    engine.say(*(f"play {'bw'[ply % 2]} {move}" for ply, move in enumerate(TO_A_PASS)), *said)
    assert engine.say("play white a8", "play white e3") == ["? illegal move", "="]
    assert engine.match.moves == [*TO_A_PASS, "pass", "e3"]
    engine.say(*["undo"] * (len(said) + 2))
    assert engine.match.moves == TO_A_PASS[:-1]


def test_gtp_scores_a_finished_game():
    engine, moves = controller("gtp"), ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"]
    engine.say(*(f"play {'bw'[ply % 2]} {move}" for ply, move in enumerate(moves)))
    assert engine.say("final_score", "genmove white", "genmove black") == ["= B+64", "= pass", "= pass"]
    assert " 5 . . X X X X X ." in engine.say("showboard")[0].splitlines()


def test_an_nboard_session():
    engine, game = controller("nboard"), f"(;GM[Othello]PB[./x]RE[?]TY[8]{START}B[F5//0.1]W[f6/-1.5/2];)"
    lines = (
        "nboard 2",
        "set depth 4",
        "set contempt 0",
        "dance",
        f"set game {game}",
        "move E6/0.00/1",
        "ping 9",
    )
    assert engine.say(*lines, "learn") == ["set myname Parlour", "pong 9", "learned"]
    move = engine.say("go")[-1].removeprefix("=== ").partition("/")[0]
    assert engine.match.moves == ["f5", "f6", "e6"]
    assert move.lower() in engine.match.legal_moves()


def test_nboard_hints_are_in_discs_and_best_first():
    engine = controller("nboard", 8)
    engine.say(f"set game (;BO[8 -O**O{'-' * 59} *];)")
    assert engine.say("hint 1")[-2].split()[2:] == ["64.00", "0", "100%"]
    engine.say(f"set game (;{START}B[F5];)")
    values = [float(line.split()[2]) for line in engine.say("set depth 4", "hint 2")[-3:-1]]
    assert 10 > values[0] >= values[1] > -10


@pytest.mark.parametrize(
    "line", ["set game (;GM[Othello];)", f"set game (;{START}B[A1];)", "move A1", "move PA"]
)
def test_a_wrong_nboard_line_leaves_the_game_alone(line):
    engine = controller("nboard")
    engine.say("move F5")
    with pytest.raises(parlour.ParlourError):
        engine.say(line)
    assert engine.match.moves == ["f5"]


class Loop:
    """A line to an engine in this process, which is also the player at its other end."""

    def __init__(self, protocol, game):
        self.sent, self._answers, self._engine = [], deque(), controller(protocol, 2)
        self._client = protocols(game)[protocol].client(self, 4)

    def send(self, text):
        self.sent += text.splitlines()
        self._answers += self._engine.say(*text.splitlines())

    def receive(self):
        return self._answers.popleft()

    def choose(self, match, seat=None):
        return self._client.ask(match)


@pytest.mark.parametrize(
    ("protocol", "options"), [("gtp", {}), ("nboard", {}), ("nboard", {"layout": "random"})]
)
def test_the_two_ends_play_whole_games(protocol, options):
    game = REVERSI.with_options(width=6, height=6, **options)
    *_earlier, score = tournament(
        Loop(protocol, game), parlour.Computer(1, seed=1), random_openings(game, 2, 1), 6
    )
    assert score.games == 6


def test_a_pass_is_never_sent_in_gtp_and_always_in_nboard():
    match, gtp, nboard = after("reversi", [*TO_A_PASS, "pass"]), Loop("gtp", REVERSI), Loop("nboard", REVERSI)
    assert {gtp.choose(match), nboard.choose(match)} <= {"e3", "f6"}
    assert gtp.sent[-2:] == ["play white c1", "genmove white"]
    assert nboard.sent[-2].endswith("W[C1]B[PA];)")


@pytest.mark.parametrize("protocol", ["gtp", "nboard"])
@pytest.mark.parametrize("options", [{"reverse": True}, {"width": 6}])
def test_rules_that_a_protocol_cannot_say_are_refused(protocol, options):
    with pytest.raises(parlour.OptionError, match="usual rules"):
        Loop(protocol, REVERSI).choose(parlour.new("reversi", **options))
