"""What a game is: rules, matches, boards, options and the `.parlour` format.

Private: programs import from `parlour` itself.
"""
