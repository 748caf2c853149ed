"""The game's own computer player."""
