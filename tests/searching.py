"""The search's own entry points, for tests that need more than `parlour.think` offers."""

from parlour.search.analysis import final
from parlour.search.budget import Budget, Limits
from parlour.search.compiled.engine import load
from parlour.search.computer import stream
from parlour.search.levels import DEEPEST, LEVELS
from parlour.search.tree import Root


def at_level(match, level, seed=0):
    """The answer of any `Level`, with no time limit."""
    return final(stream(match.view(match.mover()), Limits(level, seed=seed)))


def root_search(game, state, threads=1, moves=None):
    moves = tuple(moves or game.moves(state, state.mover))
    return load(game._kernel).root_search(Root(game, state, state.mover, moves, True), Budget(), threads)


def without_solver(match, threads):
    search = root_search(match.game, match.state, threads)
    return final(search.pool.stream(search.deepen(dict.fromkeys(match.legal_moves(), 0), DEEPEST)))


class Controller:
    """Talks to an engine in this process."""

    def __init__(self, server, game, level=2, seconds=None):
        self.heard = []
        limits = Limits(LEVELS[level], seconds, seed=1)
        self.server = server(game, limits, self.heard.append)

    @property
    def match(self):
        return self.server.match

    def tell(self, *lines):
        for line in lines:
            self.heard += list(self.server.hear(line))

    def say(self, *lines):
        """The answers, once each search has ended."""
        self.heard.clear()
        for line in lines:
            self.tell(line)
            self.server.wait()
        return [answer.strip() for answer in self.heard]
