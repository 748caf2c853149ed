"""Art and sounds as data.

Private: programs import from `parlour` itself.
"""
