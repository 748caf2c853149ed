"""Positions as other programs copy them: in other symbols, in rows, as a diagram, or as Edax's FEN."""

import re

from parlour.core.errors import PositionError, quote
from parlour.core.language import _

#: The symbols of the dark discs, the light discs and the empty cells. The first that fits is taken.
_EMPTY = "-._·・□🟩"
_ALPHABETS = (
    ("X*#@", "O", _EMPTY),
    ("B", "W", _EMPTY + "E"),
    ("●⚫", "○⚪", _EMPTY),
    ("0", "1", _EMPTY),
    ("1", "2", _EMPTY + "0"),
    ("X*", "0", _EMPTY),
)
_DARK_NAMES = "BLACK", "DARK", "X", "*", "B", "●", "黒"
_LIGHT_NAMES = "WHITE", "LIGHT", "O", "W", "○", "白"
_USUAL, _AS_OURS = re.compile("[-.XO*]{16,} [XO*]"), str.maketrans("*-", "X.")
_EDAX = re.compile(r"([pP0-9]{1,30}(?:/[pP0-9]{1,30}){3,30}) ([bw])(?: [-0-9]+){0,4}")

_COLOUR = "(?:black|white|dark|light|黒|白)"
_SIDE = rf"(?:{_COLOUR}|[xo*bw●○⚫⚪012])"
_TURN_IS = "(?:side |player )?(?:to move|to play|turn|next|side) ?[:=] ?"
_IS_TO_MOVE = (
    "(?:(?:'s| is)? (?:to move|to play|turn|next)(?! ?[:=] ?[a-z]+$)|'s move| moves(?! +[a-z][0-9])|番)"
)
_SIDE_IN_WORDS = re.compile(
    rf"\(?(?:{_TURN_IS}({_SIDE})|(?<![^ (,;])({_SIDE}){_IS_TO_MOVE}|({_COLOUR}))[.)]?", re.IGNORECASE
)
_COLUMNS = r"a[ \xa0\t|]*b[ \xa0\t|]*c[ \xa0\t|]*d(?:[ \xa0\t|]*[e-z](?![a-z]{2}[ \t]|[a-z]*:)){0,22}"
#: How many discs or moves each side has, as programs print it beside a diagram.
_COUNT = rf"(?:{_COLOUR} ?[:=]|(?:[*o]: )?[a-z]+ =) +[0-9]{{1,3}}\b"
#: Column letters, rules between rows, and counts.
_AROUND_THE_CELLS = re.compile(rf"{_COLUMNS}|\+[-+]+|[|,\ufe0f]", re.IGNORECASE)
_COUNTERS = re.compile(r"(?<= [xobw])(?: [-0-9]{1,3}){0,2} [0-9]{1,3} [0-9]{1,3}$", re.IGNORECASE)


def _pattern() -> str:
    cell, gap = f"[{_EMPTY}xo*bw●○⚫⚪012]", r"[^\S\n]*\n\s*"
    counters = r"(?: [-0-9]{1,3}(?![.0-9]| ?[a-z][0-9])){0,4}"
    turn = (
        rf"\(?(?:{_TURN_IS})?(?:{_COLOUR}|[xo*bw●○⚫⚪#@](?![a-z0-9])|[012](?![-./)0-9]))"
        rf"(?:{_IS_TO_MOVE}\.?)?\)?"
    )
    rule = rf"(?:{gap}\+[-+]+)?"
    symbol = cell.replace("012", "")
    cells = (
        rf"(?:(?<=\|)(?: {{1,3}}\|| ?{cell} ?\|){{4,26}}+"
        rf"|(?: ?{symbol}(?![a-z]*:)[ \xa0\t|]{{0,3}}){{4,26}}+(?!{cell}[ \xa0\t|]{{0,3}}[-.012])"
        rf"|(?: ?{cell}[ \xa0\t|]{{0,3}}){{4,26}}+)"
    )
    row = rf"(?:[0-9]{{1,2}}[ \xa0\t|]{{1,4}}|[1-9|] ?)?{cells}(?: ?[0-9][^\n]*)?"
    boards = (
        rf"{cell}{{4,30}}(?:/{cell}{{1,30}}){{1,30}}",
        rf"[p0-9]{{1,30}}(?:/[p0-9]{{1,30}}){{3,30}}(?: [bw]{counters})?",
        rf"(?:[0-9]{{1,2}} )?(?:{cell}{{4,26}}[ ,]){{3,25}}{cell}{{4,26}}",
        rf"(?:8 )?(?=[{_EMPTY}*e]{{0,70}}[xobw●○⚫⚪012#@])"
        rf"(?:{cell}|[e#@](?![0-9])|\ufe0f){{50,130}}(?![^\s;,\"])",
        # A board with unknown symbols, so that the error names them.
        r"(?=\S{0,60}[-.]{5})(?![-.*=_]+(?!\S))(?!\S*[c-np-v][a-z]{2})[^\s;\"]{60,66}(?![^\s;\"])",
        rf"(?:{_COLUMNS}{rule}{gap})?(?:{row}{rule}{gap}){{3,25}}{row}{rule}(?:{gap}{_COLUMNS})?",
        rf"(?:{cell}[ ,\t]{{1,2}}){{63}}{cell}",
    )
    side_before = (
        rf"(?:(?=[^\n]{{0,12}}(?:to move|to play|turn|next)){turn}:?\s*|(?:{_COLOUR}:?|[xo]) (?=\S{{64}}))?"
    )
    side_after = rf"(?:(?:,|;(?= ?{_COLOUR}))?\s*{turn}(?![-.xo*]{{3}})(?: [-0-9]{{1,3}} [0-9]{{1,3}}$)?)?"
    # Most lines begin with a move, and rows of seven digits are a board of Four-in-a-row.
    no_board = r"[a-h][1-9]|(?:[012][ ,]?){7}[\n/]"
    return rf"(?!{no_board}){side_before}(?:{'|'.join(boards)})(?:[\s,]+{_COUNT})*{side_after}"


