"""Which games played which move in which position. See docs/files.md.

An *edge* is one 64-bit word: 32 bits of a position's key, 30 bits of the next position's key, and the game's
result. So the edges of a position lie together, and a move needs no name and no orientation. A lookup checks
them against the legal moves, which makes a false match as unlikely as with a whole key.

New edges are rows of the table `edges`. A B-tree is too slow and too large for millions of random keys, so
those of many games are sorted at once and sealed into a *segment*, a run of `blocks` that never changes.
"""

import sqlite3
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import TypeAlias

SCHEMA = """
    CREATE TABLE edges (edge INTEGER, game INTEGER, PRIMARY KEY (edge, game)) WITHOUT ROWID;
    CREATE TABLE segments (first_game INTEGER PRIMARY KEY);
    CREATE TABLE blocks (id INTEGER PRIMARY KEY, edges BLOB, counts BLOB, games BLOB)
"""
#: A game's result, as the two lowest bits of its edges.
UNKNOWN, FIRST_WON, SECOND_WON, DRAWN = range(4)
#: What follows the last position of a game.
END = 0
#: Some games: a number, and what must be added to it to give the id of each.
Games: TypeAlias = tuple[int, Sequence[int]]

_POSITION, _MOVE, _RESULT = 0xFFFFFFFF_00000000, 0xFFFFFFFC, 3
_SIGN = 2**63  # SQLite's integers are signed
_EDGES_IN_A_BLOCK = 1000
#: Fewer games than the first stay in rows. The second keeps a segment's counts and games within 16 bits.
_FEWEST_SEALED, _MOST_SEALED = 2048, 2**15
#: In each segment, the block that would have a position. Its id is the segment and the last position in it.
_BLOCKS = """
    SELECT first_game, {columns} FROM segments CROSS JOIN blocks
    ON id = (SELECT min(id) FROM blocks WHERE id >= (first_game << 32) + ?) AND id >> 32 = first_game
    ORDER BY first_game DESC
"""


def move_to(key: int) -> int:
    """How an edge names the move that leads to the position with this key."""
    return key & _MOVE


def edges_of(keys: Sequence[int], result: int) -> "array[int]":
    """The edges of a game with these positions. One that recurs counts once, with the first move from it."""
    following = dict(zip(keys[::-1], (END, *keys[:0:-1]), strict=False))
    return array("Q", [key & _POSITION | after & _MOVE | result for key, after in following.items()])


def add(database: sqlite3.Connection, games: Mapping[int, Sequence[int]]) -> None:
    """Enter the edges of each game, by its id."""
    rows = sorted({(edge - _SIGN, id) for id, edges in games.items() for edge in edges})
    database.executemany("INSERT INTO edges VALUES (?, ?)", rows)


def remove(database: sqlite3.Connection, id: int, edges: Sequence[int]) -> None:
    """Undo `add`."""
    database.executemany(
        "DELETE FROM edges WHERE edge = ? AND game = ?", ((edge - _SIGN, id) for edge in edges)
    )


def add_or_seal(database: sqlite3.Connection, games: Mapping[int, Sequence[int]]) -> None:
    """As `add`, for games that are never removed, and whose ids count on from those before."""
    ids = list(games)
    for at in range(0, len(ids), _MOST_SEALED):
        some = {id: games[id] for id in ids[at : at + _MOST_SEALED]}
        (first,) = database.execute("SELECT coalesce(min(game), ?) FROM edges", (ids[at],)).fetchone()
        if max(some) - first + 1 < _FEWEST_SEALED:
            add(database, some)
        elif first < ids[at] or any(some.values()):
            _seal(database, some, first)


def _seal(database: sqlite3.Connection, games: Mapping[int, Sequence[int]], first: int) -> None:
    """Make a segment of these games and all that are in `edges`, whose ids run from `first`."""
    import numpy as np  # only an import seals, and it has a process of its own

    loose = np.array(database.execute("SELECT edge, game FROM edges").fetchall(), np.int64).reshape(-1, 2)
    edges = np.concatenate([loose[:, 0].view(np.uint64) ^ np.uint64(_SIGN), *map(np.asarray, games.values())])
    ids = np.repeat(np.fromiter(games, np.int64), [len(each) for each in games.values()])
    offsets = (np.concatenate([loose[:, 1], ids]) - first).astype("<u2")
    order = edges.argsort()
    edges, offsets = edges[order], offsets[order]
    starts = np.append(np.flatnonzero(np.append(True, edges[1:] != edges[:-1])), len(edges))
    edges, counts = edges[starts[:-1]].astype("<u8"), np.diff(starts).astype("<u2")
    positions = edges >> np.uint64(32)
    cuts = {*positions.searchsorted(positions[::_EDGES_IN_A_BLOCK]).tolist(), len(edges)}
    blocks = (
        (
            first << 32 | int(positions[end - 1]),
            edges[at:end].tobytes(),
            counts[at:end].tobytes(),
            offsets[starts[at] : starts[end]].tobytes(),
        )
        for at, end in pairwise(sorted(cuts))
    )
    database.execute("DELETE FROM edges")
    database.execute("INSERT INTO segments VALUES (?)", (first,))
    database.executemany("INSERT INTO blocks VALUES (?, ?, ?, ?)", blocks)


def counts(database: sqlite3.Connection, key: int) -> Counter[tuple[int, int]]:
    """How many games have each move and result, in the position with this key."""
    loose = "SELECT edge, count(*) FROM edges WHERE edge BETWEEN ? AND ? GROUP BY edge"
    found = Counter(dict(database.execute(loose, _span(key))))
    for _first, edges, numbers in database.execute(_BLOCKS.format(columns="edges, counts"), (key >> 32,)):
        edges, numbers = memoryview(edges).cast("Q"), memoryview(numbers).cast("H")
        for at in _places(edges, key):
            found[edges[at] - _SIGN] += numbers[at]
    return Counter({(edge & _MOVE, edge & _RESULT): count for edge, count in found.items()})


def games(
    database: sqlite3.Connection, key: int, moves: Iterable[int], result: int | None = None
) -> Iterator[Games]:
    """The games in which one of `moves` follows a position, a segment at a time and the latest first."""
    wanted = {move | each for move in moves for each in range(4) if result in (None, each)}
    loose = database.execute("SELECT edge, game FROM edges WHERE edge BETWEEN ? AND ?", _span(key))
    yield 0, [game for edge, game in loose if edge & (_MOVE | _RESULT) in wanted]
    for first, edges, numbers, offsets in database.execute(
        _BLOCKS.format(columns="edges, counts, games"), (key >> 32,)
    ):
        edges, numbers = memoryview(edges).cast("Q"), memoryview(numbers).cast("H")
        if places := _places(edges, key):
            starts = accumulate(numbers[places.start : places.stop], initial=sum(numbers[: places.start]))
            found = array("H")
            for at, (start, end) in zip(places, pairwise(starts), strict=True):
                if edges[at] & (_MOVE | _RESULT) in wanted:
                    found.frombytes(offsets[2 * start : 2 * end])
            yield first, found


def _span(key: int) -> tuple[int, int]:
    lowest = (key & _POSITION) - _SIGN
    return lowest, lowest + 0xFFFFFFFF


def _places(edges: Sequence[int], key: int) -> range:
    return range(bisect_left(edges, key & _POSITION), bisect_left(edges, (key & _POSITION) + 2**32))
