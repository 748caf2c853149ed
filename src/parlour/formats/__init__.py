"""What the games' file formats share: cutting a stream into games, and games into moves.

Private: programs import from `parlour` itself.
"""
