from parlour.games.samegame.rules import SameGame

__all__ = ["SameGame"]
