import pytest

import parlour
from parlour.analysis.judgement import turning_point
from parlour.analysis.score import Score, ratings, reason_for
from playing import after, after_random_moves, move_values

#: Endings that any machine solves long before the time is up, so that no result depends on its speed.
AMPLE = 60
ENDINGS = {
    "reversi": (52, {}),
    "four-in-a-row": (10, {"width": 5, "height": 4}),
    "samegame": (0, {"width": 5, "height": 4}),
}


def from_here(match):
    return parlour.new(match.game, position=match.position)


def play_best(match):
    while match.to_move:
        values = move_values(match)
        match.play(max(values, key=values.get))


def with_a_choice(game):
    """An ending in which the mover can win or lose, or alone can halve the score."""
    plies, options = ENDINGS[game]
    for seed in range(100):
        match = from_here(after_random_moves(game, plies, seed, **options))
        values = move_values(match)
        best, worst = max(values.values()), min(values.values())
        if best > 2 * worst if game == "samegame" else best > 0 > worst:
            return match, values
    raise AssertionError("no such ending")


@pytest.mark.parametrize("game", ENDINGS)
def test_a_planted_blunder_is_measured_exactly_and_turns_the_game(game):
    match, values = with_a_choice(game)
    worst = match.play(min(values, key=values.get))
    play_best(match)
    blunder, *rest = judgements = parlour.review(match, AMPLE)
    assert (blunder.move, blunder.verdict, blunder.exact) == (worst, "blunder", True)
    assert blunder.loss == max(values.values()) - values[worst]
    assert values[blunder.best] == max(values.values())
    assert {(later.verdict, later.loss, later.exact) for later in rest} == {("best", 0, True)}
    assert [judgement.move for judgement in judgements] == match.moves
    assert turning_point(match.game, judgements) is blunder
    assert after(match.game, blunder.line, position=from_start(match)).moves[0] == blunder.best


def from_start(match):
    match.go_to(0)
    return match.position


@pytest.mark.parametrize(
    ("game", "position", "move"),
    [
        ("ataxx", "7/7/7/2xx1o1/7/7/7 x 0 1", "d4d6"),  # it could have taken Blue's last piece
        ("checkers", "B:W23,27,31,32:B1,2,12,15", "12-16"),  # 23-19 now gives up one man to take two
    ],
)
def test_a_planted_blunder_is_found_by_the_search(game, position, move):
    [judgement] = parlour.review(after(game, [move], position=position))
    assert (judgement.move, judgement.verdict) == (move, "blunder")
    assert judgement.loss > 0
    assert judgement.best != move


def test_the_advantage_is_the_first_players_and_only_moves_before_the_cursor_count():
    match = after("four-in-a-row", "1212171", width=7)
    match.go_to(6)
    judgements = parlour.review(match)
    assert [(each.number, each.seat) for each in judgements] == [(n + 1, n % 2) for n in range(6)]
    assert (judgements[-1].verdict, judgements[-1].best, judgements[-1].advantage) == ("blunder", "1", 1)
    assert judgements[-1].reason.startswith("blocks four in column 1")


def test_a_game_without_a_fault_has_no_turning_point():
    match, _values = with_a_choice("reversi")
    play_best(match)
    assert turning_point(match.game, parlour.review(match, AMPLE)) is None


@pytest.mark.parametrize("game", ["lines", "higher-lower", "rock-paper-scissors"])
def test_games_of_luck_are_refused(game):
    with pytest.raises(parlour.OptionError, match="luck"):
        parlour.review(parlour.new(game))


def test_a_wrong_time_is_refused_and_no_moves_are_no_error():
    assert parlour.review(parlour.new("reversi")) == []
    with pytest.raises(parlour.OptionError, match="seconds"):
        parlour.review(parlour.new("reversi"), -1)


