"""The worker process in which the computer thinks.

Private: programs import from `parlour` itself.
"""
