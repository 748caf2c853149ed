"""The built-in games, a folder each. They register like any plug-in.

Private: programs import from `parlour` itself.
"""
