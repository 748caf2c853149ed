"""A session in a terminal or on a pipe. Private."""
