"""The coach: reasons for hints, ratings of every move, and the review of a game."""
