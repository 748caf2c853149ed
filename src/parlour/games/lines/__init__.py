from parlour.games.lines.rules import Lines

__all__ = ["Lines"]
