import pytest

import parlour
import reference
from games.boards import cues, names, paths, play, refusal, rows, shown, steps
from parlour import IllegalMoveError, OptionError, Outcome, PositionError
from parlour.games.checkers import reasons
from parlour.search.perft import perft

ENGLISH, INTERNATIONAL = "english", "international"


def from_fen(fen, variant=ENGLISH, **options):
    return parlour.new("checkers", position=fen, variant=variant, **options)


def drawn(drawing, side, variant=ENGLISH):
    """Men are `b` and `w`, kings are capitals, and White moves up."""
    board = rows(drawing).split("/")
    squares = "".join(row[1 - number % 2 :: 2] for number, row in enumerate(board))
    lists = {"b": [], "w": []}
    for number, piece in enumerate(squares, 1):
        if piece != ".":
            lists[piece.lower()].append(f"K{number}" if piece.isupper() else str(number))
    match = from_fen(f"{side}:W{','.join(lists['w'])}:B{','.join(lists['b'])}", variant, size=len(board))
    assert shown(match) == rows(drawing), "a piece is drawn on a light square"
    return match


@pytest.mark.parametrize(
    ("variant", "seats", "fen", "counts"),
    [
        (ENGLISH, ("Black", "White"), "B:W21-32:B1-12", [7, 49, 302, 1469, 7361]),
        (INTERNATIONAL, ("White", "Black"), "W:W31-50:B1-20", [9, 81, 658, 4265, 27117]),
    ],
)
def test_the_start_and_its_perft(variant, seats, fen, counts):
    match = parlour.new("checkers", variant=variant)
    assert (match.game.seats, match.to_move) == (seats, (0,))
    assert seats[match.game.bottom_seat] == "White"
    assert match.position == from_fen(fen, variant).position
    assert [perft(match, depth, kernel=False) for depth in range(1, 6)] == counts


def test_every_row_of_the_published_perft_table():
    for line in reference.lines("checkers/perft.tsv")[1:]:
        variant, name, fen, counts = line.split("\t")
        for depth, count in enumerate(map(int, counts.split(",")), 1):
            if count < 20_000:
                assert perft(from_fen(fen, variant), depth, kernel=False) == count, (name, depth)


@pytest.mark.parametrize("variant", [ENGLISH, INTERNATIONAL])
@pytest.mark.parametrize(("size", "men"), [(6, 6), (8, 12), (10, 20), (12, 30), (14, 42)])
def test_every_size(variant, size, men):
    match = parlour.new("checkers", variant=variant, size=size)
    assert match.scores == {"Black": men, "White": men}
    assert len(match.legal_moves()) == size - 1


@pytest.mark.parametrize("size", [4, 7, 16])
def test_other_sizes_are_refused(size):
    with pytest.raises(OptionError, match="from 6 to 14 in steps of 2"):
        parlour.new("checkers", size=size)


# Captures.

BEHIND = """
    . b . . . .
    . . . . . .
    . . . w . .
    . . b . . .
    . . . . . .
    . . . . . .
"""


def test_only_international_men_capture_backwards():
    assert drawn(BEHIND, "W").legal_moves() == ["8-5", "8-6"]
    assert drawn(BEHIND, "W", INTERNATIONAL).legal_moves() == ["8x13"]


ONE_OR_TWO = """
    . . . . . .
    . . b . . .
    . . . . . .
    . . b . B .
    . . . w . .
    w . . . . .
"""


def test_any_english_capture_may_be_chosen():
    assert sorted(drawn(ONE_OR_TWO, "W").legal_moves()) == ["14x7x2", "14x9"]


def test_the_longest_international_capture_is_compulsory_and_a_king_counts_as_one():
    match = drawn(ONE_OR_TWO, "W", INTERNATIONAL)
    assert match.legal_moves() == ["14x7x2"]
    assert refusal(match, "14x9") == ("You must capture the most pieces: 14x7x2", ["14"])


def test_a_capture_is_compulsory_and_the_refusal_shows_where():
    match = drawn(ONE_OR_TWO, "W")
    reason = "You must capture: 14x9 or 14x7x2", ["14"]
    assert refusal(match, "16-13") == refusal(match, click="16") == reason
    assert names(match, match.game.marks(match.state).targets) == ["14"]
    assert refusal(match, "14x7") == ("You must capture all the way: 14x7x2", ["2"])


