"""A seat at a table that a server runs. Only `line.py` and `arrival.py` import aiohttp."""
