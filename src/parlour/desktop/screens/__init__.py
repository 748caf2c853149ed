"""What fills the window: home, the library, a game."""
