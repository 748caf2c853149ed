"""A game in progress: seats, turns, selection and time, with no toolkit.

Private: programs import from `parlour` itself.
"""