@pytest.mark.parametrize("game", ENDINGS)
def test_exact_ratings_are_the_true_values(game):
    match, values = with_a_choice(game)
    *_earlier, lines = parlour.think(match, lines=len(values))
    rated = ratings(match.game, match.state, lines)
    assert sorted(rated, key=lambda move: (rated[move].rank, move)) == sorted(
        values, key=lambda move: (values[move], move)
    )
    assert all(rating.proven for rating in rated.values())


@pytest.mark.parametrize(
    ("game", "start", "move", "value", "reason"),
    [
        ("four-in-a-row", "31313", "3", None, "blocks four in column 3"),
        ("four-in-a-row", "313132", "3", 18, "makes four, and wins"),
        ("four-in-a-row", "3344", "5", 18, "threatens four in columns 2 and 6, and wins in 2"),
        ("four-in-a-row", "3131", "3", None, "threatens four in column 3"),
        ("four-in-a-row", "", "4", 1, "wins in 21"),
        ("four-in-a-row", "", "3", 0, "holds the draw"),
        ("four-in-a-row", "", "1", None, ""),
        ("reversi", "-OX-/----/-XO-/---- X", "a1", 6, "takes the corner, and wins by 6 discs"),
        ("reversi", "----/-OX-/-XO-/---- X", "b1", -1, "keeps the loss to 1 disc"),
        ("reversi", "XO--/----/----/XO-- X", "c1", None, "makes Light pass"),
        ("ataxx", "7/7/4o2/2x1o2/7/7/7 x 0 1", "d4", None, "takes 2 pieces"),
        ("ataxx", "7/7/4o2/2x1o2/7/7/7 x 0 1", "c4a4", None, ""),
        ("checkers", "B:W18,26:B14", "14x23x30", None, "takes two pieces"),
        ("checkers", "W:W23,27,31:B1,7,15", "23-19", None, "trades one for one"),
        ("checkers", "W:W23,27,31,32:B1,15,16", "23-19", None, "gives up one man to take two"),
        ("checkers", "W:WK23,27,31,32:B1,15,16", "23-19", None, "gives up one piece to take two"),
        ("checkers", "W:W23,27,32:B1,15,16", "23-19", None, ""),
        ("checkers", "W:W23,28,32:B1,15,16", "28-24", None, ""),
        ("checkers", "W:W5:B20", "5-1", None, "crowns a king"),
        ("samegame", "010/010", "b2", None, "brings 4 tiles together"),
        ("samegame", "0110/0110", "b2", None, "scores 4"),
        ("samegame", "00/00", "a2", 1004, "clears the board, and leads to 1004, the best score left"),
    ],
)
def test_reasons(game, start, move, value, reason):
    match = after(game, start) if game == "four-in-a-row" else parlour.new(game, position=start)
    state, seat = match.state, match.mover()
    if move not in match.legal_moves():
        move = match.play(move)
    assert reason_for(match.game, state, seat, move, None if value is None else Score(value, True)) == reason


def test_wins_in_counts_the_winners_moves():
    match, values = with_a_choice("four-in-a-row")
    said = match.game.explain_value(match.state, match.mover(), max(values.values()))
    play_best(match)
    moves = (len(match.moves) + 1) // 2
    assert said == (f"wins in {moves}" if moves > 1 else "wins")


def test_the_command_prints_the_same(shell):
    match, values = with_a_choice("reversi")
    worst = match.play(min(values, key=values.get))
    play_best(match)
    match.save(shell.folder / "game.parlour")
    listed = shell.json("review", "game.parlour", "--seconds", AMPLE)
    judgements = parlour.review(match, AMPLE)
    assert [(each["move"], each["verdict"], each["loss"], each["exact"]) for each in listed] == [
        (each.move, each.verdict, each.loss, each.exact) for each in judgements
    ]
    assert [each["number"] for each in listed if each["turning_point"]] == [1]
    text = shell.output("review", "game.parlour", "--seconds", AMPLE)
    assert f"The turning point was move 1, {worst}. Better was " in text
