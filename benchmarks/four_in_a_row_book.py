"""Every entry of the Four-in-a-row book, checked by bitbully, which has a book of its own."""

import argparse
import json
import shlex
import subprocess
import sys

import parlour
from parlour.games.four_in_a_row import book

GAME = parlour.catalogue()["four-in-a-row"]

PEER = """
import json, sys
from bitbully import BitBully, Board
solver, wrong = BitBully(), 0
for moves, move, result in json.load(sys.stdin):
    values = solver.score_all_moves(Board([int(each) - 1 for each in moves]))
    signs = {column + 1: (value > 0) - (value < 0) for column, value in values.items()}
    wrong += not signs[int(move)] == max(signs.values()) == result
print(wrong)
"""


def entries():
    """The moves that lead to each position which the book's own moves allow, its move, and its result."""
    start, seen = GAME.start(), set()
    waiting = [("", start), *((move, GAME.play(start, move)) for move in GAME.moves(start, 0))]
    for moves, position in waiting:
        if book.key(position.cells) in seen or not (advice := book.look_up(position.cells)):
            continue
        seen.add(book.key(position.cells))
        yield moves, *advice
        after = GAME.play(position, advice[0])
        if not GAME.outcome(after):
            waiting += [(moves + advice[0] + move, GAME.play(after, move)) for move in GAME.moves(after, 0)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", required=True, help="the command line of a Python that has bitbully")
    command, found = [*shlex.split(parser.parse_args().peer), "-c", PEER], list(entries())
    wrong = int(subprocess.check_output(command, input=json.dumps(found), text=True))
    print(f"{len(found)} of {len(book.entries(book.BOOK_FILE.read_bytes()))} entries checked: {wrong} wrong")
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
