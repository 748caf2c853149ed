"""The archive and the explorer, held to what replaying every game gives."""

import sqlite3
from collections import Counter
from contextlib import closing
from functools import cache

import pytest

import parlour
import reference
from core.toys import Cup, Kalah
from parlour.core.keys import keys_of, symmetries
from parlour.formats import saves
from parlour.storage import index, records
from parlour.storage.archive import FILE_NAME, Archive, Query
from parlour.storage.importing import import_files
from parlour.storage.library import Library
from parlour.storage.own_games import OwnGames
from playing import played_randomly


@pytest.fixture
def archive(home):
    with closing(Archive(home)) as archive:
        yield archive


def game_of(moves, game="reversi", options=None, **tags):
    match = parlour.new(game, seed=0, **options or {})
    for move in moves.split():
        match.play(move)
    match.tags.update(tags)
    return match


def add(archive, *matches):
    return archive.add([records.of_match(match) for match in matches])


def rows(explored):
    return [tuple(each[:5]) for each in explored]


@cache
def images(game):
    return symmetries(game.grid, game.symmetry)


def plainly(game, state):
    """A position up to symmetry, with no hashing."""
    cells = game.cells(state)
    return game.to_move(state), min(bytes(cells[cell] for cell in image) for image in images(game))


@pytest.mark.parametrize("fewest_sealed", [7, 2048], ids=["segments", "rows"])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("reversi", {"width": 4, "height": 4}),
        ("reversi", {"width": 6, "height": 4}),
        ("four-in-a-row", {"width": 4, "height": 4}),
        ("ataxx", {"width": 4, "height": 4}),
        ("checkers", {"size": 6}),
    ],
)
def test_every_position_of_every_game_is_counted_as_replaying_counts_it(
    archive, monkeypatch, name, options, fewest_sealed
):
    monkeypatch.setattr(index, "_FEWEST_SEALED", fewest_sealed)
    monkeypatch.setattr(index, "_EDGES_IN_A_BLOCK", 16)
    matches = [played_randomly(parlour.new(name, **options), seed, 40) for seed in range(22)]
    game, reached = matches[0].game, {}
    for id, match in enumerate(matches, 1):
        match.tags["Round"] = str(id)
        line = [plainly(game, node.turn.state) for node in match._line]
        for position, after in reversed([*zip(line, [*line[1:], None], strict=True)]):
            reached.setdefault(position, {})[id] = after, match.outcome
    assert sum(add(archive, *matches[at : at + 4]) for at in range(0, 22, 4)) == 22
    for match in matches[::3]:
        for count in range(len(match.moves) + 1):
            match.go_to(count)
            here = reached[plainly(game, match.state)]
            page = archive.search(Query(position=match))
            assert (page.total, [each.id for each in page.games]) == (len(here), sorted(here, reverse=True))
            expected, found = Counter(), Counter()
            for after, outcome in here.values() if match.to_move else ():
                expected[after, "games"] += after is not None
                if after and outcome:
                    expected[after, {None: "draws", match.mover(): "wins"}.get(outcome.winner, "losses")] += 1
            for each in archive.explore(match):
                (after,) = {
                    plainly(game, game.play(match.state, move)) for move in (each.move, *each.equivalents)
                }
                found.update(
                    {(after, kind): getattr(each, kind) for kind in ("games", "wins", "draws", "losses")}
                )
            assert +found == +expected


def test_moves_come_in_the_asking_orientation_and_results_are_the_movers(archive):
    add(
        archive,
        game_of("f5 d6 c3", Result="40-24"),
        game_of("c4 e3 f4", Result="0-1"),
        game_of("f5 f6", Result="32-32"),
        game_of("f5 d6"),
    )
    assert parlour.explore(game_of("")) == [("f5", 4, 1, 1, 1, ("d3", "c4", "e6"))]
    assert rows(parlour.explore(game_of("d3"))) == [("c5", 3, 1, 0, 1), ("c3", 1, 0, 1, 0)]
    assert sorted(rows(parlour.explore(game_of("f5 d6")))) == [("c3", 1, 1, 0, 0), ("c5", 1, 0, 0, 1)]
    assert [each.id for each in archive.search(Query(position=game_of("d3"), move="c3")).games] == [3]


