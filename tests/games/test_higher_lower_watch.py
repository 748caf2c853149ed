import shutil
from itertools import pairwise

import pytest
from PySide6.QtSvg import QSvgRenderer

import parlour
from parlour.core.help import Diagram
from parlour.core.intents import Intent
from parlour.core.scene import Showing
from parlour.games.higher_lower import HigherLower, artwork, layout
from parlour.games.higher_lower.screens import Page

RANKS = "23456789TJQKA"
WATCH = HigherLower().scene

# How a person reads the segments: a is the top, b to f run clockwise, g is the bar, h and i the stem.
FIGURES = dict(
    zip(
        ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"],
        "0123456789",
        strict=True,
    )
)
SIGNS = {"": " ", "g": "-", "dg": "=", "adg": "≡", "bcefg": "H", "e": "i", "def": "L", "cdeg": "o"}
LETTERS = SIGNS | {"acdef": "G", "abcefg": "A", "adhi": "I", "abcdef": "O", "bcdefi": "W"}
LETTERS |= {"acdfg": "S", "adef": "C"}


def lit(frame, cell):
    return "".join(sorted(s.art[-1] for s in frame.sprites if s.box == cell and s.opacity == 1))


def is_lit(frame, art):
    [sprite] = (sprite for sprite in frame.sprites if sprite.art == art)
    return sprite.opacity == 1


def status(frame):
    return "".join(LETTERS[lit(frame, cell)] for cell in layout.STATUS_CELLS)


def read(frame):
    counter, digits = (
        "".join((FIGURES | SIGNS)[lit(frame, cell)] for cell in cells)
        for cells in (layout.COUNTER_CELLS, layout.DIGIT_CELLS)
    )
    return status(frame), counter, digits[:2] + ":" * is_lit(frame, "colon") + digits[2:]


class Wrist:
    """A player who has only the watch's buttons."""

    def __init__(self, position=None, preferences=None, **options):
        self.match = parlour.new("higher-lower", position=position, seed=1, **options)
        self.page, self.preferences, self.best, self.hint = WATCH.opening, preferences or {}, None, None

    @property
    def showing(self):
        return Showing(self.match.view(0), self.page, ("Ada",), (0,), self.preferences, self.best, self.hint)

    @property
    def frame(self):
        return WATCH.still(self.showing)

    @property
    def words(self):
        return [label.text for label in self.frame.labels]

    def press(self, *intents):
        for intent in intents:
            [hotspot] = (hotspot for hotspot in self.frame.hotspots if intent in hotspot.intents)
            press = WATCH.press(self.showing, hotspot.name)
            self.page = press.state
            if press.move:
                self.match.play(press.move)
            if press.request == "again":
                self.match = parlour.new(self.match.game, seed=2)
        return self

    def guess_right(self, cards):
        for earlier, later in pairwise(cards):
            self.press(Intent.UP if RANKS.index(later) > RANKS.index(earlier) else Intent.DOWN)
        return self


def through(cards, **options):
    return Wrist(f"|{cards}", **options).press(Intent.SELECT).guess_right(cards)


def test_a_stacked_deck_goes_through_all_forty_screens_to_the_win():
    cards = RANKS * 16
    shown = cards.translate(str.maketrans(RANKS, "0123456789-=≡"))
    wrist = Wrist(f"|{cards}")
    assert read(wrist.frame) == ("GA", "  ", "Hi-Lo ")
    assert read(wrist.press(Intent.UP).frame) == ("GA", "00", "     0")
    for guess in range(1, 200):
        wrist.guess_right(cards[guess - 1 : guess + 1])
        digits = shown[guess - guess % 5 : guess + 1][::-1].rjust(6)
        assert read(wrist.frame) == ("LO" if cards[guess] == "2" else "HI", f"{guess // 5:02}", digits)
    wrist.guess_right(cards[199:201])
    assert status(wrist.frame) == "WI"
    assert not is_lit(wrist.frame, "lap")
    dance = [frame for frame in WATCH.lead_in(wrist.showing) if status(frame) == "WI"]
    assert len({tuple(lit(frame, cell) for cell in layout.DIGIT_CELLS) for frame in dance}) > 6
    assert read(wrist.press(Intent.DOWN).frame) == ("SC", "  ", "40: 200")


