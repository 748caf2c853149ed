"""Where everything stands. Boxes are given for the left side, and mirrored for the right."""

from collections.abc import Sequence
from typing import NamedTuple

from parlour.core.scene import Box, Label, Sprite

STAGE = Box(0, 0, 760, 440)
_INK, _SOFT_INK, _CREAM, _PALE = "#2b2140", "#6b5a7a", "#fff6e0", "#c9bde8"

_PORTRAIT, _PODIUM = Box(56, 66, 160, 170), Box(46, 226, 180, 100)
_NAME, _POINTS = Box(68, 249, 136, 26), Box(96, 280, 80, 34)
_CROWN, _READY = Box(98, 42, 64, 48), Box(88, 36, 96, 40)
_THROW, _BURST = Box(232, 152, 140, 140), Box(222, 144, 160, 160)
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


class Picture:
    """The sprites and labels of one frame. `players` is from left to right."""

    def __init__(self, players: Sequence[Player], words: Words) -> None:
        self.sprites = [Sprite("stage", STAGE)]
        self.labels = [
            Label(words.small, Box(226, 25, 308, 19), 13, _SOFT_INK),
            Label(words.large, Box(226, 43, 308, 30), _sign_size(words.large), _INK, True),
            Label(words.remark, Box(214, 102, 332, 26), 16, _CREAM, True),
        ]
        for side, player in enumerate(players):
            self._add_player(bool(side), player)

    def button(self, box: Box, throw: str, name: str, key: str = "", hinted: bool = False) -> None:
        self.sprites.append(Sprite("button-hinted" if hinted else "button", box))
        self.sprites.append(Sprite(throw, Box(box.x + 23, box.y + 3, 56, 56)))
        self.labels.append(Label(name, Box(box.x + 4, box.y + 57, box.width - 8, 19), 13, _INK, True))
        if key:
            keycap = Box(box.x + 6, box.y + 6, 20, 20)
            self.sprites.append(Sprite("keycap", keycap))
            self.labels.append(Label(key, keycap, 12, _CREAM, True))

    def rematch(self, text: str) -> None:
        self.sprites.append(Sprite("wide-button", REMATCH))
        self.labels.append(Label(text, REMATCH._replace(height=51), 20, _INK, True))

    def _add_player(self, right: bool, player: Player) -> None:
        def placed(box: Box) -> Box:
            return box._replace(x=STAGE.width - box.x - box.width) if right else box

        def draw(art: str, box: Box, faces_inwards: bool = False) -> None:
            self.sprites.append(Sprite(art, placed(box), mirrored=right and faces_inwards))

        portrait = _PORTRAIT._replace(y=_PORTRAIT.y + 8 * (player.mood == "sad") - player.hop / 5)
        draw(player.figure, portrait, True)
        draw(f"{'robot' if player.figure == 'robot' else 'person'}-{player.mood}", portrait, True)
        draw(f"podium-{player.colour}", _PODIUM)
        self.labels.append(Label(player.name, placed(_NAME), 15, _INK, True))
        self.labels.append(Label(player.points, placed(_POINTS), 24, _CREAM, True))
        if player.result > 0:
            draw("burst", _BURST)
        draw(player.throw, _throw_box(player))
        if player.crowned:
            draw("crown", _CROWN, True)
        if player.bubble:
            draw("ready", _READY)
            self.labels.append(Label(player.bubble, placed(_READY._replace(height=32)), 15, _INK, True))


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
