"""Art as data.

Private: programs import from `parlour` itself.
"""