def test_a_game_ends_on_thirteen_screens_and_63_points():
    cards = RANKS * 4 + "22334" + RANKS[3:12]  # 65 guesses, of which two meet an equal card
    wrist = Wrist(f"|{cards}7").press(Intent.SELECT).guess_right(cards).press(Intent.UP)
    assert read(wrist.frame) == ("GO", "13", "    5=")
    assert read(wrist.press(Intent.UP).frame) == ("SC", "  ", "13: 063")
    assert read(wrist.press(Intent.UP).frame) == ("GA", "  ", "Hi-Lo ")
    assert (wrist.match.outcome, wrist.match.moves) == (None, [])


def test_lap_lights_when_the_endless_counter_wraps():
    cards = (RANKS * 16)[:205] + "K"
    wrist = Wrist(f"|{cards}Q", preset="endless").press(Intent.SELECT).guess_right(cards[:200])
    assert (read(wrist.frame)[1], is_lit(wrist.frame, "lap")) == ("39", False)
    wrist.guess_right(cards[199:201])
    assert (read(wrist.frame)[1], is_lit(wrist.frame, "lap")) == ("00", True)
    wrist.guess_right(cards[200:]).press(Intent.UP, Intent.SELECT)
    assert (read(wrist.frame)[2], is_lit(wrist.frame, "lap")) == ("41: 205", True)


def test_the_sixth_card_is_seen_before_the_next_screen_opens():
    wrist = through("234566")
    longest = max(WATCH.lead_in(wrist.showing), key=lambda frame: frame.seconds)
    assert (read(longest), longest.seconds >= 1) == (("==", "01", "443210"), True)
    assert read(wrist.frame) == ("==", "01", "     4")


def test_a_wrong_fifth_guess_stays_on_its_screen():
    wrist = Wrist("|345672").press(Intent.SELECT, *[Intent.UP] * 5)
    assert read(wrist.frame) == ("GO", "00", "054321")


@pytest.mark.parametrize(
    ("display", "symbols"), [("standard", "0123456789-=≡"), ("alternative", "234567890-=≡H")]
)
def test_both_displays_from_the_left(display, symbols):
    preferences = {"display": display, "direction": "left-to-right"}
    for rank, symbol in zip(RANKS, symbols, strict=True):
        assert read(through("2" + rank, preferences=preferences).frame)[2] == f"{symbols[0]}{symbol}    "


def test_unlit_segments_are_faint():
    frame = through("3").frame
    faint = [
        sprite for sprite in frame.sprites if sprite.box in layout.DIGIT_CELLS and 0 < sprite.opacity < 0.2
    ]
    assert len(faint) == 6 * 7 - 2


def test_buttons_say_what_they_do_and_enter_never_guesses():
    def buttons():
        assert {hotspot.label for hotspot in wrist.frame.hotspots} - set(wrist.words) == {"Leave"}
        return [(hotspot.label, Intent.SELECT in hotspot.intents) for hotspot in wrist.frame.hotspots]

    wrist = Wrist("|2A3")
    assert buttons() == [("Start", True), ("Start", False), ("Leave", False)]
    wrist.press(Intent.SELECT, Intent.UP)
    assert [label for label, _enter in buttons()] == ["Higher", "Lower", "Leave"]
    for hotspot in wrist.frame.hotspots:
        if Intent.SELECT in hotspot.intents:
            assert WATCH.press(wrist.showing, hotspot.name).move is None
    assert WATCH.press(wrist.showing, "mode").request == "leave"
    wrist.page = WATCH.opening
    assert buttons()[0] == ("Resume", True)
    assert read(wrist.press(Intent.SELECT).frame) == ("HI", "00", "    ≡0")


def test_a_finished_game_that_is_reopened_leads_to_a_new_one():
    wrist = Wrist("7K2|!").press(Intent.SELECT)
    assert (status(wrist.frame), wrist.match.to_move) == ("GA", (0,))


def test_undo_from_the_score_returns_to_the_cards():
    wrist = Wrist("|32").press(Intent.UP, Intent.UP, Intent.UP)
    wrist.match.undo()
    wrist.page = WATCH.after_jump(wrist.showing)
    assert read(wrist.frame) == ("GA", "00", "     1")


def test_giving_up_is_game_over_and_turns_no_card():
    wrist = through("23")
    wrist.match.resign(0)
    assert (status(wrist.frame), list(WATCH.lead_in(wrist.showing))) == ("GO", [])


@pytest.mark.parametrize(("cards", "cue"), [("59", "right"), ("55", "tie"), ("52", "wrong")])
def test_each_result_has_its_sound(cards, cue):
    wrist = Wrist(f"|{cards}").press(Intent.UP, Intent.UP)
    assert [frame.cue for frame in WATCH.lead_in(wrist.showing) if frame.cue] == [cue]


