"""Lets `parlour match` play the English checkers engine of the `samuel` package, with its book and endings.

Run it with the Python in which that package is installed. It speaks just enough of the Hub protocol.
"""

import os
import re
import shlex
import sys
from math import ceil
from pathlib import Path
from threading import Timer

from samuel import engine

DATA = Path(sys.prefix, "share", "samuel", "data")
CUSTOM_LEVEL, EXPERT_DEPTH = 3, 52


def as_pdn(position, moves):
    pieces = [(letter.upper(), f"{'K' * letter.isupper()}{n}") for n, letter in enumerate(position[1:], 1)]
    white, black = (",".join(piece for own, piece in pieces if own == colour) for colour in "WB")
    return f'[FEN "{position[0]}:W{white}:B{black}."] {moves} *'


def squares_of(colour):
    """A colour with no piece left may be missing from the FEN."""
    listed = "".join(part for part in engine.getFEN().split(":")[1:] if part.startswith(colour))
    return set(re.findall(r"\d+", listed))


def think(seconds):
    """Its own limit is in whole seconds of CPU time. The timer gives it the clock that Parlour has."""
    colour, enemy = ("1", "W") if engine.getFEN().startswith("B") else ("2", "B")
    before, timer = squares_of(enemy), Timer(seconds, engine.movenow)
    engine.setlevel(CUSTOM_LEVEL, EXPERT_DEPTH, ceil(2 * seconds))
    timer.start()
    engine.cmove(colour)
    timer.cancel()
    move = re.findall(r"\d+[-x]\d+", engine.PDNtoCB())[-1]
    return "x".join([move, *before - squares_of(enemy)])


def main():
    with os.fdopen(os.dup(1), "w", buffering=1) as answers:
        os.dup2(2, 1)  # the engine prints remarks of its own
        engine.init(*(str(DATA / name) for name in ("opening.gbk", "2pc.cdb", "3pc.cdb", "4pc.cdb")))
        settings = {}
        for line in sys.stdin:
            command, *words = shlex.split(line) or [""]
            arguments = dict(word.partition("=")[::2] for word in words)
            settings |= arguments
            if command == "pos":
                engine.getPDN(as_pdn(arguments["pos"], arguments.get("moves", "")))
            elif command == "go":
                print(f"done move={think(float(settings['move-time']))}", file=answers)
            elif command in ("hub", "init"):
                print("wait" if command == "hub" else "ready", file=answers)
            elif command == "quit":
                break


if __name__ == "__main__":
    main()
