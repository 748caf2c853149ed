"""Othello Quest's JSON: `{"players": [{"name": …}, …], "position": {"moves": [{"m": "f5"}, …]}}`."""

import json
import re
from collections.abc import Iterator
from functools import partial

import msgspec
from msgspec import Struct

from parlour.core import files
from parlour.core.errors import FileError, quote
from parlour.core.language import _
from parlour.core.match import Match
from parlour.formats.record import Record
from parlour.formats.registry import Found, broken
from parlour.formats.sources import Source, TextBuffer
from parlour.games.reversi.formats.notation import NOTATION
from parlour.games.reversi.rules import PASS

#: Games may stand alone, in a list, or one on each line.
_OPENING = re.compile(r'\{\s*"')


class _Player(Struct):
    name: str | None = None


class _Move(Struct):
    #: An entry without a move tells how the game ended.
    m: str | None = None
    t: object = None


class _Position(Struct, rename="camel"):
    moves: list[_Move | str]
    start_pos: str | None = None


class _Game(Struct):
    position: _Position
    players: list[_Player] = []
    gtype: str = "reversi"
    created: object = None


def likeness(source: Source) -> float:
    return bool(
        re.search(r'"position"\s*:\s*\{', source.head) and re.search(r'"moves"\s*:\s*\[', source.head)
    )


def scan(source: Source) -> Iterator[Found]:
    buffer = TextBuffer(source)
    while opening := _OPENING.search(buffer.text, buffer.at):
        line, end = buffer.line_at(opening.start()), buffer.text.find("\n{", opening.end())
        try:
            value, end = json.JSONDecoder().raw_decode(buffer.text, opening.start())
            games = msgspec.convert([*_games_in(value)] or [value], list[_Game])
        except (ValueError, RecursionError, msgspec.ValidationError) as error:
            cause = files.one_line(getattr(error, "msg", str(error)))
            yield broken(NOTATION.rules(), _("Its JSON is damaged: {cause}").format(cause=cause), line)
        else:
            yield from (Found(NOTATION.rules(), _tags(game), partial(_replay, game), line) for game in games)
        buffer.advance(len(buffer.text) if end < 0 else end, opening.start())


def _games_in(value: object) -> Iterator[object]:
    """A server's answer may wrap its games in other objects."""
    if isinstance(value, dict) and "position" in value:
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _games_in(part)


def _tags(game: _Game) -> dict[str, str]:
    tags = dict(zip(("Black", "White"), (player.name or "" for player in game.players), strict=False))
    date = re.match("[0-9]{4}-[0-9]{2}-[0-9]{2}", str(game.created))
    return tags | ({"Date": date[0]} if date else {})


def _replay(game: _Game) -> Match:
    if not game.gtype.startswith(("reversi", "othello")):
        raise FileError(_("It is a game of {name}").format(name=quote(game.gtype)))
    entries = [_Move(entry) if isinstance(entry, str) else entry for entry in game.position.moves]
    moves = [PASS if entry.m == "-" else entry.m for entry in entries if entry.m]
    record = Record(_tags(game), game.position.start_pos or None, moves=moves)
    if any(entry.t for entry in entries):
        record.left_behind.add(_("The times of the original file were not read."))
    match = NOTATION.replay(NOTATION.rules(), record)
    if len(moves) < len(entries) and not match.outcome:
        match._left_behind += (_("How the game ended was not read from the original file."),)
    return match