def test_a_capture_hops_then_takes_then_crowns():
    match = drawn(ONE_OR_TWO, "W")
    assert names(match, match.game.preview(match.state, "14x7x2").activated) == ["11", "5"]
    assert match.play("14x2") == "14x7x2"
    assert [match.game.grid.name(cell) for cell in steps(match)[0][0].waypoints] == ["14", "7", "2"]
    assert cues(match) == ["jump", "capture", "crown"]
    assert match.position == "B:WK2,16:BK12"


THROUGH_THE_FAR_ROW = """
    . . . . . .
    . . b . b .
    . w . . . .
    . . . . . .
    . b . . . .
    . . . . . .
"""


def test_crowning_ends_an_english_capture():
    match = drawn(THROUGH_THE_FAR_ROW, "W")
    assert match.legal_moves() == ["7x2"]
    assert play(match, "7x2").position == "B:WK2:B6,13"


def test_an_international_man_passes_through_the_far_row_uncrowned():
    match = drawn(THROUGH_THE_FAR_ROW, "W", INTERNATIONAL)
    assert match.legal_moves() == ["7x2x9"]
    assert (play(match, "7x2x9").position, cues(match)) == ("B:W9:B13", ["jump", "capture"])


RING = """
    . . . W . .
    . . b . b .
    . . . . . .
    . . b . b .
    . . . . . .
    . . . . B .
"""


@pytest.mark.parametrize("variant", [ENGLISH, INTERNATIONAL])
@pytest.mark.parametrize("typed", ["2x7x14x9x2", "2x9x14x7x2", "2x2"])
def test_a_ring_is_one_move_either_way_round(variant, typed):
    match = drawn(RING, "W", variant)
    assert match.legal_moves() == ["2x7x14x9x2"]
    assert sorted(match.game.spell(path.cells) for path in paths(match, "2")) == ["2-7-14-9-2", "2-9-14-7-2"]
    assert match.play(typed) == "2x7x14x9x2"
    assert match.position == "B:WK2:BK18"


def test_a_shortened_capture_must_fit_one_move():
    board = """
        . . . b . .
        . . w . w .
        . . . . . .
        . . w . w .
        . . . . . .
        . . . . . .
    """
    match = drawn(board, "B")
    assert refusal(match, "2x14") == ("More than one capture fits: choose 2x7x14 or 2x9x14", ["7", "9"])
    assert sorted(path.move for path in paths(match, "2")) == ["2x7x14", "2x9x14"]


def test_only_international_kings_fly():
    board = """
        . . . . . .
        . . . . . .
        . . . . . .
        . . b . . .
        . . . . . .
        W . . . . .
    """
    assert drawn(board, "W").legal_moves() == ["16-13"]
    assert sorted(drawn(board, "W", INTERNATIONAL).legal_moves()) == ["16x3", "16x6", "16x8"]


def test_a_jumped_piece_stays_in_the_way_until_the_move_is_over():
    # If either man left the board at once, the king could turn back for the other.
    board = """
        . . . . . .
        . . . . b .
        . . . W . .
        . . . . . .
        . b . . . .
        . . . . . .
    """
    assert drawn(board, "W", INTERNATIONAL).legal_moves() == ["8x3", "8x16"]


# Thousands of routes.

LATTICE = "9-14,23-28,37-42,51-56,65-70,79-84"


def test_a_position_with_a_million_partial_captures_is_refused():
    with pytest.raises(PositionError, match="1,000 whole captures, and 20,000 partial ones"):
        from_fen(f"W:WK2:B{LATTICE}", INTERNATIONAL, size=14)


def test_so_is_a_move_that_leads_to_one():
    match = from_fen(f"B:WK2:B{LATTICE},K98", INTERNATIONAL, size=14)
    with pytest.raises(IllegalMoveError, match="too many ways to capture"):
        match.play("98-91")
    assert (match.moves, match.to_move) == ([], (1,))


def test_english_kings_have_the_same_limits():
    with pytest.raises(PositionError, match="too many ways to capture"):
        from_fen(f"W:WK2:B{LATTICE}", size=14)


def test_of_too_many_routes_each_capture_offers_some_and_any_can_be_typed():
    match = from_fen("W:WK2:B9-13,23-27,37-41,51-55", INTERNATIONAL, size=14)
    game, moves, offered = match.game, match.legal_moves(), paths(match, "2")
    assert {path.move for path in offered} == set(moves)
    assert len(offered) <= 500
    graph = game._movement.capture_graph(match.state, game.grid.find("2"))
    spare = [
        (route, move)
        for move, capture in zip(moves, game._movement.captures(match.state), strict=True)
        for route in set(graph.routes(capture.stage)) - {path.cells for path in offered}
    ]
    assert spare
    for route, move in spare[:3]:
        assert game.read_move(match.state, game.spell(route), 0) == move


