"""PDN, the Portable Draughts Notation."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from parlour.core.errors import FileError, ParlourError, quote
from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.match import Match, position_text
from parlour.core.turns import move_text
from parlour.formats import results, tagged
from parlour.formats.movetext import COMMENT, LINE_COMMENT
from parlour.formats.notation import DASH, FLAGS, Notation, game_over, start_of
from parlour.formats.plain import Plain
from parlour.formats.record import Line, Record
from parlour.formats.registry import BrokenMoveError, Format
from parlour.formats.sources import Source
from parlour.games.checkers import fen, notation
from parlour.games.checkers.position import Position
from parlour.games.checkers.rules import Checkers

_ENGLISH, _INTERNATIONAL = "english", "international"
#: Brazilian and Canadian draughts are the international game on other boards.
_GAME_TYPES = {
    "20": (_INTERNATIONAL, 10),
    "21": (_ENGLISH, 8),
    "26": (_INTERNATIONAL, 8),
    "27": (_INTERNATIONAL, 12),
}
_ENGLISH_SQUARES = 32
#: White opens the international game, from this square or a higher one.
_FIRST_WHITE_MAN = 31
_TWO_POINTS = "2-0", "1-1", "0-2"
_DELFT_POINTS = 10
_MOST_READINGS = 16
_SQUARE = "[a-n]?[0-9]{1,2}"
_COMMENTS = re.compile(f"{COMMENT}|{LINE_COMMENT}")


class _Reading(NamedTuple):
    """One way to understand the moves so far."""

    position: Position
    #: The capture that it takes each ambiguous move for, by that move's number.
    choices: tuple[tuple[int, str], ...]


class _Notation(Notation):
    kind = Checkers
    move = rf"(?<![a-z0-9]){_SQUARE}(?: ?(?:{DASH}|[x×:]) ?{_SQUARE})+(?![0-9])"
    position = r"[bw] ?: ?[bw](?:[-0-9k,:bw]|(?<=[,:]) | (?=[,:]))*\.?"
    result = results.USUAL + "|2-0|1-1|0-2|0-0|10-0|0-10"
    has_line_comments = False

    def rules_for(self, record: Record, movetext: str, source: Source) -> Game[Any]:
        if record.tags.get("Options"):
            return super().rules_for(record, movetext, source)
        record.tags.pop("Options", None)
        if game_type := record.tags.pop("GameType", "").strip():
            return self._of_type(game_type)
        return self.rules(variant=self._variant(record, movetext, source))

    def _of_type(self, game_type: str) -> Game[Any]:
        """The long form is the type, the colour that starts, the width, the height and the numbering."""
        number, *details = game_type.upper().replace(" ", "").split(",")
        if number in _GAME_TYPES:
            variant, size = _GAME_TYPES[number]
            game = self.rules(variant=variant, size=details[1] if len(details) > 1 else size)
            usual = _details(game)
            if details[:3] == usual[: len(details[:3])] and details[3:4] in ([], usual[3:4], ["A0"]):
                return game
        message = _("GameType {type} is neither English (21) nor international (20) draughts")
        raise FileError(message.format(type=quote(game_type)))

    def _variant(self, record: Record, movetext: str, source: Source) -> str:
        """Most files do not say. The squares nearly always do."""
        if record.position is None:
            first = self.moves_in.search(_COMMENTS.sub(" ", movetext))
            if first and not re.fullmatch(self.result, first[0]) and (start := re.match("[0-9]+", first[0])):
                return _ENGLISH if int(start[0]) < _FIRST_WHITE_MAN else _INTERNATIONAL
        elif _has_high_square(record.position):
            return _INTERNATIONAL
        else:
            english, international = (
                self._reach(variant, record, movetext) for variant in (_ENGLISH, _INTERNATIONAL)
            )
            if english != international:
                return _ENGLISH if english > international else _INTERNATIONAL
        if record.tags.get("Result") in _TWO_POINTS or _is_international(source.head):
            return _INTERNATIONAL
        return source.likely.variant if isinstance(source.likely, Checkers) else _ENGLISH

    def _reach(self, variant: str, record: Record, movetext: str) -> float:
        """How far a game gets by these rules."""
        try:
            tagged.replay(self, self.rules(variant=variant), record, movetext)
        except ParlourError as error:
            return getattr(error, "number", 0)
        return float("inf")

    def replay(self, game: Game[Any], record: Record) -> Match:
        assert isinstance(game, Checkers)
        if record.position is not None:
            position = fen.read(game.grid, game._rules, position_text(record.position), crowning=True)
            record.position = game.write_position(position)
        _take_delft_score(game, record)
        return super().replay(game, record)

    def play(self, match: Match, line: Line) -> Iterator[int]:
        decided: dict[int, str] = {}
        for number, move in enumerate(line.moves, 1):
            try:
                self.play_one(match, decided.get(number, move))
            except notation.AmbiguousCaptureError:
                decided = dict(_decided(match, line.moves, number - 1))
                match.play(decided[number])
            except ParlourError as error:
                raise BrokenMoveError(number, move, error) from error
            yield match._cursor

    def set_up_tags(self, match: Match) -> dict[str, str]:
        game = match.game
        number = "21" if game.options["variant"] == _ENGLISH else "20"
        is_usual = game.options["size"] == _GAME_TYPES[number][1]
        tags = {"GameType": number if is_usual else ",".join([number, *_details(game)])}
        return tags | ({"FEN": start_of(match)} if self.needs_position(match, game) else {})

    def score(self, match: Match) -> str:
        result = super().score(match)
        if match.game.options["variant"] == _INTERNATIONAL:
            return {"1-0": "2-0", "0-1": "0-2"}.get(result, "1-1")
        return result


def _details(game: Game[Any]) -> list[str]:
    size, is_english = str(game.options["size"]), game.options["variant"] == _ENGLISH
    return ["B" if is_english else "W", size, size, "N1" if is_english else "N2", "0"]


def _has_high_square(position: str) -> bool:
    return any(int(square) > _ENGLISH_SQUARES for square in re.findall("[0-9]{1,3}", position))


@lru_cache(1)
def _is_international(head: str) -> bool:
    """Whether other games of the file plainly are."""
    positions = re.findall(_Notation.position, head, FLAGS)
    return any(map(_has_high_square, positions)) or bool(re.search(r'GameType "20|\b0?1\. ?3[1-5]-', head))


def _take_delft_score(game: Game[Any], record: Record) -> None:
    """Ten points are shared, as in `4-6`, which looks like a move; but only `2-8` and `8-2` can be one."""
    last = move_text(record.moves[-1]) if record.moves else ""
    if score := re.fullmatch("([1-9])-([1-9])", last):
        is_delft = int(score[1]) + int(score[2]) == _DELFT_POINTS and game.options["size"] == 10
        if record.tags.get("Result", last if is_delft and last not in ("2-8", "8-2") else "") == last:
            record.tags["Result"] = last
            record.moves.pop()


def _decided(match: Match, moves: list[str], played: int) -> tuple[tuple[int, str], ...]:
    """Which capture each ambiguous move was, as the moves after it show."""
    game, readings = match.game, [_Reading(match.state, ())]
    for number, move in enumerate(moves[played:], played + 1):
        further: list[_Reading] = []
        for reading in readings:
            try:
                further += _after(game, reading, number, move)
            except ParlourError as error:
                cause = str(error)
        if not further:
            raise BrokenMoveError(number, move, cause)
        readings = further
        if len(readings) > _MOST_READINGS:
            break
    if len(readings) > 1:
        doubts = zip(readings[0].choices, readings[1].choices, strict=False)
        number, one, other = next((one[0], one[1], other[1]) for one, other in doubts if one != other)
        message = _("It could be {one} or {other}, and no later move decides")
        raise BrokenMoveError(number, moves[number - 1], message.format(one=one, other=other))
    return readings[0].choices


def _after(game: Game[Any], reading: _Reading, number: int, move: str) -> list[_Reading]:
    position, choices = reading
    if outcome := game.outcome(position):
        raise game_over(outcome.reason)
    try:
        return [
            _Reading(game.play(position, game.read_move(position, move_text(move), position.mover)), choices)
        ]
    except notation.AmbiguousCaptureError as doubt:
        return [_Reading(game.play(position, each), (*choices, (number, each))) for each in doubt.moves]


_NOTATION = _Notation()

FORMATS = (
    tagged.Tagged(_NOTATION).format("PDN", ".pdn"),
    Format(_("FEN position"), ".fen", Plain(_NOTATION)),
)
