"""A game from outside, with nothing but rules, gets everything."""

import ast

import parlour
from parlour.testing import check


def test_it_is_short_and_uses_only_public_names(gomoku):
    source = gomoku.read_text(encoding="utf-8")
    assert len(source.splitlines()) <= 80
    manual = (gomoku.parents[2] / "docs" / "adding-a-game.md").read_text(encoding="utf-8")
    assert f"one file of {len(source.splitlines())} lines" in manual
    nodes = list(ast.walk(ast.parse(source)))
    ours = [node for node in nodes if isinstance(node, ast.ImportFrom) and "parlour" in node.module]
    assert [node.module for node in ours] == ["parlour"]
    assert {name.name for name in ours[0].names} <= set(parlour.__all__)
    assert not [node.attr for node in nodes if isinstance(node, ast.Attribute) and node.attr.startswith("_")]


def test_it_conforms(gomoku):
    check(parlour.new("gomoku", width=7, height=6).game)


def test_a_higher_level_wins(gomoku):
    match = parlour.new("gomoku", width=9, height=9)
    players = parlour.Computer(1, seconds=60, seed=1), parlour.Computer(4, seconds=60, seed=1)
    while match.to_move:
        match.play(players[match.to_move[0]].choose(match))
    assert match.outcome == parlour.Outcome(1, "five in a row")


def test_it_plays_in_text_mode_and_is_kept(gomoku, shell):
    assert "Black: h8" in shell.play("gomoku", "--seats", "human,2", typed="h8\n")
    assert [(entry["game"], entry["moves"]) for entry in shell.json("library")] == [("gomoku", 2)]


def test_it_has_a_tile_animation_undo_hints_and_help(gomoku, player):
    player.choose_tile("gomoku")
    player.push("Start", player.dialog())
    player.click("h8")
    assert player.stage.animating
    player.wait_for_turn()
    assert len(player.match.moves) == 2
    player.push("Undo")
    assert player.match.moves == []
    player.push("Hint")
    player.wait(lambda: player.stage.picture.hinted)
    player.press("F1")
    assert "Five or more in a straight line" in player.dialog().text.toPlainText()
