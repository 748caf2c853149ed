"""The review of a game, under its board."""
