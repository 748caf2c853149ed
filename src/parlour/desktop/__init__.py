"""A table in a window.

Private: programs import from `parlour` itself.
"""
