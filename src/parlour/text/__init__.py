"""A table in a terminal or on a pipe.

Private: programs import from `parlour` itself.
"""