def test_positions_are_shared_by_starts_but_not_by_rules(archive):
    add(archive, game_of("f5 d6"), game_of("11-15 22-18 15x22", "checkers"))
    assert rows(archive.explore(parlour.new("reversi", position=game_of("f5").position, layout="parallel")))
    assert not archive.explore(game_of("f5", options={"reverse": True}))
    there = game_of("11-15 22-18", "checkers").position
    assert rows(archive.explore(parlour.new("checkers", "ballot", position=there))) == [("15x22", 1, 0, 0, 0)]


def test_keys_never_change():
    keys = {
        name: keys_of(game := parlour.catalogue()[name]).of(game.start()) for name in ("reversi", "checkers")
    }
    assert keys | {"kalah": keys_of(Kalah()).of(Kalah().start())} == {
        "reversi": 0xD0EB72D3026FFE43,
        "checkers": 0x8CA86AAC9CB8F7D7,
        "kalah": 0xAE8A4BCA0DED4F90,
    }


def test_a_game_that_was_given_up_is_found_among_those_that_went_on(archive):
    (resigned := game_of("f5 d6")).resign(0)
    add(archive, resigned, game_of("f5 d6 c3"))
    assert [each.result for each in archive.search(Query(position=resigned)).games] == ["", "0-1"]
    assert archive.explore(resigned) == []
    assert archive.load(1).outcome == resigned.outcome


def test_plug_ins_are_explored_as_far_as_their_rules_allow(archive, gomoku):
    add(archive, game_of("h8 g9", "gomoku"), game_of("h8 i7 a1", "gomoku"))
    (found,) = archive.explore(game_of("h8", "gomoku"))
    assert (found.move, found.games, sorted(found.equivalents)) == ("i7", 2, ["g7", "g9", "i9"])
    kalah, cup = (played_randomly(parlour.Match(game(), 1), 1, 3) for game in (Kalah, Cup))
    assert add(archive, kalah, cup, cup) == 2
    moves = kalah.moves
    kalah.go_to(2), cup.go_to(0)
    assert [each.move for each in archive.explore(kalah)] == moves[2:]
    assert archive.explore(cup) == []
    assert archive.search(Query(Cup.id)).total == 1


# Duplicates.


def test_the_same_game_is_added_once_however_it_is_spelt_or_turned(archive):
    tags = {"Black": "Zoë Müller", "White": "Bob", "Event": "Open", "Date": "1999", "Result": "40-24"}
    respelt = {"Black": "MULLER, Zoe", "Event": "Open - 1999", "Date": "1999.??.??", "Result": "1-0"}
    assert add(archive, game_of("f5 d6", **tags), game_of("c4 e3", **tags | respelt)) == 1
    others = {"Black": "Zoë"}, {"Event": "Closed"}, {"Date": "2000"}, {"Round": "2"}, {"Result": "0-1"}
    assert (
        add(archive, game_of("f5 f6", **tags), *(game_of("f5 d6", **tags | other) for other in others)) == 6
    )


def test_an_annotated_copy_replaces_a_bare_one_and_opens_whole(archive):
    bare, annotated = game_of("f5 d6 c3", Site="Oslo"), game_of("f5 d6 c3", Site="Oslo")
    annotated.comments[2] = "The usual reply."
    annotated.go_to(1), annotated.branch("f6"), annotated.go_to(1), annotated.branch("d6"), annotated.redo()
    assert add(archive, bare) == 1
    assert saves.of_match(archive.load(1)) == saves.of_match(bare)
    assert add(archive, annotated, bare) == 0
    assert saves.of_match(archive.load(1)) == saves.of_match(annotated)


