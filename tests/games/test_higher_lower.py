import pickle
from collections import Counter

import pytest

import parlour
from parlour.core.events import Chance, Played
from parlour.games.higher_lower import HigherLower
from parlour.testing import check

RANKS = "23456789TJQKA"


def play(position, *guesses, **options):
    match = parlour.new("higher-lower", position=position, **options)
    for guess in guesses:
        match.play(guess)
    return match


def dealt(match):
    return match.position.partition("|")[0]


def guess_right(match):
    """Peek by undoing, which does not deal again."""
    match.play("higher")
    if match.outcome and match.outcome.winner is None:
        match.undo()
        match.play("lower")


def test_it_conforms_in_won_games_too():
    check(HigherLower(screens=1), matches=60)


@pytest.mark.parametrize(
    ("position", "guess", "score", "after"),
    [
        ("7K|A29", "higher", 1, "7KA|29"),
        ("7K|2A9", "lower", 1, "7K2|A9"),
        ("7K|K", "higher", 0, "7KK|"),
        ("7K|K", "lower", 0, "7KK|"),
        ("7K|2A9", "higher", 0, "7K2|A9!"),
        ("K|A", "lower", 0, "KA|!"),
        ("|9T", "higher", 1, "9T|"),
    ],
)
def test_one_guess(position, guess, score, after):
    match = play(position, guess)
    assert (match.scores["Score"], match.position) == (score, after)
    assert (match.outcome is not None) == after.endswith("!")


def test_an_equal_card_uses_up_a_guess():
    match = play("2|22345", *["higher"] * 5, screens=1)
    assert match.scores == {"Score": 3, "Screens": 1}
    assert match.outcome.winner == 0


def test_a_wrong_fifth_guess_completes_no_screen():
    match = play("3|45672", *["higher"] * 5, screens=1)
    assert match.scores == {"Score": 4, "Screens": 0}
    assert match.outcome.winner is None


def test_a_position_counts_from_zero():
    match = play("23456789|T", screens=1)
    assert (match.scores, match.to_move) == ({"Score": 0, "Screens": 0}, (0,))


def test_a_finished_position_stays_finished():
    won = play("2|34567", *["higher"] * 5, screens=1)
    assert play(won.position).outcome.winner == 0
    assert play("7K2|!").outcome.winner is None


def test_presets():
    games = [HigherLower(preset) for preset in HigherLower.presets]
    assert [None if game.endless else game.screens for game in games] == [1, 3, 40, None]
    assert HigherLower() == games[2]


def test_every_52_cards_are_a_whole_deck_and_the_seed_decides_their_order():
    def deal(seed):
        match = play("A|AA", preset="endless", seed=seed)
        while len(dealt(match)) < 156:
            guess_right(match)
        return dealt(match)

    cards = deal(1)
    decks = [cards[top : top + 52] for top in (0, 52, 104)]
    assert all(Counter(deck) == Counter(RANKS * 4) for deck in decks)
    assert len(set(decks)) == 3
    assert deal(1) == cards != deal(2)


@pytest.mark.parametrize("typed", ["7t|2a", " 7 10 | 2 A\n"])
def test_a_position_is_read_as_people_type_it(typed):
    assert play(typed).position == "7T|2A"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "not a position") for text in ("", "7K", "7X|", "7|8|9", "1|0", "7!|", "7|!!")),
        ("777|77", "only four cards of the rank 7"),
        (RANKS * 4 + "|KKKKK", "only four cards of the rank K"),
        ("|7!", "before a card is dealt"),
    ],
)
def test_a_wrong_position_is_refused(text, cause):
    with pytest.raises(parlour.PositionError, match=cause):
        play(text)


def test_guesses_may_be_shortened():
    assert play("2|A3", "H", "low").moves == ["higher", "lower"]
    for text in ("", "same", "highest"):
        with pytest.raises(parlour.UnreadableMoveError, match="say higher or lower"):
            play("2|A3", text)


@pytest.mark.parametrize(("position", "card"), [("7777|", "7"), ("7|8", "9"), ("7|", "23"), ("7|", "")])
def test_a_record_cannot_deal_an_impossible_card(position, card):
    with pytest.raises(parlour.PositionError, match="cannot come next"):
        parlour.Match(HigherLower(), 0, position, [Played(0, "higher"), Chance(card)])


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        ("5|", "higher", "76% safe, with 36 higher, 12 lower and 3 equal in 51 unseen cards"),
        ("AAAAKKKKQQQQ7|", "lower", "59% safe, with 16 higher, 20 lower and 3 equal in 39 unseen cards"),
        ((RANKS * 4)[:-1] + "|", "higher", "100% safe, with 1 higher, 0 lower and 0 equal in 1 unseen card"),
        (RANKS * 4 + "|", "lower", "100% safe, with 0 higher, 48 lower and 4 equal in 52 unseen cards"),
    ],
)
def test_the_hint_counts_the_unseen_cards(position, move, reason):
    match = play(position)
    assert parlour.analyse(match).move == move
    assert match.game.explain(match.view(0).state, 0, move) == reason


def test_no_view_hint_or_computer_reaches_an_undealt_card():
    def known(match):
        views = [match.view(seat) for seat in (0, None)]
        moves = [parlour.Computer(level, seed=1).choose(match) for level in range(1, 9)]
        hint = parlour.analyse(match).move
        return (
            pickle.dumps(views),
            views[0].position,
            moves,
            hint,
            match.game.explain(views[0].state, 0, hint),
        )

    matches = [play(f"2|9{rest}", "higher", seed=seed) for seed, rest in enumerate(("", "AAK", "234"))]
    matches[1].play("higher")
    matches[1].undo()  # now its next card is on record as well
    first, *others = map(known, matches)
    assert others == [first, first]
    assert first[1] == "29|"
