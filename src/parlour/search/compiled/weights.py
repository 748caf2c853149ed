"""Evaluations that are sums of learnt weights, with a set of weights for each stage of the game.

Such an evaluation reads every weight through `term`. `tools.learning` hands it a log in place of the
weights, and so finds out which of them to move.
"""

from pathlib import Path

import numpy as np
from numba import types
from numba.extending import overload
from numpy.typing import NDArray

from parlour.search.compiled.intrinsics import Pointer
from parlour.search.compiled.jit import INLINED

#: Weights are so many bits finer than values.
FINE_BITS = 2
STAGES = 12


def term(weights: Pointer, index: int, times: int) -> int:
    return int(times * weights[index])


overload(term, jit_options=INLINED, strict=False)(
    lambda weights, index, times: term if weights.dtype == types.int16 else None
)


def blends(knots: int) -> NDArray[np.float32]:
    """Weights are learnt for a few evenly spaced knots. This is the share of each knot in each stage."""
    places = np.linspace(0, knots - 1, STAGES)
    return np.maximum(0, 1 - abs(places[:, None] - np.arange(knots))).astype(np.float32)


def staged(knots: NDArray[np.int16]) -> NDArray[np.int16]:
    """The weights of one stage after another."""
    return np.asarray(np.rint(np.einsum("sk,kw->sw", blends(len(knots)), knots)), np.int16).ravel()


def read_weights(file: Path) -> NDArray[np.int16]:
    with np.load(file) as arrays:
        return staged(arrays["knots"])
