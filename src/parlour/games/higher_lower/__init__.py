from parlour.games.higher_lower.rules import HigherLower

__all__ = ["HigherLower"]
