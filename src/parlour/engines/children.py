"""Starting and ending our own processes, and their side of the bargain."""

import os
import subprocess
import sys
from contextlib import suppress
from typing import IO, TypeAlias

Child: TypeAlias = subprocess.Popen[bytes]

_LONGEST_WAIT = 0.1


def start(module: str, *arguments: str) -> Child:
    """Run a module with pipes to and from it. It is to exit when its input ends."""
    # -P keeps the current folder off the path; a group of its own keeps the terminal's Ctrl-C away.
    command = [sys.executable, "-P", "-m", module, *arguments]
    pipe = subprocess.PIPE
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, creationflags=flags)
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, process_group=0)


def end(*children: Child) -> None:
    """Kill, as they hold nothing that is worth saving."""
    for child in children:
        child.kill()
    for child in children:
        with suppress(subprocess.TimeoutExpired):
            child.wait(_LONGEST_WAIT)


def take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """In a child: the pipes from and to the parent, put out of reach of `input` and `print`."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    sys.stdout = sys.stderr
    return pipes


def give_way() -> None:
    """In a child: run only when the window and the worker have nothing to do."""
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        this_process = c_void_p(-1)
        windll.kernel32.SetPriorityClass(this_process, subprocess.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        with suppress(OSError):
            os.nice(10)