def test_real_games_are_the_same_in_two_formats(archive):
    paths = [str(reference.path(f"reversi/records/WTH_1977.{suffix}")) for suffix in ("wtb", "pgn")]
    *_, last = import_files(archive, paths)
    assert (last.added, last.duplicates, last.failed) == (12, 12, 0)
    assert archive.search(Query(player="hiroshi INOUE", opponent="heiberg")).games[-1].result == "34-30"


# Searching.


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        (Query(), [5, 4, 3, 2, 1]),
        (Query("checkers"), [5]),
        (Query("lines"), []),
        (Query(player="soren"), [5, 2, 1]),
        (Query("reversi", player="  MULLER  sør "), [2, 1]),
        (Query(player="müller", opponent="o'neil"), [2]),
        (Query(player="müller", opponent="müller"), []),
        (Query(opponent="ИВАН"), [3, 1]),
        (Query(player="%"), [4]),
        (Query(player="_"), []),
        (Query(player="'); drop table games; --"), []),
        (Query(player="\udc80\0" + "иван"), [3, 1]),
        (Query(player="open"), []),
        (Query(event="cafe"), [3, 2]),
        (Query(since=2001), [3, 2]),
        (Query(since=-(10**30), until=2001), [2, 1]),
        (Query(result="draw"), [3]),
        (Query(result="*"), [5, 4]),
        (Query("checkers", position=game_of("")), []),
        (Query(position=game_of("d3 c5")), [3, 1]),
        (Query(position=game_of("d3"), result="0-1"), [2]),
        (Query(position=game_of("d3"), player="иван", since=2000), [3]),
        (Query(position=game_of(""), player="soren"), [2, 1]),
    ],
)
@pytest.mark.parametrize("many", [False, True])
def test_search(archive, monkeypatch, query, ids, many):
    if many:
        monkeypatch.setattr("parlour.storage.archive._FEW_GAMES", 0)
        monkeypatch.setattr(index, "_FEWEST_SEALED", 2)
    for match in (
        game_of("f5 d6", Black="Søren Müller", White="Иван", Event="Open", Date="1999.05.01", Result="1-0"),
        game_of(
            "f5 f6", Black="O’Neil", White="Søren Müller", Event="Café", Date="01/05/2001", Result="20-44"
        ),
        game_of("c4 e3", Black="Иван", White="<b>x</b>", Event="CAFE 2", Date="20100501", Result="32-32"),
        game_of("f5 f4", Black="100%", Date="????.??.??"),
        game_of("11-15", "checkers", White="Soren"),
    ):
        add(archive, match)
    for offset, limit in (0, 50), (0, 1), (1, 2), (3, 10**30), (10**30, 1):
        page = archive.search(query, offset, limit)
        assert (page.total, [each.id for each in page.games]) == (len(ids), ids[offset:][:limit])


def test_a_list_shows_names_as_they_were_written(archive):
    add(archive, game_of("f5 d6", Black="Søren", White="?", Event="Café", Date="1999", Result="40-24"))
    assert archive.search(Query()).games == [(1, "reversi", ("Søren", ""), "Café", "1999", "40-24", 2)]


# Opening a game at a position.


def test_a_game_opens_at_the_position_and_facing_the_same_way(archive):
    match = game_of("f5 d6 c3 d3", Black="Ann")
    match.comments[3] = "Tiger next."
    match.go_to(2), match.branch("c5"), match.go_to(2), match.branch("c3"), match.redo(), match.resign(0)
    add(archive, match)
    assert archive.open(1, game_of("f5 d6")).facing == "same"
    opened, facing = archive.open(1, asking := game_of("c4 e3"))
    assert (facing, opened.position, opened.variations) == ("turned", asking.position, ["f6", "f4"])
    opened.redo(), opened.redo(), opened.redo()
    assert (opened.moves, opened.outcome.reason) == (["c4", "e3", "f6", "e6"], "resignation")
    assert (opened.comments, opened.players) == ({3: "Tiger next."}, ("Ann", ""))
    assert saves.to_match(saves.of_match(opened)).position == opened.position
    opened, facing = archive.open(1, asking, turn=False)
    assert (facing, opened.moves) == ("other", ["f5", "d6"])


