import pytest

import parlour
from core.toys import Fill, Nim
from parlour import OptionError, PositionError, UnknownGameError
from parlour.core.options import Paint, Text


def test_defaults_may_follow_earlier_options():
    assert Nim().options == {"heap": 7, "spare": 8, "misere": False, "counters": "coins"}
    assert Nim(heap=9).spare == 10


def test_options_are_read_as_people_type_them():
    assert Nim(heap=" 09 ", misere="Yes", counters="BEANS ") == Nim(heap=9, misere=True, counters="beans")


def test_options_overrule_a_preset():
    game = parlour.new(Nim(), " Long", heap=3).game
    assert (game.heap, game.counters) == (3, "beans")


def test_a_game_object_keeps_its_options():
    assert parlour.new(Nim(heap=9), misere=True).game == Nim(heap=9, misere=True)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"heap": 23}, "heap must be from 1 to 21 in steps of 2, not 23"),
        ({"heap": 8}, "heap must be from 1 to 21 in steps of 2, not 8"),
        ({"spare": 1.5}, "spare must be from 0 to 99, not 1.5"),
        ({"spare": True}, "spare must be from 0 to 99, not True"),
        ({"spare": 10**5000}, "spare must be from 0 to 99, not …"),
        ({"misere": "perhaps"}, "misere must be true or false, not 'perhaps'"),
        ({"counters": "a\nb"}, r"counters must be one of coins, beans, not 'a\nb'"),
        ({"size": 3}, "Nim has no option 'size'; its options are: heap, spare, misere, counters"),
        ({"preset": "short"}, "Nim has no preset 'short'; its presets are: long"),
        ({"seed": "x"}, f"seed must be from {-(2**63)} to {2**63 - 1}, not 'x'"),
    ],
    ids=lambda value: "" if isinstance(value, dict) else value[:12],
)
def test_a_wrong_option_is_refused_with_its_limits(given, message):
    with pytest.raises(OptionError) as caught:
        parlour.new(Nim(), **given)
    assert str(caught.value) == message


def test_text_and_colours():
    name, paint = Text("Name", "", 8).named("name"), Paint("Paint", "").named("paint")
    assert (name.read(" <b>é</b> "), paint.read("#A0B1C2"), paint.read("")) == ("<b>é</b>", "#a0b1c2", "")
    for option, wrong in (name, "a\nb"), (name, "x" * 9), (name, 5), (paint, "red"), (paint, "#abc"):
        with pytest.raises(OptionError):
            option.read(wrong)


def test_a_position_brings_its_own_size():
    match = parlour.new(Fill(), position=" X./../.. \n")
    assert (match.game.width, match.game.height, match.position, match.to_move) == (2, 3, "x./../..", (1,))


@pytest.mark.parametrize(
    ("position", "cause"),
    [("../.", "2 rows of 2 cells"), ("../.z", "has 'z'"), ("./" * 10 + ".", "from 1 to 9"), (5, "is text")],
)
def test_a_wrong_position_is_refused(position, cause):
    with pytest.raises(PositionError, match=cause):
        parlour.new(Fill(), position=position)


def test_a_game_is_found_however_it_is_spelt():
    assert parlour.new("Four in a_Row").game.id == "four-in-a-row"
    with pytest.raises(UnknownGameError, match="no game called 'chess'; the games are: reversi, "):
        parlour.new("chess")
