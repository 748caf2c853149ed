"""A session in a window. Private."""
