"""The Rock-Paper-Scissors computer against the 43 RoShamBo bots, beside the two strongest of them.

Needs `pip install open_spiel`. The bots roll their own dice, so figures vary a little between runs.
"""

import argparse
import time
from collections.abc import Callable
from statistics import mean, quantiles

import pyspiel

import parlour
from parlour.games.rock_paper_scissors.throws import LETTERS, THROWS, round_winner

ROUNDS = 1000
PEERS = ("greenberg", "iocainebot")
ACTIONS = list(THROWS.values())

#: Gives seat 0's action from OpenSpiel's state.
Player = Callable[[pyspiel.State], int]


def net_wins(player: Player, opponent: str) -> int:
    rules = pyspiel.create_repeated_game(pyspiel.load_game("matrix_rps"), {"num_repetitions": ROUNDS})
    state, bot, net = rules.new_initial_state(), pyspiel.make_roshambo_bot(1, opponent), 0
    while not state.is_terminal():
        actions = [player(state), bot.step(state)]
        state.apply_actions(actions)
        net += {0: 1, 1: -1, None: 0}[round_winner(*(LETTERS[action] for action in actions))]
    return net


def ours(level: int, seed: int, seconds: list[float]) -> Player:
    match, computer = parlour.new("rock-paper-scissors", rounds=ROUNDS), parlour.Computer(level, seed=seed)

    def choose(state: pyspiel.State) -> int:
        for seat, action in enumerate(state.history()[-2:]):
            match.play(ACTIONS[action], seat)
        started = time.process_time()
        throw = computer.choose(match, 0)
        seconds.append(time.process_time() - started)
        return ACTIONS.index(throw)

    return choose


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", type=int, nargs="+", default=[8])
    parser.add_argument("--matches", type=int, default=1, help="against each bot")
    given = parser.parse_args()
    bots = pyspiel.roshambo_bot_names() * given.matches
    print(f"Mean net wins in {ROUNDS} throws, over {len(bots)} matches")
    peers = {
        peer: mean(net_wins(pyspiel.make_roshambo_bot(0, peer).step, bot) for bot in bots) for peer in PEERS
    }
    for peer, net in peers.items():
        print(f"{peer:12}{net:5.0f}", flush=True)
    for level in given.levels:
        seconds: list[float] = []
        net = mean(net_wins(ours(level, seed, seconds), bot) for seed, bot in enumerate(bots))
        print(
            f"level {level:<6}{net:5.0f}  {net / peers[PEERS[0]]:.2f} of {PEERS[0]}; a throw takes "
            f"{1000 * mean(seconds):.2f} ms (99th percentile {1000 * quantiles(seconds, n=100)[-1]:.2f} ms)",
            flush=True,
        )


if __name__ == "__main__":
    main()
