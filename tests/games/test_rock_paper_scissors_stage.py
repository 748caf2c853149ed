import shutil
from itertools import product

import pytest
from PySide6.QtSvg import QSvgRenderer

import parlour
from parlour.core.scene import Showing
from parlour.games.rock_paper_scissors import RockPaperScissors, scene

STAGE = RockPaperScissors().scene
THROWS = ("rock", "paper", "scissors")
ALONE, TOGETHER = (0,), (0, 1)


def new(position="", **options):
    return parlour.new("rock-paper-scissors", position=position, **options)


def showing(match, humans=ALONE, names=("Ada", "Bob"), hint=None):
    return Showing(match.view(humans[0] if len(humans) == 1 else None), None, names, humans, {}, hint=hint)


def words(frame):
    return [label.text for label in frame.labels]


def on_stage(frame, *beginnings):
    """From left to right, leaving out the buttons."""
    sprites = [sprite for sprite in frame.sprites if sprite.art.startswith(beginnings) and sprite.box.y < 300]
    return [sprite.art for sprite in sorted(sprites, key=lambda sprite: sprite.box.x)]


def score(frame):
    return [label.text for label in frame.labels if label.text.isdigit() and label.box.y < 300]


def press_key(match, key, humans):
    [hotspot] = (spot for spot in STAGE.still(showing(match, humans)).hotspots if key in spot.keys)
    press = STAGE.press(showing(match, humans), hotspot.name)
    if press.move:
        match.play(press.move, press.seat)
    return press


@pytest.mark.parametrize(
    ("position", "faces", "points", "sentence"),
    [
        ("", ["person-calm", "robot-calm"], ["0", "0"], "Round 1 of 5"),
        ("rs", ["person-happy", "robot-sad"], ["1", "0"], "Ada wins round 1"),
        ("rs ps", ["person-sad", "robot-happy"], ["1", "1"], "Bob wins round 2"),
        ("rs pp", ["person-surprised", "robot-surprised"], ["1", "0"], "Round 2 is a draw"),
        ("rs rs rs rs rp", ["person-happy", "robot-sad"], ["4", "1"], "Ada wins the match!"),
        ("rs rs rs rs rp", ["person-happy", "robot-sad"], ["4", "1"], "Bob wins round 5"),
        ("rs pp pp pp rp", ["person-surprised", "robot-surprised"], ["1", "1"], "The match is a tie"),
    ],
)
def test_faces_score_and_winner(position, faces, points, sentence):
    frame = STAGE.still(showing(new(position)))
    assert (on_stage(frame, "person-", "robot-"), score(frame)) == (faces, points)
    assert sentence in words(frame)


def test_a_lone_human_stays_on_the_left_and_two_humans_differ():
    frame = STAGE.still(showing(new("rp"), (1,)))
    assert on_stage(frame, "person-", "robot-") == ["person-happy", "robot-sad"]
    assert (on_stage(frame, *THROWS), score(frame)) == (["paper", "rock"], ["1", "0"])
    assert on_stage(STAGE.still(showing(new(), TOGETHER)), "first", "second", "robot") == [
        "first-person",
        "second-person",
    ]


@pytest.mark.parametrize("seat", [0, 1])
def test_one_humans_keys(seat):
    presses = [press_key(new(), key, (seat,)) for key in "123RP"]
    assert [(press.move, press.seat) for press in presses] == [(throw, seat) for throw in THROWS + THROWS[:2]]
    hotspots = STAGE.still(showing(new(), (seat,))).hotspots
    assert not any(spot.intents or spot.secret or set(spot.keys) & set("WASD") for spot in hotspots)


def test_two_humans_play_by_secret_keys_that_are_shown():
    match = new()
    frame = STAGE.still(showing(match, TOGETHER))
    assert set("ASDJKL") <= set(words(frame))
    assert [spot.secret for spot in frame.hotspots] == [True] * 6
    for key in "ADKLSDJ":  # the first D comes too late to change the A
        press_key(match, key, TOGETHER)
    assert match.position == "rp ps sr"


@pytest.mark.parametrize("keys", ["ASD", "JKL"])
def test_only_ready_shows_of_a_secret_throw(keys):
    def seen(key):
        match = new("rp")
        cue = press_key(match, key, TOGETHER).cue
        return STAGE.still(showing(match, TOGETHER)), STAGE.text(showing(match, TOGETHER)), cue

    first, *others = map(seen, keys)
    assert others == [first, first]
    [ready] = (label for label in first[0].labels if label.text == "Ready")
    assert (ready.box.x < STAGE.width / 2) == (keys == "ASD")


@pytest.mark.parametrize("rounds", [2, 5])
def test_the_spin_gives_nothing_away(rounds):
    ends = [showing(new(f"rs {first}{second}", rounds=rounds)) for first, second in product("rps", repeat=2)]
    spin, *others = (STAGE.lead_in(end)[:-1] for end in ends)
    assert all(other == spin for other in others)
    assert all(score(frame) == ["1", "0"] and frame.cue == "tick" for frame in spin)
    assert {on_stage(frame, *THROWS)[0] for frame in spin} == set(THROWS)
    assert 0.8 < sum(frame.seconds for frame in spin) < 1.2


