from parlour.games.checkers.rules import Checkers

__all__ = ["Checkers"]
