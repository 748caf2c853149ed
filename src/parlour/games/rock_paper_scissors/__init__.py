from parlour.games.rock_paper_scissors.rules import RockPaperScissors

__all__ = ["RockPaperScissors"]
