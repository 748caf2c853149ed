"""What a game is. Private."""
