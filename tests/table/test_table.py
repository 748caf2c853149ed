import pytest

import parlour
from parlour.table import commentary
from parlour.table.clocks import TimeControl
from parlour.table.news import News
from parlour.table.seats import read_seats

ANY = None


@pytest.mark.parametrize(("seats", "first_turn"), [("human,1", 0), ("1,human", 1)])
def test_undo_stops_at_each_of_the_humans_turns_and_no_earlier(room, seats, first_turn):
    table = room.sit("reversi", seats)
    room.play(table, ANY, ANY)
    for turns in 1, 0:
        table.undo()
        assert (len(table.match.moves), table.busy) == (first_turn + 2 * turns, False)
    table.undo()
    assert room.news[-1] == News("refused", "There is no move to undo")


@pytest.mark.parametrize("seats", ["human,1", "1,human"])
def test_undo_after_the_end_returns_to_the_humans_last_turn(room, seats):
    table = room.sit("four-in-a-row", seats)
    while not table.match.outcome:
        room.play(table, ANY)
    played = table.match.moves
    table.undo()
    assert table.human_to_move is not None
    assert len(played) - len(table.match.moves) in (1, 2)
    table.redo()
    assert table.match.moves == played


def test_two_computers_play_to_the_end(room):
    assert room.sit("four-in-a-row", "1,2").match.outcome


def test_nobody_moves_for_the_computer(room):
    table = room.sit("reversi", "human,1")
    table.play("f5")
    assert not table.play("d6")
    assert room.news[-1].text == "It is the computer's turn"


def test_looking_back_destroys_nothing_until_the_computer_is_told_to_play_on(room):
    table = room.sit("reversi", "human,1")
    room.play(table, ANY, ANY)
    table.look_at(1)
    assert (table.busy, table.can_play_on, len(table.timeline.turns)) == (False, True, 5)
    assert room.house.library.latest("reversi").moves == 4
    table.play_on()
    room.settle(table)
    assert (len(table.timeline.turns), table.sitting.helped) == (3, True)


@pytest.mark.parametrize("ending", ["resign", "agree_draw"])
def test_a_game_ends_where_it_stands_and_not_where_it_is_looked_at(room, ending):
    table = room.sit("reversi", "human,human")
    room.play(table, "f5", "d6", "c3")
    for _again in range(2):
        table.look_at(1)
        getattr(table, ending)()
        assert (table.match.moves, table.is_over) == (["f5", "d6", "c3"], True)
    assert room.news[-1] == News("refused", "The game is over")


@pytest.mark.parametrize("step", ["undo", "redo"])
def test_undo_and_redo_only_look_while_the_player_is_looking(room, step):
    table = room.sit("reversi", "human,human")
    room.play(table, "f5", "d6", "c3")
    table.resign()
    table.look_at(1)
    getattr(table, step)()
    assert len(table.match.moves) == {"undo": 0, "redo": 2}[step]
    assert (table.record().moves, table.sitting.helped) == (["f5", "d6", "c3"], False)
    table.close()
    assert room.house.library.latest("reversi").finished


def test_an_undo_is_stored_and_can_be_redone_after_reopening(room):
    table = room.sit("reversi", "human,human")
    room.play(table, "f5", "d6")
    table.undo()
    table.close()
    again = room.begin(room.house.resume(table.game))
    assert again.match.moves == ["f5"]
    again.redo()
    assert again.match.moves == ["f5", "d6"]


def test_a_finished_game_is_followed_by_a_new_one_like_it(room):
    table = room.sit("reversi", "human,2", width=6)
    table.resign()
    again = room.house.resume(parlour.catalogue()["reversi"])
    assert (again.match.moves, again.game, again.sitting.seats) == ([], table.game, (None, 2))


def test_a_game_from_elsewhere_does_not_take_the_computer_out_of_the_next(room):
    match = parlour.new("reversi")
    match.tags |= {"Black": "Ann", "White": "Bo"}
    match.resign(0)
    assert room.begin(room.house.welcome(match)).sitting.seats == (None, None)
    assert room.house.resume(match.game).sitting.seats == (None, 3)


def test_game_time_stops_while_paused_or_closed(room):
    table = room.sit("reversi", "human,human")
    room.play(table, "f5")
    for seconds, then in (5, lambda: table.pause(True)), (100, lambda: table.pause(False)), (2, table.close):
        room.time += seconds
        then()
    room.time += 1000
    assert room.house.resume(table.game).sitting.game_time.seconds == 7


def test_clocks_start_with_the_first_move_and_add_the_increment(room):
    table = room.sit("reversi", "human,human", clock="1+2")
    for seconds, move in (30, "f5"), (10, "d6"), (4, "c3"):
        room.time += seconds
        room.play(table, move)
    assert [table.sitting.clocks.left(seat) for seat in (0, 1)] == [60, 52]


def test_a_move_after_the_flag_has_fallen_loses_on_time(room):
    table = room.sit("reversi", "human,human", clock="1+0")
    room.play(table, "f5")
    room.time += 61
    table.play("d6")
    assert (table.match.moves, commentary.result(table)) == (["f5"], "Dark wins: out of time")


def test_the_computer_thinks_for_less_when_short_of_time(room):
    table = room.sit("reversi", "human,8", clock="1+0")
    table.match.tags["TimeLeft"] = "60,2"
    allowed, think = [], room.house.worker.think
    room.house.worker.think = lambda *question: allowed.append(question[-1]) or think(*question)
    room.play(room.begin(room.house.seat(table.match)), "f5")
    assert 0 < allowed[0] < 0.1


@pytest.mark.parametrize(
    ("position", "agrees"),
    [
        ("B:WK32:BK1,K2,K3,K4", True),
        ("B:WK29,K30,K31,K32:BK1", False),
        ("B:W6:BK1,K3,K4", True),  # with only one move, there is still a value
    ],
)
def test_the_computer_takes_a_draw_only_if_it_suits_it(room, position, agrees):
    table = room.sit("checkers", "human,3", position=position)
    table.offer_draw()
    room.settle(table)
    assert bool(table.match.outcome) == agrees


def test_a_hint_marks_the_result_as_helped(room):
    table = room.sit("reversi", "human,1")
    table.ask_for_hint()
    room.settle(table)
    assert table.hint.move in table.match.legal_moves()
    table.resign()
    assert [(result.verdict, result.helped) for result in room.house.library.results("reversi")] == [
        ("lost", 1)
    ]


@pytest.mark.parametrize("text", ["human", "human,9", "human,robot", "1,2,3"])
def test_wrong_seats_are_refused(text):
    with pytest.raises(parlour.OptionError):
        read_seats(text, parlour.catalogue()["reversi"])


@pytest.mark.parametrize(("text", "control"), [("5+3", (5, 3)), (" 10 ", (10, 0)), ("1 + 0", (1, 0))])
def test_a_clock_is_read_as_people_write_it(text, control):
    assert TimeControl.read(text) == control
