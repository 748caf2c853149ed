"""Which boards the kernels made from `compiled.wide` play. Rules ask, so nothing here imports Numba."""

_BITS = 128
#: On fewer cells the plain search sees far enough, and need not wait for a compiler.
_FEWEST_CELLS = 30


def is_for_wide_kernel(length: int, lines: int) -> bool:
    """For a board of so many lines, each of which takes one bit more than its length.

    >>> is_for_wide_kernel(11, 10), is_for_wide_kernel(11, 11), is_for_wide_kernel(5, 5)
    (True, False, False)
    """
    return length * lines >= _FEWEST_CELLS and (length + 1) * lines <= _BITS
