import pytest

import parlour
from parlour.testing import check


@pytest.mark.parametrize("game", parlour.catalogue())
def test_every_registered_game_and_preset_conforms(game):
    check(game)
