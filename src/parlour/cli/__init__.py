"""The commands.

Private: programs import from `parlour` itself.
"""
