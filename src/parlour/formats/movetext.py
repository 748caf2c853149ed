"""Moves with their numbers, comments, marks and variations, as PGN and its relatives write them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any

from parlour.core.errors import FileError
from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.match import Match
from parlour.core.tree import Node
from parlour.core.turns import move_text
from parlour.formats.notation import FLAGS, Notation, colour_of
from parlour.formats.record import Line, Record, write_comment

DEEPEST = 100
NUMBER = r"(?<![0-9])[0-9]{1,4} ?(?:\.+|…)"
_TAG_LINE = r"\[\w{1,40} \""
#: One that is left open ends at the next game's tags, and so does not swallow that game.
COMMENT = rf"\{{[^}}\n]*(?:\n(?!{_TAG_LINE})[^}}\n]*)*\}}?"
LINE_COMMENT = r";[^\n]*"
ESCAPED_LINE = r"^[%#][^\n]*"

_LONGEST_LINE = 79
#: Books mark a forced move with a star, but in a file a star ends the game.
_FORCED = "$7"
_GLYPHS = {"!": "$1", "?": "$2", "!!": "$3", "??": "$4", "!?": "$5", "?!": "$6"}


@lru_cache(32)
def _tokens(notation: Notation, move: str) -> re.Pattern[str]:
    kinds = {
        "result": notation.closing,
        "skip": rf"{NUMBER}(?!\s*(?:{move}))|{ESCAPED_LINE}",
        "comment": f"{COMMENT}|{LINE_COMMENT}",
        "mark": r"[!?]+|\*|\([!?]{1,9}\)|\$[0-9]+",
        "bracket": r"[()]",
    }
    others = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items())
    # Whatever else there is counts as a move, so that the rules can say what is wrong with it.
    return re.compile(
        rf"\s*(?:{others}|(?:{NUMBER}\s*)?(?P<move>{move})|{notation.filler}|\.+|(?P<word>[^\s{{}}()]+|\}})|\Z)",
        FLAGS,
    )


def read(notation: Notation, game: Game[Any], text: str, record: Record) -> None:
    """Add the moves, comments, marks and variations of `text` to `record`."""
    line: Line = record
    unclosed, is_over = [0], False
    for token in _tokens(notation, notation.move_pattern(game)).finditer(text):
        match kind := token.lastgroup:
            case "move" | "word":
                line.moves.append(token[kind])
                if is_over and line is record:
                    raise _fault(_("There is more after the result, at move {number}"), record)
            case "bracket":
                line = _after_bracket(token[kind], line, record, unclosed)
            case "comment" if token[kind][0] == "{" and token[kind][-1] != "}":
                raise _fault(_("The comment after move {number} is never closed"), record)
            case "result" if line is record:
                record.tags.setdefault("Result", move_text(token[kind]))
                is_over = True
            case "comment" | "result":
                line.add_comment(
                    token[kind][1:-1] if token[kind][0] == "{" else token[kind].removeprefix(";")
                )
            case "mark":
                line.marks.setdefault(len(line.moves), []).append(token[kind].replace("*", _FORCED))
    if line is not record:
        raise _fault(_("The variation after move {number} is never closed"), record)


def _after_bracket(bracket: str, line: Line, record: Record, unclosed: list[int]) -> Line:
    """The line that is read from here on. `unclosed` has the numbers of those that are open."""
    if bracket == "(":
        if len(unclosed) > DEEPEST:
            raise FileError(_("Variations are nested deeper than the limit of {depth}").format(depth=DEEPEST))
        record.variations.append(Line(parent=unclosed[-1], replaces=len(line.moves)))
        unclosed.append(len(record.variations))
    elif not unclosed.pop():
        raise _fault(_("The ) after move {number} closes nothing"), record)
    return record.variations[unclosed[-1] - 1] if unclosed[-1] else record


def _fault(message: str, record: Record) -> FileError:
    return FileError(message.format(number=len(record.moves)))


def write(notation: Notation, match: Match, closing: str) -> str:
    """The moves up to the cursor, and the variations beside them."""
    lines = [""]
    for word in (*_words(notation, match), closing):
        is_full = len(lines[-1]) + len(word) >= _LONGEST_LINE and word != ")" and lines[-1][-1:] not in "("
        if is_full or lines[-1].endswith("\n"):
            lines.append("")
        is_joined = word == ")" or lines[-1][-1:] in "("
        lines[-1] += word if is_joined else f" {word}"
    return "\n".join(line.removesuffix("\n") for line in lines)


def _words(notation: Notation, match: Match) -> Iterator[str]:
    game, root = match.game, match._tree.root
    (first,) = game.to_move(root.turn.state)
    stack = [*reversed([*pairwise(match._line[: match._cursor + 1])]), *_bracketed(_beside_the_end(root))]
    yield from (*root.marks, *_braced(notation, write_comment(root, colour_of(game, root))))
    needs_number = True
    while stack:
        if isinstance(top := stack.pop(), str):
            yield top
            needs_number = True
        elif (node := top[1]).turn.played:
            parent = top[0]
            number, seat = divmod(parent.turn.move_count + first, 2)
            label = f"{number + 1}. " if not seat else f"{number + 1}... " if needs_number else ""
            # Only one mark may follow the move itself; any other must be a number.
            marks = "".join(
                mark if not at and mark[:1] != "$" else f" {_GLYPHS.get(mark, mark)}"
                for at, mark in enumerate(node.marks)
            )
            yield from _braced(notation, node.preface)
            yield label + notation.write_move(game, node.turn) + marks
            yield from _braced(notation, write_comment(node, colour_of(game, node)))
            others = parent.children[1:] if parent.children[:1] == [node] else []
            variations = [[parent, *other.main_line()] for other in others if other.turn.played]
            # A variation can only take a move's place, so one that goes on from the last move repeats it.
            variations += ([parent, Node(node.turn), *line[1:]] for line in _beside_the_end(node))
            stack += _bracketed(variations)
            needs_number = False


def _beside_the_end(node: Node) -> list[list[Node]]:
    """The lines that go on from a node at which the players ended the game."""
    is_end = node.children and not node.children[0].turn.played
    return [[node, *child.main_line()] for child in node.children if is_end and child.turn.played]


def _bracketed(lines: list[list[Node]]) -> list[Any]:
    """What is to be written of variations, last first: brackets, and each move's node with its parent."""
    return [item for line in lines for item in ("(", *pairwise(line), ")")][::-1]


def _braced(notation: Notation, comment: str) -> list[str]:
    if "}" in comment and "\n" not in comment and notation.has_line_comments:
        return [f"; {comment}\n"]
    text = comment.strip().replace("}", ")")
    return ["{" + re.sub(f"\n(?={_TAG_LINE})", " ", text) + "}"] if text else []
