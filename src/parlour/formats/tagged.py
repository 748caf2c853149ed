"""Games under tags such as `[Event "Open"]`: PGN and its relatives."""

import re
from collections.abc import Iterator

from msgspec import Struct

from parlour.core.errors import quote
from parlour.core.language import _
from parlour.core.match import Match
from parlour.core.turns import move_text
from parlour.formats import movetext, results
from parlour.formats.movetext import COMMENT, ESCAPED_LINE, LINE_COMMENT, NUMBER
from parlour.formats.notation import FLAGS, Notation
from parlour.formats.record import Record
from parlour.formats.registry import Found, broken
from parlour.formats.sources import Source, TextBuffer

_TAG_START = r"\[[ \t]*(?P<name>\w{1,40})[ \t]*[\"“]"
# Names in real files have bare quotes, so a value ends only at a quote and a bracket.
_TAG = _TAG_START + r"(?P<value>[^\"”\\\n]*(?:\\.?|[^\\\n])*?)(?:(?P<shut>[\"”][ \t]*\])|$)"
_NOT_MOVES = re.compile(f"{_TAG}|{COMMENT}|{LINE_COMMENT}|{ESCAPED_LINE}", FLAGS)
#: Tags alone could be of any game.
_WITHOUT_MOVES = 0.01
_ROSTER = "Event", "Site", "Date", "Round", "Black", "White", "Result"
_SET_UP = "GameType", "Options", "SetUp", "FEN"
_SPELLINGS = {name.lower(): name for name in (*_ROSTER, *_SET_UP, "Termination", "Variant", "P1", "P2")}


def has_tags(source: Source) -> bool:
    return bool(re.search(r"(?<!\S)" + _TAG_START, source.head))


class _Text(Struct):
    """One game, cut from the stream."""

    start: int | None = None
    tags: dict[str, str] = {}
    movetext: list[str] = []
    has_moves: bool = False
    fault: str = ""


class Tagged:
    """Games are only cut apart here; their moves are read when one is replayed."""

    def __init__(self, notation: Notation) -> None:
        self._notation = notation
        self._landmarks = re.compile(
            rf"(?P<tag>{_TAG})|(?P<comment>{COMMENT}|{LINE_COMMENT})|(?P<skip>{ESCAPED_LINE})|(?P<bracket>[()])"
            rf"|(?P<result>{notation.closing}(?:[ \t]*{COMMENT})?)|\Z",
            FLAGS,
        )
        # A game without tags may follow one that has them. A title may begin like a move, but not go on so.
        move = f"(?:{notation.move})"
        self._first_move = re.compile(
            rf"^[ \t]*(?:{NUMBER}\s*(?:\S+\s+)?{move}|{move}[ \t]*(?:{move}|$))", FLAGS
        )
        self._among_words = re.compile(rf"^.*?{move}[ \t,]*(?:{NUMBER} ?)?{move}.*", FLAGS)

    def likeness(self, source: Source) -> float:
        if not has_tags(source):
            return 0
        position = re.search(r"\[fen[ \t]*[\"“] *(.*)", source.head, FLAGS)
        if position and re.match(self._notation.position, position[1], FLAGS):
            return 1
        rest = _NOT_MOVES.sub(" ", source.head)
        if moves := self._notation.moves_in.findall(rest):
            return sum(map(len, moves)) / len(rest)
        return 0 if position or re.search(NUMBER, rest) else _WITHOUT_MOVES

    def scan(self, source: Source) -> Iterator[Found]:
        buffer = TextBuffer(source)
        while buffer:
            text, end = self._cut(buffer.text, buffer.at)
            line = buffer.line_at(text.start or buffer.at)
            buffer.advance(end, text.start)
            text.tags.pop("SetUp", None)
            heading = Record(text.tags, text.tags.pop("FEN", "").strip() or None)
            if text.fault:
                yield broken(self._notation.rules(), text.fault, line, text.tags)
            elif text.start is not None:
                yield movetext.found(self._notation, heading, "".join(text.movetext), source, line)

    def _cut(self, stream: str, at: int) -> tuple[_Text, int]:
        """The game that begins at or after `at`, and its end."""
        game, depth = _Text(), 0
        for mark in self._landmarks.finditer(stream, at):
            kind, before = mark.lastgroup, stream[at : mark.start()]
            if before.strip():
                self._add_moves(game, before, at)
            elif game.movetext:
                game.movetext.append(before)
            if kind == "tag":
                if _begins_another(game, mark, before):
                    return game, mark.start()
                _add_tag(game, mark)
            elif game.start is None:
                game.movetext += [mark[0]] if kind == "comment" and mark[0][-1] == "}" else []
            elif kind != "skip":
                game.movetext.append(mark[0])
                depth += {"(": 1, ")": -1}.get(mark[0], 0)
                if kind == "result" and depth <= 0:
                    game.tags.setdefault("Result", move_text(mark[0].partition("{")[0]))
                    return game, mark.end()
            at = mark.end()
        return game, len(stream)

    def _add_moves(self, game: _Text, text: str, at: int) -> None:
        if game.start is None:  # all before the first tag or move is a title
            first = self._first_move.search(text)
            titles = [*self._among_words.finditer(text, 0, first.start() if first else len(text))]
            # One with moves in it may name an opening at the top of a file. Lower down, it is a broken game.
            if at:
                first = titles[0] if titles else first
            else:
                game.movetext += (f";{title[0]}\n" for title in titles)
            if not first:
                return
            game.start, text = at + first.start(), text[first.start() :]
        game.movetext.append(text)
        game.has_moves = True

    def write(self, match: Match) -> str:
        notation = self._notation
        own = {name: value for name, value in match.tags.items() if re.fullmatch(r"\w{1,40}", name)}
        own = {name: value for name, value in own.items() if _SPELLINGS.get(name.lower()) not in _SET_UP}
        own["Result"] = result = notation.result_of(match)
        if match.can_redo:
            own.pop("Termination", None)
        if (how := results.termination(match)) and how != own.get("Termination", "").lower():
            own["Termination"] = how
        tags = {name: own[name] for name in _ROSTER if name in own} | own
        for name, value in notation.set_up_tags(match).items():
            tags |= {"SetUp": "1", name: value} if name == "FEN" else {name: value}
        head = "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags.items())
        closing = result if notation.is_pgn and re.fullmatch(notation.closing, result) else results.UNFINISHED
        return f"{head}\n{movetext.write(notation, match, closing)}\n\n"


def _name(tag: re.Match[str]) -> str:
    return _SPELLINGS.get(tag["name"].lower(), tag["name"])


def _begins_another(game: _Text, tag: re.Match[str], before: str) -> bool:
    """Some sites repeat a tag within a game, so that alone does not end one that has no moves."""
    if game.has_moves:
        return True
    name = _name(tag)
    return name in game.tags and (name == "FEN" or (before.count("\n") > 1 and name == next(iter(game.tags))))


def _add_tag(game: _Text, tag: re.Match[str]) -> None:
    if game.start is None:
        game.start = tag.start()
    if not tag["shut"]:
        game.fault = _("The tag {name} is never closed").format(name=quote(tag["name"]))
    name, value = _name(tag), tag["value"]
    if value or name not in game.tags:
        game.tags[name] = re.sub(r"\\([\\\"”])", r"\1", value) if "\\" in value else value


def _escaped(value: str) -> str:
    return re.sub(r"[\r\n]+", " ", re.sub(r"[\\\"]|”(?=[ \t]*\])", r"\\\g<0>", value))