# The end.


def test_a_side_with_no_move_loses():
    assert play(from_fen("B:W15:B11"), "11x18").outcome == Outcome(0, "every piece taken")
    assert play(from_fen("B:W5:B2,K6"), "6-1").outcome == Outcome(0, "no move left")


@pytest.mark.parametrize(
    ("variant", "fen", "shuffle"),
    [
        (ENGLISH, "B:WK32:BK1", "1-5 32-28 5-1 28-32"),
        (INTERNATIONAL, "W:WK50,36:BK1,15", "50-44 1-7 44-50 7-1"),
    ],
)
def test_the_third_repetition_is_a_draw(variant, fen, shuffle):
    match = play(from_fen(fen, variant), f"{shuffle} {shuffle}")
    assert match.outcome == Outcome(None, "third repetition")
    match.undo()
    assert match.outcome is None


def wander(match, plies=100, seen=()):
    """Move kings, with no repetition and no capture on offer, for `plies` or until the game is drawn."""
    if match.outcome or not plies:
        return match
    before = match.position
    for move in match.legal_moves():
        is_king = f"K{move.partition('-')[0]}," in before.replace(":", ",") + ","
        match.play(move)
        is_quiet = is_king and match.position not in seen and "x" not in "".join(match.legal_moves())
        if is_quiet and wander(match, plies - 1, {*seen, before}):
            return match
        match.undo()
    return None


@pytest.mark.parametrize(
    ("variant", "fen", "moves", "reason"),
    [
        (ENGLISH, "B:WK29,K32:BK1,K4", 40, "with no capture and no man moved"),
        (ENGLISH, "B:WK29,K30,K32:BK1", 40, "with no capture and no man moved"),
        (INTERNATIONAL, "W:WK47,K50:BK1,K2", 25, "with no capture and no man moved"),
        (INTERNATIONAL, "W:WK47,K48,K49,K50:BK1", 25, "with no capture and no man moved"),
        (INTERNATIONAL, "W:WK47,K49,K50:BK1", 16, "against a lone king"),
        (INTERNATIONAL, "W:WK47,49,50:BK1", 16, "against a lone king"),
        (INTERNATIONAL, "B:WK50:BK1,2,3", 16, "against a lone king"),
        (INTERNATIONAL, "W:WK47,K50:BK1", 5, "against a lone king"),
        (INTERNATIONAL, "W:WK47,50:BK1", 5, "against a lone king"),
        (INTERNATIONAL, "W:WK47:BK1", 5, "against a lone king"),
    ],
)
def test_each_limit_on_moves(variant, fen, moves, reason):
    match = wander(from_fen(fen, variant))
    assert (len(match.moves), match.outcome) == (2 * moves, Outcome(None, f"{moves} moves each {reason}"))


def test_moving_a_man_starts_the_count_again():
    match = play(wander(from_fen("W:WK47,K48,46:BK1,K2", INTERNATIONAL), 10), "46-41")
    assert len(wander(match).moves) == 11 + 50


def test_moving_a_man_buys_no_time_against_a_lone_king():
    match = play(wander(from_fen("W:WK47,46:BK1", INTERNATIONAL), 4), "46-41")
    assert len(wander(match).moves) == 10


def test_the_count_against_a_lone_king_begins_when_the_ending_arises():
    match = play(from_fen("W:WK47,7:BK35", INTERNATIONAL), "7-1")
    assert len(wander(match).moves) == 10
    match = play(from_fen("W:W46,7:BK35", INTERNATIONAL), "7-1")
    assert len(wander(match).moves) == 1 + 10


@pytest.mark.parametrize(
    ("quiet_plies", "plies", "moves"), [(2, 14, 5), (20, 32, 5), (22, 32, 16), (28, 32, 16), (30, 32, 16)]
)
def test_a_capture_starts_the_count_of_5_and_does_not_stop_the_count_of_16(quiet_plies, plies, moves):
    match = wander(king_given_away(quiet_plies))
    assert (len(match.moves), match.outcome) == (
        plies,
        Outcome(None, f"{moves} moves each against a lone king"),
    )


