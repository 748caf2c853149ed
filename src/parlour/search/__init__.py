"""The computer player: searches and levels.

Private: programs import from `parlour` itself.
"""
