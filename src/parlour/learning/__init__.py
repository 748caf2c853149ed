"""Lessons, puzzles and ratings."""
