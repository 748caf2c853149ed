import pytest

import parlour
from parlour import Diagram, GridGame

GRID_GAMES = [name for name, game in parlour.catalogue().items() if isinstance(game, GridGame)]
DIAGRAMS = [
    pytest.param(name, part, id=f"{name}-{number}")
    for name, game in parlour.catalogue().items()
    for number, part in enumerate(game.help.rules)
    if isinstance(part, Diagram)
]


@pytest.mark.parametrize("name", GRID_GAMES)
def test_a_grid_game_has_illustrated_rules_and_controls_and_tips(name):
    page = parlour.catalogue()[name].help
    assert {type(part) for part in page.rules} == {str, Diagram}
    assert page.controls
    assert page.tips


@pytest.mark.parametrize(("name", "diagram"), DIAGRAMS)
def test_a_diagram_shows_only_what_is_legal(name, diagram):
    match = parlour.new(name, seed=0, position=diagram.position, **diagram.options)
    assert [match.play(move, match.to_move[0]) for move in diagram.moves] == list(diagram.moves)
    game, state = match.game, match.state
    if diagram.picked:
        paths = list(game.paths(state, match.mover(), game.grid.find(diagram.picked)))
        assert paths
        assert all(len(path.cells) > 1 for path in paths)
    if diagram.previewed:
        assert diagram.previewed in match.legal_moves()
        assert game.preview(state, diagram.previewed) != parlour.Marks()
