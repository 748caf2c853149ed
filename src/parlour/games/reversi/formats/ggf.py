"""GGF, the format of the Generic Game Server and of NBoard: `(;GM[Othello]BO[8 … *]B[f5]W[d6];)`."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import partial
from itertools import takewhile

from parlour.core.errors import FileError, ParlourError, PositionError, quote
from parlour.core.events import Played
from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.match import Match
from parlour.core.tags import known
from parlour.formats import results
from parlour.formats.notation import start_of
from parlour.formats.record import Record
from parlour.formats.registry import BrokenMoveError, Found, broken
from parlour.formats.sources import Source, TextBuffer
from parlour.games.reversi.formats.notation import NOTATION, discs
from parlour.games.reversi.rules import PASS

_PASS = "PA"
_COLOURS = "BW"
_OCTAGON = "88"
_TAGS = {"PC": "Site", "PB": "Black", "PW": "White", "RB": "BlackElo", "RW": "WhiteElo", "TI": "TimeControl"}
#: NBoard refuses a game with a field that it does not know, or with any other value in these.
_RATING = r"[0-9]+(?:\.[0-9]+)?"
_SHAPES = {"RB": _RATING, "RW": _RATING, "TI": "[0-9][0-9:/+]*"}
#: So these are only read. They are written in the heading as comments, such as `CO[Event: Open]`.
_READ_TAGS = {"EV": "Event", "KM": "Komi"}
_TAG_IN_A_COMMENT = re.compile("(Event|Komi|Termination): (.*)")
_HEADING = {*_TAGS, *_READ_TAGS, "GM", "DT", "TY", "BO", "RE"}
_ENDINGS = {"r": results.RESIGNATION, "t": results.TIMEOUT, "s": results.AGREEMENT}

_NAME = "[A-Za-z]{1,2}"
#: SGF looks much the same, but has numbers for its version and its game.
SGF_OPENING = r"\(\s*;(?=(?:\s*[A-Za-z]*\[(?:[^\]\\]|\\.){0,2000}+\]){0,99}?\s*(?i:FF|GM|SZ)\[[0-9]+\])"
_OPENING = re.compile(rf"\(\s?;(?=\s*{_NAME}\[)|(?<![^\s(;])(?=GM\[)")
# A value that is left open ends where the next game begins, and so does not swallow it.
_VALUE = rf"[^\]\\(]*(?:(?:\\[\s\S]|\((?!;\s*{_NAME}\[))[^\]\\(]*)*"
_FIELD = re.compile(rf"\s*({_NAME})\[({_VALUE})\]")
_GAME = re.compile(rf"(?P<fields>(?:\s*{_NAME}\[{_VALUE}\])*)\s*(?:(?P<shut>;?\s?\))|(?P<rest>{_VALUE}))")
_RESULT = re.compile(r"([-+]?[0-9]{1,4}(?:\.[0-9]{0,9})?)(?::([a-z]))?")


def likeness(source: Source) -> float:
    return bool(_OPENING.search(source.head) and not re.search(SGF_OPENING, source.head))


def scan(source: Source) -> Iterator[Found]:
    buffer = TextBuffer(source)
    while opening := _OPENING.search(buffer.text, buffer.at):
        text = _GAME.match(buffer.text, opening.end())
        assert text
        found = _found(text, buffer.line_at(opening.start()))
        buffer.advance(text.end(), opening.start())
        yield found
    buffer.advance(len(buffer.text))


def _found(text: re.Match[str], line: int) -> Found:
    try:
        if not text["shut"]:
            rest = text["rest"].partition("\n")[0]
            raise FileError(
                _("It breaks off at {text}").format(text=quote(rest)) if rest else _("It is cut short")
            )
        game, record = _heading(takewhile(_is_no_move, _fields(text["fields"])))
    except ParlourError as error:
        return broken(NOTATION.rules(), error, line)
    return Found(game, record.tags, partial(read, text["fields"]), line)


def read(text: str, *, reverse: bool = False) -> Match:
    """The match in the text of one game. With `reverse`, fewest discs win whatever it says."""
    fields = list(_fields(text))
    game, record = _heading([*fields, ("TY", "a")] if reverse else fields)
    colours = []
    for name, value in fields:
        if name in ("B", "W"):
            colours.append(_COLOURS.index(name))
            record.moves.append(read_move(value) if "/" in value or not value.isalnum() else value)
        elif name in ("C", "CO") and (colours or not _TAG_IN_A_COMMENT.fullmatch(value)):
            record.add_comment(value)
        elif name not in (*_HEADING, "C", "CO"):
            record.left_behind.add(field_not_read(name))
    if "/" in text and any(re.search("/.*[1-9]", value) for name, value in fields if name in ("B", "W")):
        record.left_behind.add(_("The times and evaluations of the original file were not read."))
    match = NOTATION.replay(game, record)
    check_colours(match, record.moves, colours)
    return match


def field_not_read(name: str) -> str:
    return _("The field {name} of the original file was not read.").format(name=name[:8])


def read_move(text: str) -> str:
    """A move, without the evaluation and time that may follow it."""
    move = "".join(text.partition("/")[0].split()[:1]).lower()
    return PASS if move == _PASS.lower() else move


def _fields(text: str) -> Iterator[tuple[str, str]]:
    for field in _FIELD.finditer(text):
        name, value = field.groups()
        yield name.upper(), re.sub(r"\\([\s\S])", r"\1", value) if "\\" in value else value


def _is_no_move(field: tuple[str, str]) -> bool:
    return field[0] not in ("B", "W")


def _heading(fields: Iterable[tuple[str, str]]) -> tuple[Game, Record]:
    given = dict(fields := list(fields))
    if given.get("GM", "othello").strip().lower() not in ("othello", "reversi"):
        raise FileError(_("It is a game of {name}").format(name=quote(given["GM"])))
    size, _space, board = " ".join(given.get("BO", "").split()).partition(" ")
    if not (cells := board.replace(" ", "")):
        raise PositionError(_("The game has no board"))
    if size == _OCTAGON:
        raise FileError(_("Parlour does not have the rules of the octagonal board"))
    game = NOTATION.rules(width=size, height=size, reverse="a" in given.get("TY", "").lower())
    tags = {tag: given[name] for name, tag in (_TAGS | _READ_TAGS).items() if name in given}
    comments = (value for name, value in takewhile(_is_no_move, fields) if name in ("C", "CO"))
    tags |= {found[1]: found[2] for found in map(_TAG_IN_A_COMMENT.fullmatch, comments) if found}
    tags |= _when(given.get("DT", "")) | how_it_ended(game, given.get("RE", ""))
    return game, Record(tags, f"{cells[:-1]} {cells[-1]}")


def _when(text: str) -> dict[str, str]:
    if re.fullmatch(r"[0-9]{9,10}", text):  # the older servers count seconds
        text = datetime.fromtimestamp(int(text), UTC).strftime("%Y.%m.%d_%H:%M:%S.UTC")
    date, _joint, time = text.partition("_")
    return {name: value for name, value in (("Date", date), ("Time", time)) if value}


def how_it_ended(game: Game, text: str) -> dict[str, str]:
    if not (found := _RESULT.fullmatch(text.strip().lower())):
        return {} if text.strip() in ("", "?") else {"Result": text}
    lead, cells = float(found[1]), int(game.options["width"]) ** 2
    tags = {"Termination": _ENDINGS[found[2]]} if found[2] in _ENDINGS else {}
    if not (tags or game.options["reverse"]) and abs(lead) <= cells and (cells + lead) % 2 == 0:
        return {"Result": discs(game, int(lead))}
    return {"Result": results.for_winner(results.winner_by(lead)), "Margin": found[1]} | tags


def check_colours(match: Match, moves: list[str], colours: list[int]) -> None:
    """Passes may be left out, so only the discs that were put down are compared."""
    placed = (event.seat for event in match.events if isinstance(event, Played) and event.move != PASS)
    for number, (move, colour) in enumerate(zip(moves, colours, strict=True), 1):
        if move[-1].isdigit() and next(placed) != colour:
            raise BrokenMoveError(
                number, move, _("{seat} is not to move").format(seat=match.game.seats[colour])
            )


def write(match: Match) -> str:
    names = zip(("Black", "White"), match.players, strict=True)
    tags = match.tags | {tag: name for tag, name in names if name}
    when = "_".join(filter(None, (tags.get("Date"), tags.get("Date") and tags.get("Time"))))
    heading = [(name, tags[tag]) for name, tag in _TAGS.items() if tag in tags]
    heading = [(name, value) for name, value in heading if re.fullmatch(_SHAPES.get(name, "(?s).*"), value)]
    heading += [("DT", when), *(("CO", f"{tag}: {tags[tag]}") for tag in _READ_TAGS.values() if tag in tags)]
    if results.termination(match) == results.AGREEMENT:
        heading.append(("CO", f"Termination: {results.AGREEMENT}"))
    return write_game(match, [*heading, ("RE", _result(match))], match.comments) + "\n"


def write_game(match: Match, heading: Iterable[tuple[str, str]], comments: dict[int, str]) -> str:
    options = match.game.options
    if (size := options["width"]) != options["height"]:
        raise FileError(_("GGF has only square boards"))
    board, side = start_of(match).replace("/", "").replace(".", "-").replace("X", "*").split()
    fields = [("GM", "Othello"), *heading, ("TY", f"{size}{'a' * bool(options['reverse'])}")]
    fields += [("BO", f"{size} {board} {side}"), ("CO", comments.get(0, ""))]
    for count, move in enumerate(match.moves, 1):
        fields += [(_COLOURS[(count + (side == "*")) % 2], write_move(move)), ("CO", comments.get(count, ""))]
    return "(;" + "".join(f"{name}[{_escaped(value)}]" for name, value in fields if value) + ";)"


def write_move(move: str) -> str:
    return _PASS if move == PASS else move.upper()


def _result(match: Match) -> str:
    """Dark's lead in discs. A win by no stated margin counts 1, and a forfeit the whole board."""
    game, result, how = match.game, NOTATION.result_of(match), results.termination(match)
    lead = results.lead(result)
    if lead is None:
        return "?"
    ending = {results.RESIGNATION: ":r", results.TIMEOUT: ":t"}.get(how or "", "")
    margin = known(match.tags, "Margin")
    if (
        _RESULT.fullmatch(margin)
        and ":" not in margin
        and results.winner_by(float(margin)) == results.winner_by(lead)
    ):
        return margin + ending
    if how:
        lead = ((lead > 0) - (lead < 0)) * len(match.state.cells)
    elif match.outcome and abs(lead) <= 1:
        lead = game.exact_value(match.state, match.outcome, 0)
    return f"{lead:+.3f}{ending}"


def _escaped(value: str) -> str:
    """NBoard ends a value at its first `]`, whatever stands before that."""
    if "]" in value:
        value = value.replace("[", "(").replace("]", ")")
    return re.sub(r"\\|\((?=;)", r"\\\g<0>", re.sub(r"[\r\n]+", " ", value))
