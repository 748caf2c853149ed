import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QAccessible

import parlour
from parlour.core.intents import Intent
from parlour.desktop.dialogs.question import Question
from parlour.desktop.scene import painter
from parlour.desktop.scene.menu import Loading, SceneMenu, TitleMenu
from parlour.desktop.scene.set_up import SetUp
from parlour.desktop.screens.home import Home
from parlour.games.rock_paper_scissors import scene as stage_scene
from parlour.storage import settings

RPS = "rock-paper-scissors"


@pytest.fixture(autouse=True)
def first_opening(monkeypatch):
    monkeypatch.setattr(SceneMenu, "_loaded", set())
    monkeypatch.setattr(painter, "_ART", {})


@pytest.fixture
def title(player):
    player.choose_tile(RPS)
    player.press("X")
    return player.page.page


def labels(player):
    return [label.text for label in player.stage.still.labels]


def focused(player):
    return player.window.focusWidget().text()


# Higher-Lower.


@pytest.mark.parametrize("by_mouse", [False, True])
def test_the_watch_is_played_from_title_to_title(player, by_mouse):
    def press(key, button):
        player.wait(lambda: not player.stage.animating)
        player.click(button) if by_mouse else player.press(key)
        return player.session.scene_state.name

    player.prefer(settings.SPEED, 300)
    player.sit("higher-lower", position="7|K29")
    first = player.session
    pages = [press("Return", "light"), press("Up", "light"), press("Down", "alarm"), press("Down", "alarm")]
    assert (first.match.moves, first.match.scores["Score"]) == (["higher", "lower", "lower"], 2)
    pages += press("Return", "alarm"), press("Return", "light")
    assert pages == [*["PLAY"] * 4, "SCORE", "TITLE"]
    assert player.session is not first
    assert {"right", "wrong", "lose"} <= set(player.heard)
    player.click("mode") if by_mouse else player.press("Esc")
    assert isinstance(player.page, Home)


def test_enter_and_a_held_key_never_guess(player):
    player.keep_still()
    player.sit("higher-lower", position="2|3456")
    player.press("Return", "Return", "Up")
    player.hold("Up")
    assert player.match.moves == ["higher"]


def test_a_full_screen_is_shown_even_with_animation_off(player):
    player.keep_still()
    player.prefer(settings.SPEED, 300)
    player.sit("higher-lower", position="2|345678")
    player.press("Return", *["Up"] * 4)
    assert not player.stage.animating
    player.press("Up")
    assert "Screen 1 is complete" in player.stage.frame.description
    assert player.heard.count("right") == 5
    player.wait(lambda: player.stage.frame is player.stage.still)


def test_the_hint_gives_the_odds(player):
    player.sit("higher-lower", position="3|2")
    player.press("Return", "Ctrl+I")
    player.wait_for_turn()
    assert player.status.startswith("Try higher")
    assert "44" in player.status
    assert "51" in player.status


def test_the_high_score_is_kept(player):
    player.keep_still()
    player.sit("higher-lower", seed=8)
    player.press("Return")
    while not player.match.outcome:
        player.press("Up" if player.match.view(0).position.split("|")[0][-1] in "234567" else "Down")
    score = player.match.scores["Score"]
    player.press("Ctrl+R")
    assert player.session.presenter.showing().best == score > 0


def test_a_newcomer_gets_one_screen_and_then_what_they_last_played(player):
    player.choose_tile("higher-lower")
    assert player.session.game.options["screens"] == 1
    assert parlour.new("higher-lower").game.options["screens"] == 40
    player.press("Esc", "Ctrl+N")
    chooser = player.dialog().chooser
    chooser.setCurrentIndex(chooser.findData("higher-lower"))
    assert player.dialog().form.preset.currentData() == "quick"
    player.press("Esc")
    player.keep_still()
    player.sit("higher-lower", screens=40)
    player.session.act(Intent.RESIGN)
    player.window.show_home()
    player.choose_tile("higher-lower")
    assert (player.session.game.options["screens"], player.match.moves) == (40, [])


@pytest.mark.parametrize(("asked", "screens"), [((), 1), (("--seed", "1"), 40), (("--preset", "short"), 3)])
def test_only_the_bare_command_starts_the_short_game(shell, tmp_path, asked, screens):
    shell.play("higher-lower", *asked, typed="save game.parlour\n")
    assert parlour.load(tmp_path / "game.parlour").game.options["screens"] == screens


# The shared screens.


def test_loading_shows_one_whole_cycle_on_the_first_opening_only(player):
    player.choose_tile(RPS)
    label, seen = player.page.page.label, []
    player.wait(lambda: not isinstance(player.page.page, Loading) or seen.append(label.text()))
    assert list(dict.fromkeys(seen))[:3] == ["Loading.", "Loading..", "Loading..."]
    player.push("Quit")
    player.choose_tile(RPS)
    assert isinstance(player.page.page, TitleMenu)


def test_art_that_cannot_load_gets_one_message(open_window, monkeypatch, tmp_path):
    monkeypatch.setattr(stage_scene, "_ART", tmp_path)
    player = open_window()
    player.choose_tile(RPS)
    player.wait(lambda: isinstance(player.page, Home))
    assert "stage.svg" in player.notice
    assert len(player.context.notices) == 1


def test_the_title_menus_pointer_wraps_round(player, title):
    assert [choice.text() for choice in title.choices] == ["Play", "How to Play", "Quit"]
    player.press("Up")
    assert focused(player) == "Quit"
    player.press("S", "S", "Return")
    assert player.dialog().text.toPlainText().startswith("Rock-Paper-Scissors")