def test_the_high_score_and_the_hint_are_shown():
    wrist = through("23")
    wrist.best, wrist.hint = 77, "lower"
    assert "77" in wrist.words
    [hinted] = (sprite.box for sprite in wrist.frame.sprites if sprite.art == "tag-hinted")
    assert hinted.x > layout.BUTTONS["alarm"].x


def test_the_title_hides_the_first_card_and_no_frame_shows_one_to_come():
    assert Wrist("|2").frame == Wrist("|A").frame
    one, other = (Wrist(f"|29{rest}").press(Intent.UP, Intent.UP) for rest in ("AK", "34"))
    for draw in (WATCH.still, WATCH.lead_in, WATCH.text):
        assert draw(one.showing) == draw(other.showing)


def test_a_deck_has_52_different_cards():
    cards = RANKS * 4
    names = {artwork.card_name(cards[: count + 1]) for count in range(52)}
    assert len({WATCH.art()[name] for name in names}) == 52


def test_text_draws_the_segments_and_names_the_card():
    assert WATCH.text(through("4TA").showing).splitlines() == [
        "+---------------------------+",
        "| HI                     00 |",
        "|                _   _   _  |",
        "|                _  |_|  _| |",
        "|                _  |_| |_  |",
        "+---------------------------+",
        "                 A   T   4",
        "Yes! The ace is higher",
        "Higher or lower than the ace?",
    ]


def test_text_ends_with_the_last_cards_and_then_the_score():
    text = WATCH.text(Wrist("|294").press(Intent.UP, Intent.UP, Intent.UP).showing)
    assert text.index("| GO") < text.index("The 4 is lower") < text.index("| SC")
    assert text.splitlines()[-5:] == [
        "|  _   _         _   _      |",
        "| | | | | .     | | | |   | |",
        "| |_| |_| .     |_| |_|   | |",
        "+---------------------------+",
        "0 screens and 1 point",
    ]


def test_nothing_near_higher_leaves_the_game():
    higher, _lower, leave = (hotspot.box for hotspot in Wrist("7|K").press(Intent.SELECT).frame.hotspots)
    assert leave.y - (higher.y + higher.height) >= 40
    assert leave.width * leave.height < higher.width * higher.height / 5


def test_every_screen_can_stand_upright():
    wrist = through("2JQKA3", screens=1)
    frames = [
        *WATCH.lead_in(wrist.showing),
        wrist.frame,
        *(wrist.press(Intent.SELECT).frame for _page in Page),
    ]
    for frame in frames:
        upright = WATCH.upright(frame)
        assert {sprite.art for sprite in upright.sprites} <= WATCH.art().keys()
        assert [label.text for label in upright.labels] == [label.text for label in frame.labels]
        for x, y, width, height in (part.box for part in (*upright.labels, *upright.hotspots)):
            assert 0 <= x <= WATCH.tall.width - width
            assert 0 <= y <= WATCH.tall.height - height


def test_qt_can_draw_every_sprite_of_every_screen(qapp):
    art, wrist = WATCH.art(), through("2JQKA3", screens=1)
    assert all(
        QSvgRenderer(drawing.encode()).isValid() and "<text" not in drawing for drawing in art.values()
    )
    frames = [WATCH.poster(), *WATCH.lead_in(wrist.showing)]
    frames += [wrist.frame, *(wrist.press(Intent.SELECT).frame for _page in Page)]
    assert {sprite.art for frame in frames for sprite in frame.sprites} <= art.keys()


@pytest.mark.parametrize("spoil", [lambda path: path.unlink(), lambda path: path.write_text("<svg")])
def test_art_that_cannot_load_gets_one_clear_message(spoil, tmp_path, monkeypatch):
    monkeypatch.setattr(artwork, "_FOLDER", shutil.copytree(artwork._FOLDER, tmp_path / "art"))
    spoil(tmp_path / "art" / "watch.svg")
    with pytest.raises(parlour.FileError, match=r"^Cannot load the picture .*watch\.svg: .+$"):
        WATCH.art()


def test_the_help_diagrams_show_what_they_say():
    diagrams = [part for part in HigherLower.help.rules if isinstance(part, Diagram)]
    faces = []
    for diagram in diagrams:
        wrist = Wrist(diagram.position)
        for move in diagram.moves:
            wrist.match.play(move)
        wrist.page = WATCH.after_jump(wrist.showing)
        faces.append(read(wrist.frame))
    assert faces == [("LO", "00", "   8-2"), ("GO", "00", "   ≡91")]
