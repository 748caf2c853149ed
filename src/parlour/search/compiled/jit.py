"""The ways in which a function is compiled.

Compiled code here takes only numbers, tuples and pointers. It counts no references, checks no index and
raises nothing. Numba turns a variable that is given both signed and unsigned values into a float.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import config, njit
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import intrinsic, register_jitable

F = TypeVar("F", bound=Callable[..., Any])

_BARE = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
INLINED = {**_BARE, "forceinline": True, "no_cpython_wrapper": True}

# For functions that write LLVM's code themselves. The second kind is told the values of its constants.
instruction: Callable[[Callable[..., Any]], Any] = intrinsic
instruction_with_constants: Callable[[Callable[..., Any]], Any] = intrinsic(prefer_literal=True)


def emit(build: Callable[..., Any]) -> Callable[..., Any]:
    """The code generator of an `instruction`, from a function of LLVM's builder and the arguments."""
    return lambda _context, builder, _signature, arguments: build(builder, *arguments)


def inlined(function: F) -> F:
    """Becomes part of each compiled function that calls it."""
    return cast(F, register_jitable(**INLINED)(function))


def routine(function: F) -> F:
    """Stays a function of its own, which may call itself. Only compiled code can call it.

    Give it no literal: write `int64(0)`. A literal makes a second signature, and a recursive function with
    two crashes when it is loaded from the cache (numba#6061).
    """
    return cast(F, njit(**_BARE, forceinline=False, no_cpython_wrapper=True)(function))


def entry(function: F, argument_types: tuple[Any, ...], folder: Path | None) -> F:
    """`function` for Python to call, without the GIL: read from `folder`, or compiled and kept there."""
    with global_compiler_lock:
        # Numba has one setting for all, and reads it as a function is decorated.
        usual, config.CACHE_DIR = config.CACHE_DIR, str(folder or "")
        try:
            dispatcher = njit(**_BARE, nogil=True, cache=folder is not None)(function)
        finally:
            config.CACHE_DIR = usual
        # The bare entry point converts its arguments, where the dispatcher would compile for their types.
        return cast(F, dispatcher.compile(argument_types))
