"""PDN, the Portable Draughts Notation. What is written follows version 3.0's rules for writers."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from math import inf
from typing import ClassVar

from msgspec.structs import replace

from parlour.core.errors import FileError, ParlourError, quote
from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.match import Match, position_text
from parlour.core.tree import Node
from parlour.core.turns import Turn, move_text
from parlour.formats import movetext, results
from parlour.formats.movetext import COMMENT, LINE_COMMENT
from parlour.formats.notation import DASH, FLAGS, TIME, Notation, needed_start, read_time, write_time
from parlour.formats.record import Line, Record
from parlour.formats.registry import BrokenMoveError
from parlour.formats.sources import Source
from parlour.formats.tagged import Tagged, has_tags
from parlour.games.checkers import fen, notation
from parlour.games.checkers.formats import moves
from parlour.games.checkers.formats.moves import SQUARE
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
_TYPES_BY_NAME = {
    **dict.fromkeys(("international", "internationaldraughts", "polish"), "20"),
    **dict.fromkeys(("english", "american", "americanenglish", "englishdraughts", "americancheckers"), "21"),
    "brazilian": "26",
    "canadian": "27",
}
_LACKING = {
    "0": _("chess"),
    "22": _("Italian draughts"),
    "23": _("pool checkers"),
    "24": _("Spanish draughts"),
    "25": _("Russian draughts"),
    "28": _("Portuguese draughts"),
    "29": _("Czech draughts"),
    "30": _("Turkish draughts"),
    "31": _("Thai draughts"),
    "40": _("Frisian draughts"),
    "41": _("Spantsiretti draughts"),
    "98": _("antidraughts"),
}
_ENGLISH_SQUARES = 32
#: White opens the international game, from this square or a higher one.
_FIRST_WHITE_MAN = 31
_TWO_POINTS = "2-0", "1-1", "0-2"
_DELFT_POINTS = 10
_COMMENTS = re.compile(f"{COMMENT}|{LINE_COMMENT}")
_SET_UP = r"/ ?fen[^/\n]{0,2000}/"
#: `[%clock w0:09:58 B0:10:00]`: each time has its side, and a capital marks the clock that is running.
_CLOCKS = re.compile(rf"\[%cl(?:oc)?k\s*([wb])({TIME})(?:\s*[wb]({TIME}))?\s*\] *", FLAGS)
#: White opens the Italian game, from one of these squares.
_ITALIAN_FRONT_ROW = range(21, 25)
_BEYOND_EIGHT = re.compile("[ij][0-9]|[a-j](?:9|10)", FLAGS)
_OPENING_SET_UPS = re.compile(rf"(?:\s*({_SET_UP}))+", FLAGS)


class _Notation(Notation):
    kind = Checkers
    move = rf"(?<![a-z0-9]){SQUARE}(?: ?(?:{DASH}|[x×:]) ?{SQUARE})+(?![0-9])"
    position = rf"{_SET_UP}|[bw?]{{1,2}} ?: ?[bw](?:[-0-9a-n,:w]|(?<=[,:]) | (?=[,:]))*\.?"
    result = results.USUAL + "|2-0|1-1|0-2|0-0|10-0|0-10"
    variants: ClassVar = {name: {} for name in (*_TYPES_BY_NAME, "draughts")}
    is_pgn = False

    def move_pattern(self, game: Game) -> str:
        return f"{self.move}|{_SET_UP}|[a-h][1-8][a-h][1-8]"

    # Which rules.

    def rules_for(self, record: Record, text: str, source: Source) -> Game:
        game_type = record.tags.pop("GameType", "").strip()
        if record.tags.get("Options"):
            return super().rules_for(record, text, source)
        record.tags.pop("Options", None)
        self.named_options(record)
        bare = _COMMENTS.sub(" ", text)
        if set_ups := _OPENING_SET_UPS.match(bare):
            record.position = set_ups[1]
        name = re.sub("[^a-z]", "", record.tags.get("Variant", "").lower())
        if game_type := game_type or _TYPES_BY_NAME.get(name, ""):
            return self._of_type(game_type)
        first = self.moves_in.search(bare, set_ups.end() if set_ups else 0)
        if first and first[0][0].isalpha():
            return self._by_coordinates(record, text, source)
        return self.rules(variant=self._by_numbers(record, first[0] if first else "", text, source))

    def _of_type(self, game_type: str) -> Game:
        """The long form is the type, the colour that starts, the width, the height and the numbering.

        Programs disagree about the colour and the corner that is numbered 1, and use the usual ones.
        """
        number, *details = game_type.upper().replace(" ", "").split(",")
        number = _TYPES_BY_NAME.get(number.lower(), number)
        if number in _GAME_TYPES:
            variant, size = _GAME_TYPES[number]
            sides, numbering = {*details[1:3]} or {str(size)}, "".join(details[3:4])
            if len(sides) == 1 and numbering in ("", "N1", "N2", "A0", "A3"):
                return self.rules(variant=variant, size=sides.pop())
        if number in _LACKING:
            message = _("Parlour does not have the rules of GameType {type}, which is {name}")
        else:
            message = _("GameType {type} is neither English (21) nor international (20) draughts")
        raise FileError(message.format(type=quote(game_type), name=_LACKING.get(number)))

    def _by_numbers(self, record: Record, first_move: str, text: str, source: Source) -> str:
        """Most files do not name their variant. The squares nearly always show it."""
        if record.position is None:
            if not re.fullmatch(self.result, first_move) and (start := re.match("[0-9]+", first_move)):
                if int(start[0]) in _ITALIAN_FRONT_ROW:
                    raise FileError(_("Parlour does not have the rules of Italian draughts, which opens so"))
                return _ENGLISH if int(start[0]) < _FIRST_WHITE_MAN else _INTERNATIONAL
        elif _has_high_square(record.position):
            return _INTERNATIONAL
        else:
            english, international = (
                self._reach(self.rules(variant=name), record, text) for name in (_ENGLISH, _INTERNATIONAL)
            )
            if english != international:
                return _ENGLISH if english > international else _INTERNATIONAL
        if record.tags.get("Result") in _TWO_POINTS or _is_international(source.head):
            return _INTERNATIONAL
        return source.likely.variant if isinstance(source.likely, Checkers) else _ENGLISH

    def _by_coordinates(self, record: Record, text: str, source: Source) -> Game:
        """Russian and Czech games are written so too, and many are legal by other rules: it takes proof."""
        written = self.moves_in.findall(_COMMENTS.sub(" ", text))
        proofs = {"21": "" in moves.with_legs_joined(written)}  # only English games come in legs
        proofs["20"] = not record.position or bool(_BEYOND_EIGHT.search(f"{record.position} {written}"))
        games = [self._of_type(number) for number, is_proved in proofs.items() if is_proved]
        if isinstance(source.likely, Checkers) and not source.path:  # it is on show
            games.insert(0, source.likely)
        for game in games:
            if self._reach(game, record, text) == inf:
                return game
        message = _("Its moves do not show its rules: add a GameType tag, 21 for English or 26 for Brazilian")
        raise FileError(message)

    def _reach(self, game: Game, record: Record, text: str) -> float:
        """How far a game gets by these rules."""
        try:
            movetext.replay(self, game, record, text)
        except ParlourError as error:
            return getattr(error, "number", 0)
        return inf

    # Replaying.

    def replay(self, game: Game, record: Record) -> Match:
        assert isinstance(game, Checkers)
        _take_delft_score(game, record)
        first = next((move for move in record.moves if not moves.is_set_up(move)), "")
        is_turned = False
        start, position = moves.start_of(game, first), game.start()
        if record.position is not None:
            text = fen.bare(position_text(record.position))
            if is_turned := game.variant == _ENGLISH and moves.goes_backwards(text, first):
                text = moves.turned(game, text)
            position = _read_position(game, text)
            if text[0] == "?" and start is not None and position.theirs >> start & 1:
                position = Position(position.theirs, position.mine, position.kings, 1)
            record.position = game.write_position(position)
        # English games by coordinates have the first player at the bottom, where the numbers have the second.
        is_turned |= start is not None and not position.mine >> start & 1 and first[0].isalpha()
        if is_turned and game.variant == _ENGLISH:
            moves.turn_round(game, record)
        return super().replay(game, record)

    def play(self, match: Match, line: Line) -> Iterator[int]:
        game, written = match.game, moves.with_legs_joined([*map(moves.separated, line.moves)])
        assert isinstance(game, Checkers)
        decided: dict[int, str] = {}
        for number, move in enumerate(written, 1):
            try:
                if moves.is_set_up(move):
                    _check_set_up(game, match, move, line)
                elif move:
                    match._waive_draw()
                    self.play_one(match, decided.get(number, move))
            except notation.AmbiguousCaptureError:
                decided = moves.decided(game, match.state, written, number - 1)
                match.play(decided[number])
            except ParlourError as error:
                raise BrokenMoveError(number, move, error) from error
            yield match._cursor

    def read_comment(self, game: Game, node: Node, text: str) -> None:
        if node.clock is None and (found := _CLOCKS.search(text)):
            times = [read_time(time) if time else None for time in found.groups()[1:]]
            node.clock, node.opponent_clock = times if found[1].lower() == _mover(game, node) else times[::-1]
            text = text.replace(found[0], "", 1)
        super().read_comment(game, node, text)

    # Writing.

    def set_up_tags(self, match: Match) -> dict[str, str]:
        """A short `GameType` also stands for a size, and Brazil's for moves by coordinates."""
        game, size = match.game, match.game.options["size"]
        number = _game_type(game)
        colour, corner = ("B", 1) if game.options["variant"] == _ENGLISH else ("W", 2)
        is_usual = size == _GAME_TYPES[number][1] and number != "26"
        tags = {"GameType": number if is_usual else f"{number},{colour},{size},{size},N{corner},0"}
        return tags | ({"FEN": start} if (start := needed_start(match, game)) else {})

    def write_move(self, game: Game, turn: Turn) -> str:
        assert isinstance(game, Checkers)
        return moves.written(game, turn.states[0], turn.move)

    def write_comment(self, game: Game, node: Node) -> str:
        if node.opponent_clock is None:
            return super().write_comment(game, node)
        own, other = node.clock, node.opponent_clock
        sides = {"w": own, "B": other} if _mover(game, node) == "w" else {"W": other, "b": own}
        times = (side + write_time(time) for side, time in sides.items() if time is not None)
        return f"[%clock {' '.join(times)}] {super().write_comment(game, replace(node, clock=None))}"

    def result_of(self, match: Match) -> str:
        """Each game type has its own way to say who won."""
        result = super().result_of(match)
        if result not in results.OUTCOMES or "ResultFormat" in match.tags:
            return result
        winner = results.winner_by(results.lead(result) or 0)
        if _game_type(match.game) in ("20", "27"):
            return _TWO_POINTS[1 if winner is None else 2 * winner]
        return results.for_winner(winner)


