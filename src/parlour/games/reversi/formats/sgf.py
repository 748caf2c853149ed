"""SGF, the Smart Game Format, in which Othello is game 2: `(;FF[4]GM[2]SZ[8];B[fe];W[df])`."""

import re
from collections.abc import Iterator
from functools import partial

from parlour.core.errors import FileError, ParlourError, quote
from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.match import Match
from parlour.formats.notation import check_depth
from parlour.formats.record import Line, Record
from parlour.formats.registry import Found, broken
from parlour.formats.sources import Source, TextBuffer
from parlour.games.reversi.formats import ggf
from parlour.games.reversi.formats.notation import NOTATION
from parlour.games.reversi.rules import PASS, Reversi

_TAGS = {"PB": "Black", "PW": "White", "EV": "Event", "PC": "Site", "DT": "Date", "RO": "Round"}
_SET_UP = {"AE": ".", "AB": "X", "AW": "O"}
_MARKS = {"TE": "!", "BM": "?", "IT": "!?", "DO": "?!"}
_KNOWN = {
    *_TAGS,
    *_SET_UP,
    *_MARKS,
    "FF",
    "GM",
    "SZ",
    "CA",
    "AP",
    "ST",
    "RE",
    "PL",
    "B",
    "W",
    "BL",
    "WL",
    "C",
}

_VALUE = r"\[((?:[^\]\\]++|\\[\s\S])*+)\]"
_PROPERTY = re.compile(rf"([A-Za-z]+)((?:\s*{_VALUE})++)")
_TOKEN = re.compile(rf"\s*(?:(?P<bracket>[()])|;(?P<node>(?:\s*{_PROPERTY.pattern})*+))")
_OPENING = re.compile(ggf.SGF_OPENING)

#: A node's values, by the name of their property.
_Node = dict[str, list[str]]


def likeness(source: Source) -> float:
    return bool(_OPENING.search(source.head))


def scan(source: Source) -> Iterator[Found]:
    buffer = TextBuffer(source)
    while opening := _OPENING.search(buffer.text, buffer.at):
        tokens, line = _tokens(buffer.text, opening.start()), buffer.line_at(opening.start())
        buffer.advance(tokens[-1].end(), opening.start())
        try:
            game, record = _heading(_properties(tokens[1]["node"]))
        except ParlourError as error:
            yield broken(NOTATION.rules(), error, line)
        else:
            items = [token["bracket"] or token[0] for token in tokens]
            yield Found(game, record.tags, partial(_replay, items), line)
    buffer.advance(len(buffer.text))


def _tokens(text: str, at: int) -> list[re.Match[str]]:
    """The brackets and nodes of one game, as far as they can be read."""
    tokens: list[re.Match[str]] = []
    depth = 0
    while (token := _TOKEN.match(text, at)) and not (tokens and _OPENING.match(text, token.end() - 1)):
        tokens.append(token)
        at, depth = token.end(), depth + {"(": 1, ")": -1}.get(token["bracket"], 0)
        if not depth:
            break
    return tokens


def _properties(text: str) -> _Node:
    return {
        name.upper(): [re.sub(r"\\(?:\n|(.))", r"\1", value) for value in re.findall(_VALUE, values)]
        for name, values, _last in _PROPERTY.findall(text)
    }


def _heading(root: _Node) -> tuple[Game, Record]:
    given = {name: values[0].strip() for name, values in root.items()}
    if given.get("GM", "2").lower() not in ("2", "othello", "reversi"):
        raise FileError(_("It is SGF of game {number}, and Othello is 2").format(number=quote(given["GM"])))
    width, _colon, height = given.get("SZ", "8").partition(":")
    game = NOTATION.rules(width=width, height=height or width)
    tags = {tag: given[name] for name, tag in _TAGS.items() if name in given}
    return game, Record(tags | ggf.how_it_ended(game, _as_margin(given.get("RE", ""))))


def _as_margin(result: str) -> str:
    """`W+4` or `B+Resign` as GGF has it."""
    if found := re.fullmatch(r"([bw])\+(?:([0-9.]+)|([rt])?[a-z]*)", result.lower()):
        return f"{'+' if found[1] == 'b' else '-'}{found[2] or 1}" + (f":{found[3]}" if found[3] else "")
    return "0" if result.lower() == "draw" else result


def _replay(items: list[str]) -> Match:
    if items.count("(") != items.count(")"):
        raise FileError(_("It is cut short"))
    game, record = _heading(_properties(items[1]))
    set_up: _Node = {}
    colours: list[int] = []
    for line, node in _nodes(items, record):
        if node.keys() & {*_SET_UP, "PL"}:
            if line is not record or record.moves:
                raise FileError(_("It sets up another position in the middle of the game"))
            set_up |= node
        for colour in node.keys() & {"B", "W"}:
            line.moves.append(_cell(node[colour][0]))
            colours += ["BW".index(colour)] if line is record else []
            line.add_comment("".join(f"[%clk {seconds}]" for seconds in node.get(f"{colour}L", ())))
        for name in sorted(node.keys() & _MARKS):
            line.marks.setdefault(len(line.moves), []).append(_MARKS[name])
        line.add_comment(" ".join(node.get("C", ())))
        record.left_behind.update(map(ggf.field_not_read, node.keys() - _KNOWN))
    if set_up or colours[:1] == [1]:
        side = set_up["PL"][0] if "PL" in set_up else "BW"[colours[0] if colours else 0]
        record.position = f"{_board(game, set_up)} {side}"
    match = NOTATION.replay(game, record)
    ggf.check_colours(match, record.moves, colours)
    return match


def _nodes(items: list[str], record: Record) -> Iterator[tuple[Line, _Node]]:
    """Each node with its line. At a fork the first bracket goes on with the line; others are variations."""
    line: Line = record
    # For each open bracket: the line that it forks from, that line's depth, and its moves up to the fork.
    forks: list[tuple[Line, int, int]] = []
    depth, closed = 0, None
    for item in items:
        if item == "(":
            forks.append(closed or (line, depth, len(line.moves)))
            if closed:
                parent, parent_depth, moves = closed
                line, depth, closed = Line(), parent_depth + 1, None
                check_depth(depth)
                parent.variations.append((moves + 1, line))
        elif item == ")":
            closed = forks.pop()
        else:
            yield line, _properties(item)


def _cell(point: str) -> str:
    """Two letters are a column and a row. Some programs write the cell's usual name."""
    point = point.strip().lower()
    if point in ("", "tt", "pa"):
        return PASS
    return f"{point[0]}{ord(point[1]) - ord('a') + 1}" if re.fullmatch("[a-z]{2}", point) else point


def _board(game: Game, set_up: _Node) -> str:
    assert isinstance(game, Reversi)
    grid, cells = game.grid, bytearray(game.cells(game.start()))
    for name, symbol in _SET_UP.items():
        for points in set_up.get(name, ()):
            corners = [grid.place(grid.find(_cell(point))) for point in points.split(":")]
            (left, top), (right, bottom) = corners[0], corners[-1]
            for row in range(top, bottom + 1):
                for column in range(left, right + 1):
                    cells[grid.cell(column, row)] = ".XO".index(symbol)
    return game.write_rows(bytes(cells))
