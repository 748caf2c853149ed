"""Endings, ratings and profiles."""

import json

import pytest

import parlour
from parlour.core.intents import Intent
from parlour.learning.rating import level_rating
from parlour.session.transitions import follow
from parlour.storage import profiles, settings

FOUR = parlour.catalogue()["four-in-a-row"]


def play_out(room, session, level):
    room.begin(session)
    while session.match.to_move:
        room.play(session, parlour.Computer(level, seed=1).choose(session.match))
    return session.view.card


def win(room):
    session = room.factory.start(FOUR, (None, 1), seed=1)
    return session, play_out(room, session, 5)


def resign(room, session):
    room.play(room.begin(session), "4")
    session.act(Intent.RESIGN)
    return session.view.card


def test_a_win_shows_the_rating_and_the_tally_and_offers_the_next_level(room):
    resign(room, room.factory.start(FOUR, (None, 1)))
    before = round(room.factory.progress.rating(FOUR).value)
    session, card = win(room)
    after = round(room.factory.progress.rating(FOUR).value)
    assert card.headline == ("You win", "accent", ())
    assert card.lines == ["4 in a row", f"Rating {after}? (+{after - before})", "You 1, Beginner 1"]
    assert [action.label for action in card.actions] == ["Play again", "Next level: Novice", "Review"]
    assert follow(room.factory, session, Intent.NEXT_LEVEL).seats == (None, 2)


def test_an_ending_stays_until_it_is_dismissed(room):
    session, card = win(room)
    session.click(0)
    session.act(Intent.PREVIOUS)
    session.click(3)
    room.settle(session)
    assert session.view.card.headline == card.headline
    session.act(Intent.DISMISS)
    assert session.view.card is None


def test_an_ending_gives_the_margin_and_the_tally_between_two_names(room):
    small = parlour.new("reversi", width=4, height=4).game
    first = room.factory.start_pair(small, ["Ann", "<b>Bo"])
    card = play_out(room, first, 2)
    winner, (low, high) = ["Ann", "<b>Bo"][first.match.outcome.winner], sorted(first.match.scores.values())
    assert card.headline.text == f"{winner} wins {high}–{low}"
    second = room.factory.rematch(first)
    assert room.begin(second).view.status == "<b>Bo to move"
    assert "<b>Bo 1, Ann 1" in play_out(room, second, 2).lines


def test_an_ending_names_the_deciding_move(room):
    room.factory.reviews_endings = True
    session = room.sit("four-in-a-row", "human,human")
    room.play(session, *"4444441212171")
    room.loop.run_while(lambda: session.coach.runner.busy)
    number = session.coach.turning_point.number
    side, move = session.game.seats[(number - 1) % 2], session.match.moves[number - 1]
    assert session.view.card.lines[-1] == f"Move {(number + 1) // 2} decided it: {side} played {move}"
    assert session.view.review is None


def test_a_lone_player_hears_of_a_new_best(room):
    small = parlour.new("samegame", "small").game
    cards = [play_out(room, room.factory.start(small, seed=1), 3) for _game in range(2)]
    assert ["A new best!" in card.lines for card in cards] == [True, False]


def test_a_game_with_help_is_not_rated(room):
    session = room.begin(room.factory.start(FOUR, (None, 1)))
    room.play(session, "4", "4")
    session.act(Intent.UNDO)
    session.act(Intent.RESIGN)
    assert room.factory.progress.history(FOUR) == []


def test_match_me_follows_the_rating(room):
    win(room)
    strengths, session = [], room.factory.start_matched(FOUR)
    for _game in range(3):
        rating = room.factory.progress.rating(FOUR).value
        assert level_rating(FOUR, session.strength) == pytest.approx(max(rating, 700), abs=10)
        strengths.append(session.strength)
        resign(room, session)
        assert "Matched to you" in [player.role for player in session.view.players]
        session = room.factory.rematch(session, swap_sides=False)
    assert strengths[0] > strengths[1] >= strengths[2]
    assert strengths[0] % 1


def test_results_from_before_there_were_ratings_give_the_first_rating(room, home):
    win(room)
    rating = room.factory.progress.rating(FOUR).value
    (home / "progress.json").unlink()
    room.factory.switch_profile(profiles.FIRST)
    assert room.factory.progress.rating(FOUR).value == rating > 1000


@pytest.mark.parametrize("damage", ["{", {"ratings": {"four-in-a-row ": 3}, "daily": {"soon": True}}])
def test_damaged_progress_stops_nothing(room, home, damage):
    home.mkdir(exist_ok=True)
    text = damage if isinstance(damage, str) else json.dumps({"version": 1, "settings": damage})
    (home / "progress.json").write_text(text)
    room.factory.switch_profile(profiles.FIRST)
    assert win(room)[1].headline.text == "You win"
    assert len(room.factory.progress.history(FOUR)) == 1
    assert len(room.warnings) == len(list(home.glob("progress.json.damaged-*"))) == isinstance(damage, str)


def test_each_profile_has_its_own_games_results_name_and_progress(room, home):
    factory = room.factory

    def owned():
        counts = map(
            len, (factory.library.entries(), factory.library.results(FOUR.id), factory.progress.history(FOUR))
        )
        return factory.player_name, *counts

    factory.preferences.set(settings.NAME, "Ann")
    win(room)[0].close()
    factory.add_profile()
    assert (owned(), profiles.current()) == (("Player", 0, 0, 0), 2)
    factory.preferences.set(settings.NAME, "../Bo")
    factory.switch_profile(profiles.FIRST)
    assert owned() == ("Ann", 1, 1, 1)
    assert profiles.read(2).name == "../Bo"
    factory.switch_profile(2)
    factory.delete_profile()
    assert (owned(), profiles.numbers()) == (("Ann", 1, 1, 1), [1])
    with pytest.raises(parlour.OptionError, match="first profile"):
        factory.delete_profile()
    assert (home / "library.sqlite").exists()


def test_there_are_at_most_twelve_profiles(room):
    for _profile in range(11):
        room.factory.add_profile()
    with pytest.raises(parlour.OptionError, match="at most 12"):
        room.factory.add_profile()