class _Pdn(Tagged):
    def likeness(self, source: Source) -> float:
        is_signed = has_tags(source) and re.search(rf'\[gametype\s*"(?!50)|{_SET_UP}', source.head, FLAGS)
        return 1 if is_signed else super().likeness(source)

    def write(self, match: Match) -> str:
        """A tag's name begins with a capital, and a date has dots."""
        match = match.copy()
        names = (name for name in match.tags if re.fullmatch(r"[a-zA-Z]\w*", name, re.ASCII))
        match.tags = {name[0].upper() + name[1:]: match.tags[name] for name in names}
        if re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", match.tags.get("Date", "")):
            match.tags["Date"] = match.tags["Date"].replace("-", ".")
        return super().write(match)


def _game_type(game: Game) -> str:
    rules = game.options["variant"], game.options["size"]
    return next(
        (number for number in _GAME_TYPES if _GAME_TYPES[number] == rules), _TYPES_BY_NAME[str(rules[0])]
    )


def _mover(game: Game, node: Node) -> str:
    """The initial of the side whose move led to a node: `w` or `b`."""
    return game._player_tags[1 - game.to_move(node.turn.state)[0]][0].lower()


def _read_position(game: Checkers, text: str) -> Position:
    return fen.read(game.grid, game._rules, position_text(text), crowning=True)


