"""Where everything lies. The watch's own measures match art/watch.svg."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from parlour.core.dice import Dice
from parlour.core.language import _
from parlour.core.scene import Box, Frame, Label, Place, Sprite, rearranged
from parlour.games.higher_lower import deck
from parlour.games.higher_lower.artwork import CONFETTI
from parlour.games.higher_lower.lcd import GLYPHS, LETTER_SEGMENTS, SEGMENTS, Face

TABLE, TALL_TABLE = Box(0, 0, 760, 440), Box(0, 0, 460, 740)
_CREAM, _PALE, _INK = "#fff6e0", "#b9dcd2", "#22304a"

# The watch.

_WATCH = Box(70, 0, 320, 440)
STATUS_CELLS = tuple(Box(141 + 25 * place, 168, 23, 34) for place in range(2))
COUNTER_CELLS = tuple(Box(276 + 22 * place, 168, 22, 34) for place in range(2))
DIGIT_CELLS = tuple(Box(137 + 29 * place + 11 * (place > 1), 213, 30, 52) for place in range(6))
_COLON, _LAP = Box(196, 213, 10, 52), Box(218, 179, 32, 13)
UNLIT = 0.075

#: A button is pressed by its pusher or by the tag beside it.
#: MODE has no tag: right under Higher's, it would be pressed for Lower.
BUTTONS = {"light": Box(8, 138, 92, 70), "mode": Box(76, 248, 24, 36), "alarm": Box(360, 232, 92, 70)}
_TAG_WIDTH = 64


def watch(face: Face) -> Iterator[Sprite]:
    yield Sprite("table", TABLE)
    yield Sprite("watch", _WATCH)
    for cell, character in zip(STATUS_CELLS, face.status, strict=True):
        yield from _character("letter", LETTER_SEGMENTS, character, cell)
    for cell, character in zip(COUNTER_CELLS + DIGIT_CELLS, face.counter + face.digits, strict=True):
        yield from _character("digit", SEGMENTS, character, cell)
    yield Sprite("colon", _COLON, 1 if face.colon else UNLIT)
    yield Sprite("lap", _LAP, 1 if face.lap else UNLIT)


def _character(kind: str, segments: str, character: str, cell: Box, unlit: float = UNLIT) -> Iterator[Sprite]:
    for segment in segments:
        if opacity := 1 if segment in GLYPHS[character] else unlit:
            yield Sprite(f"{kind}-{segment}", cell, opacity)


def print_on_watch() -> list[Label]:
    # The buttons' names are part of the watch, like LAP, and so the same in every language.
    return [
        Label("LIGHT", Box(143, 139, 60, 15), 10, _CREAM, True, "left"),
        Label("MODE", Box(143, 281, 60, 15), 10, _CREAM, True, "left"),
        Label("ALARM", Box(257, 281, 60, 15), 10, _CREAM, True, "right"),
    ]


def _tag_box(button: str) -> Box:
    whole = BUTTONS[button]
    left = whole.x + whole.width - _TAG_WIDTH - 3 if button == "alarm" else whole.x + 3
    return Box(left, whole.y + 4, _TAG_WIDTH, whole.height - 8)


def tag(button: str, icon: str, hinted: bool) -> list[Sprite]:
    box = _tag_box(button)
    return [
        Sprite("tag-hinted" if hinted else "tag", box),
        Sprite(f"icon-{icon}", Box(box.x + box.width / 2 - 13, box.y + 8, 26, 26)),
    ]


def tag_label(button: str, text: str) -> Label:
    box = _tag_box(button)
    return Label(text, Box(box.x + 2, box.y + 35, box.width - 4, 19), 12, _INK, True)


# Beside the watch.

_SIDE = Box(464, 0, 280, 440)
_MIDDLE = _SIDE.x + _SIDE.width / 2


def _centred(middle: float, top: float, width: float, height: float) -> Box:
    return Box(middle - width / 2, top, width, height)


def figures(named: Sequence[tuple[str, str]]) -> Iterator[Label]:
    width = _SIDE.width / len(named)
    for place, (name, figure) in enumerate(named):
        yield Label(name, Box(_SIDE.x + place * width, 20, width, 18), 12, _PALE)
        yield Label(figure, Box(_SIDE.x + place * width, 37, width, 30), 22, _CREAM, True)


def card_places(leftwards: bool) -> tuple[Box, Box, Box]:
    """For the card before, the showing one and the deck, in the order that the watch has them."""
    left, right = (_centred(_MIDDLE + shift, 116, 76, 104) for shift in (-102, 102))
    now = _centred(_MIDDLE, 88, 117, 160)
    return (right, now, left) if leftwards else (left, now, right)


def narrowed(box: Box, share: float) -> Box:
    return _centred(box.x + box.width / 2, box.y, box.width * share, box.height)


def caption(text: str, card: Box) -> Label:
    return Label(text, Box(card.x, card.y + card.height + 1, card.width, 18), 12, _PALE)


def fan(top: float = 88, scale: float = 1) -> list[Sprite]:
    return [Sprite("fan", _centred(_MIDDLE - 85 * (scale - 1), top, 240 * scale, 168 * scale))]


def trophy() -> list[Sprite]:
    return [Sprite("trophy", _centred(_MIDDLE, 88, 160, 160))]


def confetti(time: float) -> Iterator[Sprite]:
    """From `time` 0 to 1, it bursts out of the trophy and settles round it."""
    dice, spread = Dice(1), 1 - (1 - time) ** 3
    for piece in range(40):
        across, down = dice.below(270) - 135, dice.below(168) - 78
        lift = 120 * spread * (1 - spread)
        box = _centred(_MIDDLE + across * spread, 152 + down * spread - lift, 12, 12)
        yield Sprite(f"confetti-{piece % len(CONFETTI)}", box, mirrored=(piece + int(time * 12)) % 2 == 1)


def words(first: str, second: str) -> list[Label]:
    return [
        Label(first, Box(_SIDE.x - 6, 260, _SIDE.width + 12, 22), 14, _PALE),
        Label(second, Box(_SIDE.x - 6, 282, _SIDE.width + 12, 26), 14, _CREAM, True),
        Label(_("How the watch shows each card"), Box(_SIDE.x, 332, _SIDE.width, 18), 11, _PALE),
    ]


def key(symbols: str, marked: str) -> Iterator[Sprite]:
    """Each rank above its character on the watch."""
    pitch = _SIDE.width / len(deck.RANKS)
    for place, (rank, symbol) in enumerate(zip(deck.RANKS, symbols, strict=True)):
        middle = _SIDE.x + (place + 0.5) * pitch
        yield Sprite("key-marked" if rank == marked else "key", _centred(middle, 354, 20, 62))
        yield Sprite(f"rank-{rank}", _centred(middle, 360, 16, 16))
        yield from _character("digit", SEGMENTS, symbol, _centred(middle, 386, 15, 25), unlit=0.06)


# In a tall window.

_TRAY = Box(0, 0, 460, 440)
_UPRIGHT = (
    Place(Box(0, 0, 460, 440), 0, 370),
    Place(Box(460, 0, 288, 68), 50, -12, 1.25),
    Place(Box(460, 68, 288, 187), 79, 58, 1.05),
    Place(Box(460, 255, 288, 65), 36, 244, 1.35),
    Place(Box(460, 320, 288, 120), 28, 297, 1.4),
)


def upright(frame: Frame) -> Frame:
    """The cards lie above the watch, on a tray that covers the end of its strap."""
    moved = rearranged(frame, Sprite("tall-table", TALL_TABLE), _UPRIGHT)
    table, the_watch, *rest = moved.sprites
    return replace(moved, sprites=[table, the_watch, Sprite("tray", _TRAY), *rest])