#: What is taken for a position in a file, where a diagram has several lines.
PATTERN = _pattern()


def read(text: str) -> tuple[str, str]:
    """The board in `X`, `O` and `.`, and the side to move: `X`, `O`, or "" if it is not given.

    The rows are joined by `/` if the text shows where they end.

    >>> read("4 ---- -WB- -BW- ---- white to move")
    ('..../.OX./.XO./....', 'O')
    """
    if _USUAL.fullmatch(text):  # every game of a server's archive has one
        return text[:-2].translate(_AS_OURS), text[-1].translate(_AS_OURS)
    text, _semicolon, solution = (part.strip() for part in text.partition(";"))
    if edax := _EDAX.fullmatch(text):
        board = re.sub("[0-9]{1,2}", lambda count: "." * int(count[0]), edax[1])
        rows = board.translate(str.maketrans("pP", "XO")).split("/")
        return "/".join(reversed(rows)), "X" if edax[2] == "b" else "O"
    text = re.sub(r"\| (?=\|)", "|-", re.sub(_COUNT, " ", _COUNTERS.sub("", text), flags=re.IGNORECASE))
    text, side = _without_side(text.strip())
    if not side and (found := _SIDE_IN_WORDS.match(solution)):
        side = "".join(found.groups("")).upper()
    board = _board(text)
    dark, light, empty = min(_ALPHABETS, key=lambda symbols: len(set(board).difference(*symbols)))
    if stray := next((symbol for symbol in board if symbol not in f"{dark}{light}{empty}/"), None):
        message = _("The position has {symbol}, but a cell is {dark} for Dark, {light} for Light, or -")
        raise PositionError(message.format(symbol=quote(stray), dark=dark[0], light=light[0]))
    if board and set(board) <= set("01/"):
        raise PositionError(_("The board has only 0 and 1: write X for Dark, O for Light, and - for empty"))
    symbols = dict.fromkeys((*_DARK_NAMES, *dark), "X") | dict.fromkeys((*_LIGHT_NAMES, *light), "O")
    return "".join(symbols.get(cell, cell if cell == "/" else ".") for cell in board), symbols.get(side, "")


def _without_side(text: str) -> tuple[str, str]:
    if found := _SIDE_IN_WORDS.search(text):
        return f"{text[: found.start()]} {text[found.end() :]}".strip(" :"), "".join(found.groups("")).upper()
    cells = text.replace(" ", "")
    if "/" not in text and "/" in _board(text):  # the numbered rows are whole, and need the last symbol
        return text, ""
    if re.fullmatch(r"\S \S{17,}", text) and not text[0].isdigit():
        return text[2:], text[0].upper()
    # A last symbol that stands apart, or is one too many, is the side; unless every cell stands apart.
    if len(cells) == 65 or (text[-2:-1] in (" ", ",") and (len(cells) != 64 or text[1] != " ")):
        return text[:-1], text[-1].upper()
    return text, ""


def _board(text: str) -> str:
    """The cells without the numbers of their rows, or the size that a server puts before them."""
    text = " ".join(_AROUND_THE_CELLS.sub(" ", text).upper().split())
    if not re.search(r"[3-9]|^1[02] [-.*O]", text) or not text[0].isdigit():
        return text.replace(" ", "")
    numbered = (
        (int(number), cells.replace(" ", "")) for number, cells in re.findall(r"([0-9]{1,2})([^0-9]*)", text)
    )
    rows = sorted(row for row in numbered if row[1])
    size, cells = rows[-1][0] if rows else 0, "".join(row[1] for row in rows)
    if len(cells) != size * size:
        return cells
    return "/".join(cells[first : first + size] for first in range(0, len(cells), size or 1))