@pytest.mark.parametrize(
    ("position", "humans", "cue"),
    [("pr", ALONE, "right"), ("rp", ALONE, "wrong"), ("rr", ALONE, "tie"), ("rp", TOGETHER, "right")],
)
def test_the_reveal_has_its_sound(position, humans, cue):
    assert STAGE.lead_in(showing(new(position), humans))[-1].cue == cue


@pytest.mark.parametrize("position", ["", "rs"])
def test_giving_up_ends_the_match_without_a_spin(position):
    match = new(position)
    match.resign(0)
    assert not STAGE.lead_in(showing(match))
    assert "Bob wins the match!" in words(STAGE.still(showing(match)))


def test_rematch_is_all_that_is_left_at_the_end():
    end = showing(new("rs", rounds=1))
    [hotspot] = STAGE.still(end).hotspots
    assert (hotspot.label, STAGE.press(end, hotspot.name).request) == ("Rematch", "again")


def test_the_hinted_throw_is_marked():
    frame = STAGE.still(showing(new(), hint="paper"))
    [marked] = (sprite.box for sprite in frame.sprites if sprite.art == "button-hinted")
    assert [spot.label for spot in frame.hotspots if spot.box == marked] == ["Paper"]


@pytest.mark.parametrize(("name", "short"), [("{0}<b>" * 4, "{0}<b>{0}<b>{0…"), ("名" * 24, "名" * 7 + "…")])
def test_a_long_name_moves_nothing_and_leaves_room_for_the_verb(name, short):
    match = new("rs", rounds=1)
    usual, long = STAGE.still(showing(match)), STAGE.still(showing(match, names=(name, "Bob")))
    assert (long.sprites, long.hotspots) == (usual.sprites, usual.hotspots)
    assert [label.box for label in long.labels] == [label.box for label in usual.labels]
    assert {name, f"{short} wins the match!"} <= set(words(long))


def test_text_shows_the_last_round_and_the_score():
    assert STAGE.text(showing(new("rs ps"))).splitlines() == [
        "Ada: Paper, Bob: Scissors",
        "Scissors cut paper. Bob wins round 2",
        "Ada 1 - 1 Bob",
        "Round 3 of 5: rock, paper or scissors?",
    ]
    assert STAGE.text(showing(new("rs", rounds=1))).endswith("Ada wins the match!")


def test_qt_can_draw_every_sprite_and_every_file_is_used(qapp):
    art = STAGE.art()
    assert all(
        QSvgRenderer(drawing.encode()).isValid() and "<text" not in drawing for drawing in art.values()
    )
    waiting = new()
    waiting.play("rock", 0)
    frames = [STAGE.poster(), STAGE.upright(STAGE.still(showing(new())))]
    for match, humans in product([waiting, new("rs"), new("rr"), new("rp", rounds=1)], [ALONE, TOGETHER, ()]):
        now = showing(match, humans, hint="rock")
        frames += STAGE.still(now), *STAGE.lead_in(now)
    used = {sprite.art for frame in frames for sprite in frame.sprites}
    assert used == art.keys() == {path.stem for path in scene._ART.glob("*.svg")}


@pytest.mark.parametrize("spoil", [lambda path: path.unlink(), lambda path: path.write_text("<svg")])
def test_art_that_cannot_load_gets_one_clear_message(spoil, tmp_path, monkeypatch):
    monkeypatch.setattr(scene, "_ART", shutil.copytree(scene._ART, tmp_path / "art"))
    spoil(tmp_path / "art" / "robot.svg")
    with pytest.raises(parlour.FileError, match=r"^Cannot load the picture .*robot\.svg: .+$"):
        STAGE.art()


def test_the_poster_has_nothing_of_a_live_game():
    assert [sprite.art for sprite in STAGE.poster().sprites] == ["poster", *THROWS]
    assert words(STAGE.poster()) == ["blunts", "wraps", "cut"]


@pytest.mark.parametrize(
    ("humans", "position"), list(product([ALONE, TOGETHER], ["", "rs", "pr pp pp pp pp"]))
)
def test_upright_frames_keep_everything_within_their_bounds(humans, position):
    now = showing(new(position), humans)
    for frame in STAGE.still(now), *STAGE.lead_in(now):
        upright = STAGE.upright(frame)
        assert words(upright) == words(frame)
        assert [spot.name for spot in upright.hotspots] == [spot.name for spot in frame.hotspots]
        for x, y, width, height in (part.box for part in (*upright.sprites, *upright.labels)):
            assert 0 <= x <= STAGE.tall.width - width
            assert 0 <= y <= STAGE.tall.height - height
