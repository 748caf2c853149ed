"""Plain tables, one row a line however narrow the terminal, so that they can be searched and cut."""

from collections.abc import Sequence


def in_columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """
    >>> in_columns([("a", "bb", "c"), ("dd", "e", "")])
    ['a   bb  c', 'dd  e']
    """
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
