"""How long the review of a whole game of Reversi takes: python -m benchmarks.review."""

from time import perf_counter

import parlour

#: Weak players make many faults, and each fault costs a second search.
LEVELS = 1, 3, 6


def main() -> None:
    parlour.analyse(parlour.new("reversi"), 0.01)  # so that loading the search is not timed
    for level in LEVELS:
        match, computer = parlour.new("reversi"), parlour.Computer(level, seed=1)
        while match.to_move:
            match.play(computer.choose(match))
        began = perf_counter()
        judgements = parlour.review(match)
        exact = sum(judgement.exact for judgement in judgements)
        print(f"level {level}: {len(judgements)} moves in {perf_counter() - began:.1f} s, {exact} exact")


if __name__ == "__main__":
    main()
