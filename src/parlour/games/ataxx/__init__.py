from parlour.games.ataxx.rules import Ataxx

__all__ = ["Ataxx"]