@pytest.mark.parametrize("name", ["reversi", "four-in-a-row", "ataxx"])
def test_a_whole_game_that_is_turned_is_the_same_game(archive, name):
    add(archive, match := played_randomly(parlour.new(name), 5, 999))
    (first,) = archive.explore(parlour.new(name))
    assert first.equivalents
    for move in first.equivalents:
        opened, facing = archive.open(1, game_of(move, name))
        assert (facing, opened.moves) == ("turned", [move])
        replayed = parlour.Match(opened.game, events=opened.events)
        assert (replayed.outcome, replayed.scores) == (match.outcome, match.scores)
        assert add(archive, replayed) == 0


def test_a_game_whose_start_cannot_be_turned_says_so(archive):
    add(archive, game_of("f5 d6", options={"layout": "handicap1"}))
    cells, side = game_of("f5", options={"layout": "handicap1"}).position.split()
    opened, facing = archive.open(1, parlour.new("reversi", position=f"{cells[::-1]} {side}"))
    assert (facing, opened.moves) == ("other", ["f5"])
    with pytest.raises(parlour.FileError, match="does not reach"):
        archive.open(1, game_of("f5"))
    with pytest.raises(parlour.FileError, match="not in the archive"):
        archive.load(2)


# The file.


def test_reading_makes_no_file_and_sees_one_that_comes_later(archive, home):
    assert (parlour.explore(game_of("")), parlour.explore(game_of(""), own=True)) == ([], [])
    assert archive.search(Query(player="x")) == (0, [])
    assert not home.exists()
    with closing(Archive(home)) as other:
        add(other, game_of("f5"))
        with other._writing() as database:
            database.execute("DELETE FROM games")
            assert archive.search(Query()).total == 1
    assert archive.search(Query()).total == 0


def test_a_damaged_or_newer_archive_is_refused_and_left_alone(archive, home):
    add(archive, game_of("f5"))
    archive.close()
    with closing(sqlite3.connect(home / FILE_NAME)) as database:
        database.execute("PRAGMA user_version = 2")
    for cause in "newer Parlour", "damaged: delete it":
        before = (home / FILE_NAME).read_bytes()
        for work in lambda: archive.explore(game_of("")), lambda: add(archive, game_of("c4 c3")):
            with pytest.raises(parlour.FileError, match=cause):
                work()
        assert (home / FILE_NAME).read_bytes() == before
        (home / FILE_NAME).write_bytes(b"no database" * 100)


# One's own games.


def test_own_games_follow_the_library(home, monkeypatch):
    with closing(Library(home)) as library, closing(OwnGames(home, library)) as own:
        first = library.keep(match := game_of("f5 d6", Seats="human,3"))
        second = library.keep(game_of("c4 c3", Black="Ann"))
        assert [own.refresh("reversi", seconds=0) for _ in range(3)] == [1, 0, 0]
        assert [each.players for each in own.search(Query()).games] == [("Ann", ""), ("Human", "Level 3")]
        match.undo(), match.play("f6"), match.time_out(0)
        library.keep(match, first)
        fetched, fetch = [], library.fetch
        monkeypatch.setattr(library, "fetch", lambda id: fetched.append(id) or fetch(id))
        own.refresh("reversi"), own.refresh("reversi")
        assert fetched == [first.id]
        assert rows(own.explore(game_of("f5"))) == [("f6", 2, 1, 0, 0)]
        own.refresh("reversi", leave_out=first.id)
        assert [each.id for each in own.search(Query(position=game_of("f5"))).games] == [second.id]
        library.delete(second.id)
    assert rows(parlour.explore(game_of("f5"), own=True)) == [("f6", 1, 1, 0, 0)]
    own.path.write_bytes(b"no database" * 100)
    assert rows(parlour.explore(game_of("f5"), own=True)) == [("f6", 1, 1, 0, 0)]
    assert parlour.explore(game_of("f5")) == []
