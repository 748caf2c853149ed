"""Reviews games between levels 3 to 6 at the default time, and holds each judgement against a solver.

The solver is Parlour's own, asked about each position by itself, unless `--peer` names bitbully.
It keeps a log, and goes on from there.
"""

import argparse
import json
from collections import Counter, deque
from contextlib import ExitStack, closing
from functools import cache
from itertools import product
from pathlib import Path
from statistics import fmean
from time import process_time

from msgspec.structs import asdict

import parlour
from parlour.analysis.review import SECONDS, judge
from parlour.engines.external import Program
from parlour.search.computer import stream

PAIRINGS = list(product(range(3, 7), repeat=2))
#: The review promises proofs in Reversi with so many empty cells, and in Four-in-a-row from this move.
EMPTIES, FIRST_PROVEN_MOVE = 22, 9
BITBULLY = """
from bitbully import BitBully, Board
solver = BitBully(opening_book='12-ply-dist')
while (moves := input()) != 'quit':
    print(max(solver.score_all_moves(Board([int(move) - 1 for move in moves])).values()), flush=True)
"""


def played(game, seed):
    match = parlour.new(game)
    players = [parlour.Computer(level, seconds=60, seed=seed) for level in PAIRINGS[seed % len(PAIRINGS)]]
    while match.to_move:
        match.play(players[match.mover()].choose(match))
    return match


def own_solver(match):
    return int(parlour.analyse(match, None, book=False).value)


def bitbully(program):
    @cache
    def solve(moves):
        program.send(moves)
        return int(program.receive())

    return lambda match: solve("".join(match.moves))


def value_of(match, seat, solve):
    """For `seat`. A solver is asked only where there is a choice."""
    if match.outcome:
        return match.game.exact_value(match.state, match.outcome, seat)
    if len(moves := match.legal_moves()) == 1:
        return value_after(match, moves[0], seat, solve)
    return solve(match) * (1 if match.mover() == seat else -1)


def value_after(match, move, seat, solve):
    match = match.copy()
    match.play(move)
    return value_of(match, seat, solve)


def is_in_reach(game, turn):
    if game == "reversi":
        return turn.states[0].cells.count(parlour.EMPTY) <= EMPTIES
    return turn.move_count >= FIRST_PROVEN_MOVE


def examined(game, seed, solve, is_whole):
    """Each judgement with the true values before its move, after it, and after `best`."""
    match = played(game, seed)
    # A review works backwards, so leaving out the moves before the solver's reach changes none of the rest.
    turns = [turn for turn in match._turns() if is_whole or is_in_reach(game, turn)]
    began = process_time()
    review = deque(judge(match.game, turns, stream, SECONDS), maxlen=1)[0]
    record = {"seed": seed, "moves": match.moves, "seconds": process_time() - began, "judgements": []}
    later = None
    for each in reversed(review.judgements):
        after = value_of(match, each.seat, solve) if later is None else -later
        match.go_to(each.number - 1)
        later = value_of(match, each.seat, solve)
        best = after if each.best == each.move else value_after(match, each.best, each.seat, solve)
        record["judgements"].append(asdict(each) | {"truth": [later, after, best]})
    return record


def sign(value):
    return (value > 0) - (value < 0)


def tally(judgement):
    before, after, best = judgement["truth"]
    is_fault, verdict = sign(after) < sign(before), judgement["verdict"]
    return {
        "moves": 1,
        "proven": judgement["proven"],
        "exact": judgement["exact"],
        "true faults": is_fault,
        "missed": is_fault and verdict not in ("mistake", "blunder"),
        "invented": not is_fault and verdict not in ("best", "good"),
        "exact but wrong": judgement["exact"] and (judgement["loss"], best) != (before - after, before),
        "remedies that fail": verdict in ("mistake", "blunder") and sign(best) < sign(before),
    }


def report(game, records):
    parts = {}
    for judgement in (each for record in records for each in record["judgements"]):
        is_promised = game == "reversi" or judgement["number"] >= FIRST_PROVEN_MOVE
        parts.setdefault("in reach" if is_promised else "before", Counter()).update(tally(judgement))
    seconds = [record["seconds"] for record in records]
    print(
        f"{len(records)} games; CPU time of a review: mean {fmean(seconds):.1f} s, most {max(seconds):.1f} s"
    )
    for part, counts in parts.items():
        print(f"{part}:", ", ".join(f"{count:d} {name}" for name, count in counts.items()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=["four-in-a-row", "reversi"])
    parser.add_argument("log", type=Path, help="a line of JSON for each game")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--peer", help="in Four-in-a-row, a Python that has bitbully")
    parser.add_argument("--whole", type=int, default=0, help="in Four-in-a-row, games to review from move 1")
    given = parser.parse_args()
    if given.game == "reversi" and (given.peer or given.whole):
        parser.error("--peer and --whole are for Four-in-a-row")
    parlour.analyse(parlour.new(given.game), 0, book=False)  # so that loading the search is not timed
    records = list(map(json.loads, given.log.read_text().splitlines())) if given.log.exists() else []
    with ExitStack() as stack, given.log.open("a") as log:
        solve = own_solver
        if given.peer:
            solve = bitbully(stack.enter_context(closing(Program(f'{given.peer} -c "{BITBULLY}"', 3600))))
        for seed in range(len(records), given.games):
            records.append(examined(given.game, seed, solve, seed < given.whole))
            print(json.dumps(records[-1]), file=log, flush=True)
    report(given.game, records)


if __name__ == "__main__":
    main()
