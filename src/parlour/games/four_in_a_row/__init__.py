from parlour.games.four_in_a_row.rules import FourInARow

__all__ = ["FourInARow"]