def king_given_away(quiet_plies):
    """Three kings hunt one for so many plies, then lose one of their number, and the game is quiet again."""
    match = wander(from_fen("W:WK47,K49,K50:BK1", INTERNATIONAL), quiet_plies)
    for move in match.legal_moves():
        for capture in [each for each in play(match, move).legal_moves() if each.count("x") == 1]:
            if "x" not in "".join(play(match, capture).legal_moves()):
                return match
            match.undo()
        match.undo()
    raise AssertionError("no king can be given away")


def test_a_capture_does_not_restart_the_count_of_5():
    match = play(from_fen("W:WK47,K50:BK1", INTERNATIONAL), "50-45 1-6 45-50 6-1 50-28 1-6 28-22 6x28")
    assert len(wander(match).moves) == 10


# Text.


@pytest.mark.parametrize(
    "text",
    [
        "b:w21,k22:b1,2,3",
        "B:B1-3:W21,K22.",
        " B: W21, K22 : B01, 02, 03\r\n",
        '[FEN "B:WK22,21:B1-3."]',
    ],
)
def test_positions_as_people_paste_them(text):
    assert from_fen(text).position == "B:W21,K22:B1,2,3"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("W21:B1", "begin with the side to move"),
        ("B:W21", "each colour once"),
        ("B:W21:B21", "square 21 twice"),
        ("B:W33:B1", "run from 1 to 32"),
        ("B:W24-21:B1", "runs backwards"),
        ("B:W2:B5", "write K2"),
        ("B:WQ21:B1", "has 'Q21'"),
    ],
)
def test_bad_positions(text, cause):
    with pytest.raises(PositionError, match=cause):
        from_fen(text)


@pytest.mark.parametrize("typed", ["9-14", "09-14", "9 - 14", "9X14", "b6-c5"])
def test_moves_as_people_write_them(typed):
    assert parlour.new("checkers").play(typed) == "9-14"


@pytest.mark.parametrize(
    ("move", "reason", "cells"),
    [
        ("14-18", "You have no piece on 14", ["14"]),
        ("22-18", "The piece on 22 is not yours", ["22"]),
        ("1-5", "Square 5 is already taken", ["5"]),
        ("9-18", "The piece on 9 cannot move to 18", ["18", "9"]),
        ("15-11", "Only a king may step backwards", ["15"]),
        ("9x18x27", "The piece on 9 has nothing to capture", ["9"]),
        ("9-b5", "Pieces stay on the dark squares", ["b5"]),
        ("9-33", "There is no square '33': on this 8×8 board they run from 1 to 32", []),
        ("9", "'9' is not a move: write its squares, such as 11-15 or 22x15x8", []),
    ],
)
def test_a_refused_move_says_why(move, reason, cells):
    assert refusal(play(parlour.new("checkers"), "11-15 21-17"), move) == (reason, cells)


def test_a_blocked_piece_cannot_be_picked_up():
    assert refusal(parlour.new("checkers"), click="1") == ("The piece on 1 has nowhere to go", ["1"])


# The computer.


def test_a_piece_that_is_about_to_be_taken_counts_as_lost():
    safe, exposed = (from_fen(f"W:W22,32:B1,{square}") for square in (14, 18))
    assert abs(safe.game.evaluate(safe.state, 0)) < 50
    assert exposed.game.evaluate(exposed.state, 0) < -50


def test_an_exchange_among_24_kings_is_explained():
    fen = "W:WK38,K26,K42,K11,K47,K33,K15,K1,K13,K35,K36,K44:BK49,K45,K23,K40,K30,K18,K43,K48,K50,K28,K27,K24"
    match = from_fen(fen, INTERNATIONAL)
    assert {move: match.game.explain(match.state, 0, move) for move in match.legal_moves()} == {
        "13x22x31": "gives up five pieces to take 7",
        "33x22x31": "gives up five pieces to take 8",
    }


def test_an_exchange_that_is_too_long_to_follow_goes_unexplained(monkeypatch):
    match = drawn(ONE_OR_TWO, "W")
    assert match.game.explain(match.state, 0, "14x7x2") == "takes two pieces"
    monkeypatch.setattr(reasons, "_MOST_POSITIONS", 0)
    assert match.game.explain(match.state, 0, "14x7x2") == ""


def test_the_computer_gives_one_to_take_two():
    board = """
        . . . . . . . b
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . b . b . .
        . . . . . . . .
        . . . w . w . .
        . . . . . . w .
    """
    assert parlour.Computer(5, seconds=60, seed=0).choose(drawn(board, "W")) == "27-23"
