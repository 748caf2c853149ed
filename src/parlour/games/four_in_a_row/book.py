"""The opening book of the standard board, which `python -m tools.four_in_a_row_book` solves.

An entry is eight bytes. Seven are the columns: a bit for each disc from the bottom, 1 for red, and a 1
above them. The last is three times the column to play, plus 0, 1 or 2 for a loss, a draw or a win. Of a
position and its mirror image, only the one with the lower bytes is entered.
"""

from functools import cache
from pathlib import Path

BOOK_FILE = Path(__file__).with_name("book.bin")

_WIDTH, _RED = 7, 1


def key(cells: bytes) -> bytes:
    columns = _columns(cells)
    return min(columns, columns[::-1])


def entry(cells: bytes, move: str, result: int) -> bytes:
    return key(cells) + bytes([3 * _facing(cells, int(move) - 1) + result + 1])


def entries(data: bytes) -> dict[bytes, int]:
    return {data[at : at + _WIDTH]: data[at + _WIDTH] for at in range(0, len(data) - _WIDTH, _WIDTH + 1)}


def look_up(cells: bytes, book: dict[bytes, int] | None = None) -> tuple[str, int] | None:
    """As `Game._book_move`."""
    advice = (_shipped() if book is None else book).get(key(cells))
    return None if advice is None else (str(_facing(cells, advice // 3) + 1), advice % 3 - 1)


@cache
def _shipped() -> dict[bytes, int]:
    return entries(BOOK_FILE.read_bytes())


def _columns(cells: bytes) -> bytes:
    def packed(column: bytes) -> int:
        return int("1" + "".join("01"[disc == _RED] for disc in column if disc), 2)

    return bytes(packed(cells[column::_WIDTH]) for column in range(_WIDTH))


def _facing(cells: bytes, column: int) -> int:
    """From a column of the board to one of its entry, or back."""
    return column if key(cells) == _columns(cells) else _WIDTH - 1 - column