def _check_set_up(game: Checkers, match: Match, set_up: str, line: Line) -> None:
    """The last one before the moves gave the start. A match cannot hold a later one that changes anything."""
    if isinstance(line, Record) and not match._cursor:
        if game.write_position(_read_position(game, set_up)) != match.position:
            line.left_behind.add(_("A position that was set up before the start is left out."))
        return
    with suppress(ParlourError):
        if game.write_position(_read_position(game, set_up)) == match.position:
            return
    raise FileError(_("It sets up another position in the middle of the game"))


def _has_high_square(position: str) -> bool:
    return any(int(square) > _ENGLISH_SQUARES for square in re.findall("[0-9]{1,3}", fen.bare(position)))


@lru_cache(1)
def _is_international(head: str) -> bool:
    """Whether other games of the file plainly are."""
    positions = re.findall(_Notation.position, head, FLAGS)
    return any(map(_has_high_square, positions)) or bool(re.search(r'GameType "20|\b0?1\. ?3[1-5]-', head))


def _take_delft_score(game: Checkers, record: Record) -> None:
    """Ten points are shared, as in `4-6`, which looks like a move; but only `2-8` and `8-2` can be one."""
    last = move_text(record.moves[-1]) if record.moves else ""
    if score := re.fullmatch("([1-9])-([1-9])", last):
        is_delft = int(score[1]) + int(score[2]) == _DELFT_POINTS and game.size == 10
        if record.tags.get("Result", last if is_delft and last not in ("2-8", "8-2") else "") == last:
            record.tags["Result"] = last
            record.moves.pop()


NOTATION = _Notation()
PDN = _Pdn(NOTATION)
