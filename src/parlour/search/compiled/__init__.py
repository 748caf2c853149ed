"""The compiled search. Every module here but `cache` imports Numba, and so is imported late."""
