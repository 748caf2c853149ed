"""Where everything stands. Boxes are given for the left side, and mirrored for the right."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from parlour.core.scene import Box, Frame, Label, Place, Sprite, rearranged
from parlour.games.rock_paper_scissors.throws import THROWS

STAGE, TALL_STAGE = Box(0, 0, 760, 440), Box(0, 0, 400, 620)
_INK, _SOFT_INK, _CREAM, _PALE = "#2b2140", "#6b5a7a", "#fff6e0", "#c9bde8"

_PORTRAIT, _PODIUM = Box(56, 66, 160, 170), Box(46, 226, 180, 100)
_NAME, _POINTS = Box(68, 249, 136, 26), Box(96, 280, 80, 34)
_CROWN, _READY = Box(98, 42, 64, 48), Box(88, 36, 96, 40)
_THROW, _BURST = Box(232, 152, 140, 140), Box(222, 144, 160, 160)
_SMALL, _LARGE, _REMARK = Box(226, 25, 308, 19), Box(226, 43, 308, 30), Box(214, 102, 332, 26)
REMATCH = Box(280, 362, 200, 56)


class Player(NamedTuple):
    """One side of the stage."""

    #: The sprite of a person or the robot, without a face.
    figure: str
    colour: str
    name: str = ""
    points: str = ""
    mood: str = "calm"
    throw: str = "unknown"
    #: How far the throw has jumped off the floor.
    hop: float = 0
    #: 1 for the throw that won the round, -1 for the one that lost.
    result: int = 0
    crowned: bool = False
    #: What the bubble overhead says, if there is one.
    bubble: str = ""


class Words(NamedTuple):
    """The two lines of the sign, and the remark under it."""

    small: str
    large: str
    remark: str = ""


def sprites(players: Iterable[Player]) -> list[Sprite]:
    """All but the buttons. `players` is from left to right."""
    left, right = (player._replace(name="", points="") for player in players)
    return [Sprite("stage", STAGE), *_sprites(False, left), *_sprites(True, right)]


def labels(players: Sequence[Player], words: Words) -> list[Label]:
    """All but the buttons'."""
    found = [
        Label(words.small, _SMALL, 13, _SOFT_INK),
        Label(words.large, _LARGE, _sign_size(words.large), _INK, True),
        Label(words.remark, _REMARK, 16, _CREAM, True),
    ]
    for right, player in zip((False, True), players, strict=True):
        found.append(Label(player.name, _placed(_NAME, right), 15, _INK, True))
        found.append(Label(player.points, _placed(_POINTS, right), 24, _CREAM, True))
        if player.bubble:
            found.append(Label(player.bubble, _placed(_READY._replace(height=32), right), 15, _INK, True))
    return found


@cache
def button(box: Box, throw: str, name: str, key: str = "", hinted: bool = False) -> Frame:
    face = Sprite("button-hinted" if hinted else "button", box)
    sprites = [face, Sprite(throw, Box(box.x + 23, box.y + 3, 56, 56))]
    labels = [Label(name, Box(box.x + 4, box.y + 57, box.width - 8, 19), 13, _INK, True)]
    if key:
        keycap = Box(box.x + 6, box.y + 6, 20, 20)
        sprites.append(Sprite("keycap", keycap))
        labels.append(Label(key, keycap, 12, _CREAM, True))
    return Frame(sprites, labels)


def rematch(text: str) -> Frame:
    return Frame([Sprite("wide-button", REMATCH)], [Label(text, REMATCH._replace(height=51), 20, _INK, True)])


def billing(text: str) -> Frame:
    """Words in place of the buttons."""
    return Frame((), [Label(text, Box(40, 364, 680, 48), 28, _CREAM, True)])


def poster(verbs: Sequence[str]) -> Frame:
    """The throws in a ring, with what rock, paper and scissors do beside their arrows."""
    corners = {"rock": (295, 28), "paper": (111, 233), "scissors": (479, 233)}
    sprites = [Sprite("poster", STAGE), *(Sprite(art, Box(*at, 170, 170)) for art, at in corners.items())]
    boxes = Box(540, 100, 150, 32), Box(66, 100, 150, 32), Box(305, 330, 150, 32)
    return Frame(
        sprites, [Label(verb, box, 24, _CREAM, True) for verb, box in zip(verbs, boxes, strict=True)]
    )


def upright(frame: Frame) -> Frame:
    """The throws go above the players, and two players' buttons into two rows."""
    if len(frame.hotspots) > len(THROWS):
        buttons = [Place(Box(0, 340, 380, 100), 4, 486, 0.72), Place(Box(380, 340, 380, 100), 122, 549, 0.72)]
    else:
        buttons = [Place(Box(210, 340, 340, 100), 4, 494, 1.15)]
    places = [
        Place(Box(210, 0, 340, 130), 30, 0),
        Place(Box(222, 130, 158, 200), 42, 110, 0.85),
        Place(Box(380, 130, 158, 200), 223, 110, 0.85),
        Place(Box(36, 0, 200, 340), 25, 198, 0.85),
        Place(Box(524, 0, 200, 340), 205, 198, 0.85),
    ]
    return rearranged(frame, Sprite("tall-stage", TALL_STAGE), [*places, *buttons])


def together(parts: Sequence[Frame]) -> Frame:
    """One frame with the sprites and labels of all."""
    sprites = [sprite for part in parts for sprite in part.sprites]
    return Frame(sprites, [label for part in parts for label in part.labels])


@cache
def _sprites(right: bool, player: Player) -> Sequence[Sprite]:
    """Cached, since there are few poses, and a server draws them for each guest."""

    def sprite(art: str, box: Box, faces_inwards: bool = False) -> Sprite:
        return Sprite(art, _placed(box, right), mirrored=right and faces_inwards)

    portrait = _PORTRAIT._replace(y=_PORTRAIT.y + 8 * (player.mood == "sad") - player.hop / 5)
    return (
        sprite(player.figure, portrait, True),
        sprite(f"{'robot' if player.figure == 'robot' else 'person'}-{player.mood}", portrait, True),
        sprite(f"podium-{player.colour}", _PODIUM),
        *[sprite("burst", _BURST)] * (player.result > 0),
        *[sprite(player.throw, _throw_box(player))] * bool(player.throw),
        *[sprite("crown", _CROWN, True)] * player.crowned,
        *[sprite("ready", _READY)] * bool(player.bubble),
    )


@cache
def _placed(box: Box, right: bool) -> Box:
    return box._replace(x=STAGE.width - box.x - box.width) if right else box


@cache
def button_box(place: int, side: int | None) -> Box:
    """The three buttons are in the middle for None, or else under one side."""
    left = 218 if side is None else (14, 422)[side]
    return Box(left + 112 * place, 347, 100, 84)


def _throw_box(player: Player) -> Box:
    """The loser shrinks."""
    x, y, width, height = _THROW
    less = 44 if player.result < 0 else 0
    return Box(x + less / 2, y + less - player.hop, width - less, height - less)


def _sign_size(text: str) -> int:
    return 19 if len(text) <= 24 else 16 if len(text) <= 30 else 13