def test_escape_asks_before_leaving_but_quit_does_not(player, title):
    player.press("Esc")
    assert isinstance(player.page.page, Question)
    answers = [focused(player)]
    for key in "Up", "Right", "A":
        player.press(key)
        answers.append(focused(player))
    assert answers == ["Yes", "No", "Yes", "No"]
    player.press("Left", "Esc")
    assert isinstance(player.page.page, TitleMenu)
    player.press("Esc", "Return")
    assert isinstance(player.page, Home)


def test_escape_goes_back_one_step_and_keeps_what_was_typed(player, title):
    player.press("Return")
    set_up = player.page.page
    assert isinstance(set_up, SetUp)
    assert set_up.fields[0].value == "Player"
    player.type("Wa sd")
    player.press("Return", "Return")
    player.hold("Return")
    assert set_up.step == 2
    player.press("Esc", "Esc")
    assert (set_up.step, set_up.fields[0].value) == (0, "Wa sd")
    player.press("Esc")
    assert isinstance(player.page.page, TitleMenu)


def test_the_keys_of_the_game_change_and_confirm_a_number(player, title):
    player.press("Return", "Return")
    set_up, seen = player.page.page, []
    for key in "W", "W", "Up", "S", "Down":
        player.press(key)
        seen.append(set_up.fields[1].value)
    assert seen == [6, 7, 8, 7, 6]
    player.hold("Space")
    assert (set_up.step, set_up.fields[1].widget.text()) == (1, "6")
    player.press("Space")
    assert set_up.step == 2
    player.press("Shift+Tab", "Shift+Tab", "S", "S", "W", "Return")
    assert (player.session.game.options["rounds"], player.session.seats) == (6, (None, 4))


def test_the_picture_follows_the_set_up(player, title):
    player.press("Return")
    player.type("Ada")
    player.press("Return", "W")
    frame = player.page.page.picture.frame
    assert {"6 rounds", "Ada against Computer"} <= {label.text for label in frame.labels}
    player.press("Return", "Shift+Tab", "Shift+Tab", "W", "W", "W")
    assert "second-person" in [sprite.art for sprite in player.page.page.picture.frame.sprites]


def test_the_screens_before_a_match_fit_a_narrow_window(player, title):
    for key in "Esc", "Esc", "Return", "Return", "Return":
        player.press(key)
        assert player.page.minimumSizeHint().width() <= 360


@pytest.mark.parametrize(
    ("game", "seats", "hotspots", "moves"),
    [
        (RPS, "human,human", ["paper-0", "scissors-1"], ["paper", "scissors"]),
        ("higher-lower", "human", ["light", "alarm"], ["lower"]),
    ],
)
def test_a_tall_stage_has_large_buttons_that_work(player, game, seats, hotspots, moves):
    player.keep_still()
    player.sit(game, seats)
    player.stage.setFixedSize(332, 520)
    for part, hotspot in enumerate(player.stage.still.hotspots):
        rect = player.stage.part_rect(part)
        assert QRect(0, 0, 332, 520).contains(rect)
        assert hotspot.name == "mode" or min(rect.width(), rect.height()) >= 44
    player.click(*hotspots)
    assert player.match.moves == moves


# Rock-Paper-Scissors.


def test_a_match_is_played_by_keyboard_alone(player, title):
    player.press("Return")
    player.type("<b>x</b>")
    player.press("Return")
    player.type("2")
    player.press("Return", "Return")
    for keys in ["Right", "Return"], ["3"]:
        player.press(*keys)
        player.wait(lambda: player.stage.animating)
        assert "wins" not in player.status
        player.press("X")
        assert not player.stage.animating
    assert player.match.moves[::2] == ["paper", "scissors"]
    assert player.match.outcome
    assert "<b>x</b>" in labels(player)
    assert player.context.factory.player_name == "<b>x</b>"
    player.press("Return")
    assert (player.match.moves, player.session.game.options["rounds"]) == ([], 2)


def test_a_match_is_played_by_mouse_alone(player, title):
    player.keep_still()
    for button in "Play", "Next", "Next", "Start":
        player.push(button)
    for _round in range(5):
        player.click("rock-0")
        player.wait_for_turn()
    assert player.match.outcome
    player.click("rematch")
    assert player.match.moves == []


def test_two_people_choose_in_secret(player):
    player.keep_still()
    seen = []
    for key in "ASD":
        player.sit(RPS, "human,human")
        player.press(key)
        seen.append((player.stage.grab().toImage(), player.status, player.said[-1]))
    assert seen[0] == seen[1] == seen[2]
    player.press("J")
    assert player.match.moves == ["scissors", "rock"]


def test_a_match_under_way_is_continued(player, title):
    player.keep_still()
    player.press("Return", "Return", "Return", "Return", "1")
    player.wait_for_turn()
    player.press("Esc")
    assert focused(player) == "Continue"
    player.push("Quit")
    player.choose_tile(RPS)
    assert len(player.match.moves) == 2


def test_hotspots_are_in_the_accessibility_tree(screen_reader, player):
    player.sit(RPS, "human,1")
    stage = QAccessible.queryAccessibleInterface(player.stage)
    names = [stage.child(part).text(QAccessible.Text.Name) for part in range(stage.childCount())]
    assert [name.lower() for name in names] == ["rock", "paper", "scissors"]
