"""Moves with their numbers, comments, marks and variations, as PGN and its relatives write them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from parlour.core.errors import FileError
from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.match import Match
from parlour.core.turns import move_text
from parlour.formats.notation import FLAGS, Notation
from parlour.formats.record import MOST_MOVES, Record

DEEPEST = 100
NUMBER = r"(?<![0-9])[0-9]{1,4} ?(?:\.+|…)"
#: One that is left open ends at the next game's tags, and so does not swallow that game.
COMMENT = r"\{[^}\n]*(?:\n(?!\[\w{1,40} \")[^}\n]*)*\}?"
LINE_COMMENT = r";[^\n]*"
ESCAPED_LINE = r"^[%#][^\n]*"

_LONGEST_LINE = 79


@lru_cache(32)
def _tokens(notation: Notation, move: str) -> re.Pattern[str]:
    kinds = {
        "result": notation.closing,
        "skip": rf"{NUMBER}(?!\s*(?:{move}))|{ESCAPED_LINE}",
        "comment": f"{COMMENT}|{LINE_COMMENT}",
        "mark": r"[!?*]+|\([!?]{1,9}\)|\$[0-9]+",
        "open": r"\(",
        "close": r"\)",
    }
    others = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items())
    # Whatever else there is counts as a move, so that the rules can say what is wrong with it.
    return re.compile(
        rf"\s*(?:{others}|(?:{NUMBER}\s*)?(?P<move>{move})|{notation.filler}|\.+|(?P<word>[^\s{{}}()]+|\}})|\Z)",
        FLAGS,
    )


def read(notation: Notation, game: Game[Any], text: str, record: Record) -> None:
    """Add the main line of `text` to `record`."""
    moves, depth, is_closed = record.moves, 0, False
    for token in _tokens(notation, notation.move_pattern(game)).finditer(text):
        match kind := token.lastgroup:
            case "move" | "word" if not depth:
                moves.append(token[kind])
                if is_closed or len(moves) > MOST_MOVES:
                    record.check_length()
                    raise FileError(
                        _("There is more after the result, at move {number}").format(number=len(moves))
                    )
            case "open" | "close":
                depth = _nested(depth + (1 if kind == "open" else -1), record)
            case "comment":
                _comment(token[kind], record, depth)
            case "result" if not depth:
                record.tags.setdefault("Result", move_text(token[kind]))
                is_closed = True
            case "mark":
                record.left_behind.add(_("Marks such as ! and ? are left out."))
    if depth:
        raise FileError(_("The variation after move {number} is never closed").format(number=len(moves)))


def _nested(depth: int, record: Record) -> int:
    if depth < 0:
        raise FileError(_("The ) after move {number} closes nothing").format(number=len(record.moves)))
    if depth > DEEPEST:
        raise FileError(_("Variations are nested deeper than the limit of {depth}").format(depth=DEEPEST))
    record.left_behind.add(_("Variations are left out."))
    return depth


def _comment(text: str, record: Record, depth: int) -> None:
    if text[0] == "{" and text[-1] != "}":
        raise FileError(_("The comment after move {number} is never closed").format(number=len(record.moves)))
    if not depth:
        record.remark(text[1:-1] if text[0] == "{" else text[1:])


def write(notation: Notation, match: Match, closing: str) -> str:
    lines = [""]
    for word in (*_words(notation, match), closing):
        if lines[-1] and len(lines[-1]) + len(word) >= _LONGEST_LINE:
            lines.append("")
        lines[-1] += f" {word}" if lines[-1] else word
    return "\n".join(lines)


def _words(notation: Notation, match: Match) -> Iterator[str]:
    def comment(at: int) -> list[str]:
        text = " ".join(match.comments.get(at, "").replace("}", ")").split())
        return [f"{{{text}}}"] if text else []

    yield from comment(0)
    (first,) = match.game.to_move(match._tree.root.turn.state)
    for count, move in enumerate(notation.written_moves(match)):
        number, seat = divmod(count + first, 2)
        yield f"{number + 1}. {move}" if not seat else move if count else f"1... {move}"
        yield from comment(count + 1)
