"""A table of games as spreadsheets save it: a game on each row, with its transcript in one column."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from parlour.core.errors import FileError
from parlour.core.language import _
from parlour.formats import movetext
from parlour.formats.record import Record
from parlour.formats.registry import Found, broken
from parlour.formats.sources import Source, TextBuffer
from parlour.games.reversi.formats.notation import NOTATION

_DELIMITERS = ",;\t|"
_ROWS_TRIED = 30
_TRANSCRIPT = re.compile(rf"\s*(?:(?:[0-9]+\.\s*)?(?:{NOTATION.move})[\s,-]*){{2,}}+", re.IGNORECASE)
_FIRST_MOVE = re.compile(r"(?:1\. ?)?[a-z][0-9]", re.IGNORECASE)
_POSITION_TAGS = "Fen", "Position", "Board", "Start", "StartPosition"
_NAMES_MOVES = re.compile(r"(?:game.?)?(?:moves|transcript|record|kifu|sequence)", re.IGNORECASE)
#: A column such as `black_player` gives the tag `Black`.
_USUAL_TAG = re.compile(r"(?:player_?)?(black|white|event|site|date|round|result)(?:_?player)?(?:_?name)?")
_LINE = re.compile(r".*\n?")


class _Table(NamedTuple):
    delimiter: str
    #: The place of the moves in a row.
    column: int
    #: Empty if there is none.
    header: list[str]
    first_line: int


def likeness(source: Source) -> float:
    return _table(source) is not None


def scan(source: Source) -> Iterator[Found]:
    if not (table := _table(source)):
        return
    names = [_tag_name(name) for name in table.header]
    for line, row in _rows(source, table.delimiter):
        if line < table.first_line or row == table.header or row[0].startswith(("#", "%")):
            continue
        if len(row) == 1 and not re.search("[a-z][0-9]", row[0], re.IGNORECASE):  # a title or a footer
            continue
        cells = {place: cell for place, cell in enumerate(row) if cell}
        moves = cells.pop(table.column, "")
        tags = {_name_at(place, names): cell for place, cell in cells.items()}
        if moves:
            start = next((tags.pop(name) for name in _POSITION_TAGS if _is_board(tags.get(name, ""))), None)
            yield movetext.found(NOTATION, Record(tags, start), moves, source, line)
        else:
            cause = _("Its row has no moves in column {number}").format(number=table.column + 1)
            yield broken(NOTATION.rules(), cause, line, tags)


def _is_board(cell: str) -> bool:
    return bool(re.match(NOTATION.position, cell, re.IGNORECASE))


def _table(source: Source) -> _Table | None:
    """The moves are in a column that is named for them, or else in the one with the longest transcript."""
    for delimiter in _DELIMITERS:
        rows = [each for each in islice(_rows(source.sample(), delimiter), _ROWS_TRIED) if len(each[1]) > 1]
        for place, (line, row) in enumerate(rows):
            for column in (column for column, cell in enumerate(row) if _NAMES_MOVES.fullmatch(cell)):
                if any(
                    _FIRST_MOVE.match("".join(below[column : column + 1])) for _line, below in rows[place:]
                ):
                    return _Table(delimiter, column, row, line)
            if transcripts := [*filter(_TRANSCRIPT.fullmatch, row)]:
                above = rows[place - 1][1] if place else []
                header = above if len(above) == len(row) else []
                # Without a heading, several transcripts in a row are one game with commas in it.
                if len(transcripts) == 1 or (header and not any(map(_FIRST_MOVE.match, header))):
                    return _Table(delimiter, row.index(max(transcripts, key=len)), header, line)
    return None


def _rows(source: Source, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, each with the line on which it ends."""
    reader = csv.reader(_lines(source), delimiter=delimiter, skipinitialspace=True)
    try:
        yield from (
            (reader.line_num, [cell.strip() for cell in row]) for row in reader if "".join(row).strip()
        )
    except csv.Error as error:
        raise FileError(_("Line {line}: {cause}").format(line=reader.line_num, cause=error)) from None


def _lines(source: Source) -> Iterator[str]:
    buffer = TextBuffer(source)
    while buffer and (line := _LINE.match(buffer.text, buffer.at)):
        buffer.advance(line.end())
        yield line[0]


def _tag_name(heading: str) -> str:
    name = re.sub(r"\W+", "_", heading.lower()).strip("_")[:40]
    return (usual[1] if (usual := _USUAL_TAG.fullmatch(name)) else name).title().replace("_", "")


def _name_at(place: int, names: list[str]) -> str:
    return names[place] if place < len(names) and names[place] else f"Column{place + 1}"
