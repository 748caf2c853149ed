from itertools import combinations

import pytest
from PySide6.QtCore import QSizeF

from parlour.core.errors import FileError
from parlour.desktop import drawing
from parlour.search.levels import LEVELS
from parlour.themes.faces import AVATARS, face

NAMES = [*(f"level-{number}" for number in LEVELS), "matched", *AVATARS]

pytestmark = [pytest.mark.qt_log_level_fail("WARNING"), pytest.mark.usefixtures("qapp")]


def small(name):
    image = drawing.render([face(name)], QSizeF(28, 28), 1).toImage()
    return [image.pixelColor(x, y) for x in range(28) for y in range(28)]


@pytest.mark.parametrize("name", NAMES)
def test_a_face_is_square_and_has_its_own_background(name):
    box = drawing.renderer(face(name)).viewBox()
    assert box.width() == box.height() > 0
    assert sum(pixel.alpha() == 255 for pixel in small(name)) > 0.7 * 28 * 28


def test_small_faces_differ_without_colour():
    greys = {name: [pixel.lightness() for pixel in small(name)] for name in NAMES}
    for one, other in combinations(NAMES, 2):
        unlike = sum(abs(a - b) > 32 for a, b in zip(greys[one], greys[other], strict=True))
        assert unlike > 0.1 * 28 * 28, (one, other)


def test_an_unknown_face_is_named():
    with pytest.raises(FileError, match="dragon"):
        face("dragon")
