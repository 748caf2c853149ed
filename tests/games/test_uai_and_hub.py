"""UAI and Hub, each end against the protocol's text and then against the other end."""

import shlex
import sys
from collections import deque

import pytest

import parlour
from parlour.engines.tournament import random_openings, tournament
from parlour.search.protocol import EngineError, protocols
from parties import wait_until
from playing import after
from searching import Controller

ATAXX, CHECKERS = (parlour.catalogue()[name] for name in ("ataxx", "checkers"))
INTERNATIONAL = CHECKERS.with_options("international")
START = "W" + "b" * 20 + "e" * 10 + "w" * 20


def controller(game, level=2, seconds=None):
    (protocol,) = protocols(game).values()
    return Controller(protocol.server, game, level, seconds)


def hub_position(turn, **pieces):
    letters = {square: letter for letter, squares in pieces.items() for square in squares}
    return turn + "".join(letters.get(square, "e") for square in range(1, 51))


def test_a_uai_session():
    engine = controller(ATAXX)
    assert engine.say("uai", "setoption name Hash value 1", "dance", "isready")[-2:] == ["uaiok", "readyok"]
    *_earlier, report, answer = engine.say(
        "uainewgame", "position startpos moves b6 a1c3", "go btime 900 wtime -5"
    )
    assert engine.match.position == "x5o/1x5/7/7/2o4/7/6x x 1 2"
    assert report.startswith("info depth 2 score cp ")
    assert answer.removeprefix("bestmove ") in engine.match.legal_moves()


@pytest.mark.parametrize(
    "position", ["7/7/7/7/ooooooo/ooooooo/xxxxxxx x 0 1", "x6/7/7/7/7/7/7 o 0 1", "xoo1/ooo1/ooo1/4 x"]
)
def test_uai_writes_a_pass_and_no_move_as_zeros(position):
    engine = controller(ATAXX)
    assert engine.say(f"position fen {position}", "go movetime 50") == ["bestmove 0000"]
    engine.say("position startpos")
    assert engine.match.position == "x5o/7/7/7/7/7/o5x x 0 1"


def test_an_endless_uai_search_answers_only_when_stopped():
    engine = controller(ATAXX)
    engine.tell("go infinite")
    wait_until(lambda: engine.heard and engine.heard[-1].startswith("info depth 2 "))
    assert engine.say("stop")[-1].startswith("bestmove ")
    assert engine.say("stop") == []


@pytest.mark.parametrize("limit", ["depth 1", "depth 0 movetime soon", "depth 1 movetime nan btime inf"])
def test_uai_takes_the_limits_that_make_sense(limit):
    assert controller(ATAXX).say(f"go {limit}")[-2].startswith("info depth 1 ")


@pytest.mark.parametrize("line", ["position", "position fen 7/7 x", "position startpos moves b6 b6"])
def test_a_wrong_uai_position_leaves_the_game_alone(line):
    engine = controller(ATAXX)
    engine.say("position startpos moves a6")
    with pytest.raises(parlour.ParlourError):
        engine.say(line)
    assert engine.match.moves == ["a6"]


def test_a_hub_session_gets_the_variant_from_the_board():
    engine = controller(CHECKERS)
    lines = "hub", "set-param name=book value=false", "init", "new-game", "dance x=1", "ping"
    assert engine.say(*lines)[1:] == ["wait", "ready", "pong"]
    answers = engine.say(f'pos pos={START} moves="32-28 19-23"', "level moves=9 time=29.5", "go think")
    assert (answers, engine.match.game) == (["done move=28x19x23"], INTERNATIONAL)
    assert engine.say("level depth=1", "go analyze")[0].startswith("info depth=1 score=")


@pytest.mark.parametrize("capture", ["32x14x28x19", "32x14x19x28", "32x14"])
def test_a_hub_capture_lists_the_pieces_taken_in_any_order(capture):
    engine, position = controller(INTERNATIONAL), hub_position("W", w=[32], b=[28, 19, 1])
    assert engine.say(f"pos pos={position}", "go think") == ["done move=32x14x19x28"]
    assert engine.say(f"pos pos = {position} moves={capture}") == []
    assert engine.match.moves == ["32x23x14"]


def test_hub_plays_on_where_the_controller_ignores_a_draw():
    engine, moves = controller(INTERNATIONAL), "50-45 1-6 45-50 6-1 " * 2
    position = hub_position("W", W=[50], w=[36, 46], B=[1], b=[5, 15])
    assert engine.say(f'pos pos={position} moves="{moves * 2}"', "go think")[-1].startswith("done move=")


@pytest.mark.parametrize(
    "line", ["pos", "pos pos=Wee", f"pos pos={START.replace('e', ',')}", f'pos pos={START} moves="32x21x27']
)
def test_a_wrong_hub_position_is_reported_and_leaves_the_game_alone(line):
    engine = controller(INTERNATIONAL)
    engine.say(f"pos pos={START} moves=32-28")
    (answer,) = engine.say(line)
    assert (answer[:15], answer.count('"'), engine.match.moves) == ('error message="', 2, ["32-28"])


class Loop:
    """A line to an engine in this process, which is also the player at its other end."""

    def __init__(self, game):
        self.sent, self._answers, self.engine = [], deque(), controller(game, 1)
        (protocol,) = protocols(game).values()
        self._client = protocol.client(self, 4, 2.5)

    def send(self, text):
        self.sent += text.splitlines()
        self._answers += self.engine.say(*text.splitlines())

    def receive(self):
        return self._answers.popleft()

    def choose(self, match, seat=None):
        return self._client.ask(match)


@pytest.mark.parametrize(
    "game",
    [ATAXX.with_options("small", gaps="centre"), CHECKERS, INTERNATIONAL, CHECKERS.with_options("small")],
)
def test_the_two_ends_play_whole_games(game):
    loop = Loop(game)
    *_earlier, score = tournament(loop, parlour.Computer(1, seed=1), random_openings(game, 2, 1), 4)
    assert score.games == loop.sent.count("uainewgame") + loop.sent.count("new-game") == 4
    assert {"go movetime 2500", "level move-time=2.5"} & set(loop.sent)


def test_hub_is_told_only_the_moves_that_can_recur():
    moves = ["36-31", "1-6", "50-45", "6-1"]
    match = after("checkers", moves, variant="international", position="W:WK50,36,46:BK1,5,15")
    loop = Loop(INTERNATIONAL)
    loop.choose(match)
    assert loop.sent[-3].endswith(' moves="1-6 50-45 6-1"')
    assert loop.engine.match.state == match.state


def test_a_hub_engine_that_complains_is_reported():
    with pytest.raises(EngineError, match=r"it complained: .A position is W or B"):
        Loop(CHECKERS).choose(parlour.new("checkers", "small"))


@pytest.mark.parametrize("game", ["ataxx", "checkers"])
def test_match_plays_the_engine_command(shell, game):
    command = shlex.join([sys.executable, "-m", "parlour", "engine", game, "--level", "3", "--seed", "1"])
    score = shell.json("match", game, command, "1", "--games", "2", "--seed", "1")
    assert (score["games"], score["losses"]) == (2, 0)
